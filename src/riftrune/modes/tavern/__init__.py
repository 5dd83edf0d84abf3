"""Tavern: a party defends its home, and clears the dungeons behind the portals."""
