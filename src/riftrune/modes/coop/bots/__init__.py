"""What the bots of Survival and the Tavern share: fighting crowds and bosses."""
