"""The picture and the sound of raids, invasions, and the Tavern's own enemies and bosses."""
