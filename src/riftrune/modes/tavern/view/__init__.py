"""The Tavern's picture, HUD and music."""
