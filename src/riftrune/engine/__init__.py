"""Reusable parts that know nothing of this game."""
