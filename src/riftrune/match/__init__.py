"""Runs matches without sockets or a clock, and holds the `ModeSpec` that each mode fills in."""
