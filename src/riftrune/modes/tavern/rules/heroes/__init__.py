"""The heroes: roles, the dice that they fight with, and their loot. `band` is the way in."""
