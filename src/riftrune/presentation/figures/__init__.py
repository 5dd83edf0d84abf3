"""The fighters: poses and weapons as data, and the code that moves and draws them."""
