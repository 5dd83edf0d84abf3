"""Survival's screens: the camp between runs, the run itself, and its summary."""
