"""A mixer in a process of its own, and a cache of rendered clips."""
