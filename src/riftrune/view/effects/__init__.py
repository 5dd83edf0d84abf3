"""Spells, blows and particles. `arts` says how each move looks, and `show.Show` plays them."""
