"""The tutorial's lessons and rules."""
