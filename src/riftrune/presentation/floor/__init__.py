"""The ground and all that belongs to it. `ground.Ground` is the way in."""
