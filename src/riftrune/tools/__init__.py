"""Benchmarks, the balance tournament and other aids."""
