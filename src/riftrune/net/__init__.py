"""Online play over ENet: the lobby, the host, its guests, and finding each other."""
