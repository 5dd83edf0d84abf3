"""The offer panel, its cards, and the prompts and badges that lead to it."""
