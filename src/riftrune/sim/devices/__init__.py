"""The devices of an arena, and its lasting surfaces."""
