"""The Arena's screens: its options, the match and the score."""
