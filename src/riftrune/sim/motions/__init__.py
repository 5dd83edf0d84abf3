"""The input grammar: from raw button bits to taps, modes and spells."""
