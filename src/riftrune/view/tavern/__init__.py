"""The Tavern's world as it is drawn: its land, dungeons, buildings, loot and effects."""
