"""The HUD parts that Survival and the Tavern share."""
