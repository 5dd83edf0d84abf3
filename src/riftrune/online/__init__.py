"""Online play: the lobby, the host, its guests, and finding each other."""
