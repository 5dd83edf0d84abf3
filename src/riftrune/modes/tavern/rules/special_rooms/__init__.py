"""Special rooms: what they ask of the heroes, what they sell, and what they pay."""
