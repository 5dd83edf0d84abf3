"""What comes at the party: waves, elites, formations and events, and their schedule."""
