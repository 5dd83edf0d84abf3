"""The rules of Survival."""
