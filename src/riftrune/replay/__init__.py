"""Recording and playing back matches."""
