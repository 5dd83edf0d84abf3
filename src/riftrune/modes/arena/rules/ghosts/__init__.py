"""Ghosts: what players who are out can do."""
