"""Lobbies, where players join and choose a weapon."""
