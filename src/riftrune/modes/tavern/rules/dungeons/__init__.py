"""Dungeons: their rooms, how they are generated, and their doors, keys, traps and fog."""
