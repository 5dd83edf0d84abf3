"""The arena editor."""
