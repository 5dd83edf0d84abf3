"""What lasts from match to match: achievements, and the looks that they unlock."""
