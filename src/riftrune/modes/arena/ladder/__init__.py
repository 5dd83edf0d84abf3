"""The solo ladder: its fights, a climb in progress, and the records."""
