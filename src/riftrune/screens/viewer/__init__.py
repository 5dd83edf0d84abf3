"""The figure viewer: a weapon, spell or creature on a turntable."""
