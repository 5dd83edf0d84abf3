"""Draws an arena's floor. Start with `renderer.FloorRenderer`."""
