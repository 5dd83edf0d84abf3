"""The small set of parts that every screen is built from."""
