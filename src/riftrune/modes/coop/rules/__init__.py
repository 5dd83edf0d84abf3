"""The rules that Survival and the Tavern share."""
