"""Runs matches without sockets or a clock, and finds each mode through the registry."""
