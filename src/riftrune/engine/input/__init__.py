"""Keyboard, mouse and pads, read as named keys, buttons and stick positions."""
