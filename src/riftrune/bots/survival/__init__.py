"""Bots for Survival."""
