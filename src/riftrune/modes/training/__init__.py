"""The training lab: an Arena without rounds, and the instruments that watch a fighter in it."""
