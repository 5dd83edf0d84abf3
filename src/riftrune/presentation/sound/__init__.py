"""Which sounds the game has, and which events play them."""
