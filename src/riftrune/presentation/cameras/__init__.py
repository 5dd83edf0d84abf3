"""Where each player's view looks, and how the screen is split."""
