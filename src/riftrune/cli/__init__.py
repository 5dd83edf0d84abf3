"""The riftrune command."""
