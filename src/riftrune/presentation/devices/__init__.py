"""The pictures of an arena's devices."""
