"""Benchmarks, balance tournaments and the tools behind other commands."""
