"""The picture that Survival and the Tavern share. No Python code loops over a crowd."""
