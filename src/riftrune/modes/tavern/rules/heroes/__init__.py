"""The heroes: roles, the dice that they fight with, and their loot. `party` is the way in."""
