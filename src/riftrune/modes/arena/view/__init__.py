"""The Arena's picture, HUD and music."""
