"""Steam, if it is there: achievements, friends' lobbies, and a second way to carry a game."""
