"""The Tavern's screens: the inn between runs, the lobby, the run and its end."""
