"""Computer players. They see what a person could see and press the same buttons."""
