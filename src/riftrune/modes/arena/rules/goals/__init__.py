"""What wins a round, with one file for each kind of goal."""
