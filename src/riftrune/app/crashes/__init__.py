"""After an unexpected error: the report, and running it again."""
