"""The Tavern's heroes: roles, combat rolls, items and loot. `party.py` runs their frame."""
