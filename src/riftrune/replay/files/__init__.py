"""Replay files: writing them, reading them, and the folder that they are kept in."""
