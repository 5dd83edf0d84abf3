"""The view track: what a match looked like, stored by name so that later rules can show it."""
