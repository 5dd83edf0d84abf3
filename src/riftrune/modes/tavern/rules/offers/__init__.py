"""Offers: every choice that a hero makes on the one panel, from a queue or at a station."""
