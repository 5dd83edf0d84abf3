"""Chests: where they land, who opens them, and what their contents do."""
