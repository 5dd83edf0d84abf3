"""Survival: one to four players against waves."""
