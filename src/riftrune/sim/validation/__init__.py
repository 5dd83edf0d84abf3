"""Checks a state that came from a file or the network, before any kernel sees it."""
