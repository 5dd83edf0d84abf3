"""Reading hand-written files, and writing versioned files atomically."""
