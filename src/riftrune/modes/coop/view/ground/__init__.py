"""Draws the ground of a co-op floor. It is too large to bake whole, so it is made of sprites."""
