"""Bot tournaments, and what they say about each mode's balance."""
