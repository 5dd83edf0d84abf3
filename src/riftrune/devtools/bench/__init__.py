"""Benchmarks. Each case measures its baseline in the same run."""
