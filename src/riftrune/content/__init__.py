"""Spells, weapons, arenas and the rest, as TOML data and the effects that it names."""
