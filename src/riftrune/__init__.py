"""Riftrune: a neon top-down spell-fighting game."""
