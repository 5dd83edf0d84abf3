"""Draws the special rooms: their furniture, signs, map marks, effects and sounds."""
