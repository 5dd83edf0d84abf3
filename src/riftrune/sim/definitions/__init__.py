"""The read-only types that content files are decoded into."""
