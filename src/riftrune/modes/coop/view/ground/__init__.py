"""The ground of a large floor. It is too large to bake whole, so it is laid from baked pieces."""
