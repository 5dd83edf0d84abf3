"""What a player's fighter does with its input: actions, magic, abilities and crafting."""
