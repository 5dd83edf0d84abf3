"""Survival's picture, HUD and music."""
