"""One package for each mode, with its rules, bots, view and screens."""
