"""Loads the built-in TOML data and mods into a catalog."""
