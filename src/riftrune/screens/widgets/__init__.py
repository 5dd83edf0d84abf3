"""Widgets that show this game's arenas and motions."""
