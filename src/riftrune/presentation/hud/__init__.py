"""The HUD parts that all modes share, in logical pixels."""
