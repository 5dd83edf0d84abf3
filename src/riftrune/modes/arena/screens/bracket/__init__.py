"""The bracket: a knockout tournament of duels on one couch."""
