"""What Survival and Tavern share: the hub between runs, the armoury, saving and the summary."""
