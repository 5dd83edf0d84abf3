"""Enemies, bosses, structures and outfits as figures of jointed parts."""
