"""What sets the Tavern's own enemies and bosses apart: behaviours, phases and minibosses."""
