"""The rules of the Tavern."""
