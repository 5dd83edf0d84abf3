"""The screens that Survival and the Tavern share: the hub, the loadout, the run and its summary."""
