"""Optional Steam support: achievements, friends' lobbies, and connections through its relays."""
