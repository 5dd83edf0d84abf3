"""What lasts from match to match: achievements, unlocks, the Workshop, and run seeds."""
