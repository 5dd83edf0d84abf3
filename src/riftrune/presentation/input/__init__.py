"""Turns the engine's devices into this game's buttons, by the player's bindings."""
