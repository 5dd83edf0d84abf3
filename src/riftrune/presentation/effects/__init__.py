"""The visual effects of spells, hits and particles."""
