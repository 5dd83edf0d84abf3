"""The deterministic core that every mode shares: integers only, no clock and no I/O."""
