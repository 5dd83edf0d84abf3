"""Variants: lists of modifiers that change a round. `modifiers.py` has their keys."""
