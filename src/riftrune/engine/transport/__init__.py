"""Connections and their limits: the `Link` and `Port` protocols, ENet and UPnP."""
