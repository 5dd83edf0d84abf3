"""What Survival and Tavern share."""
