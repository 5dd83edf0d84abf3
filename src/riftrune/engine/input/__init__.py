"""Keyboard, mouse and pads, read as button bits."""
