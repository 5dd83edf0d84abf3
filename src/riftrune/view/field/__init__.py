"""The ground of Survival. It is too large to bake whole, so it is laid from baked pieces."""
