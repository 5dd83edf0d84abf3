"""Loops over many rows, compiled by Numba."""
