"""Attacks on the tavern: its roads, raids, invasions and the lord of the rift."""
