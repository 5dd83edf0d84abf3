"""The floor that breaks: falls, and the rule of each theme."""
