"""The HUD of Survival."""
