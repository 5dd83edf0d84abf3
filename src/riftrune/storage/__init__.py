"""The player's files: versioned, written atomically and never lost."""
