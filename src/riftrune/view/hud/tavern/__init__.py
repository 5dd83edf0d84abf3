"""The Tavern's HUD."""
