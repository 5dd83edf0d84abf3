"""Draws an arena's floor. Start with `ground.Ground`."""
