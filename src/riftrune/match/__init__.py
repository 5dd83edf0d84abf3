"""Drives a world from seats and scenarios, without sockets or a real clock."""
