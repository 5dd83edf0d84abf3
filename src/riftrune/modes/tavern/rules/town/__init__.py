"""The town around the tavern: its people, shops, quests and defences."""
