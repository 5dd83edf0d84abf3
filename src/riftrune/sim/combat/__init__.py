"""Hits, health, statuses, stats, shots and zones."""
