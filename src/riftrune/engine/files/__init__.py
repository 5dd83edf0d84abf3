"""Reading files that people type, and writing versioned files atomically."""
