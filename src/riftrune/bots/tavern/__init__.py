"""Bots for the Tavern."""
