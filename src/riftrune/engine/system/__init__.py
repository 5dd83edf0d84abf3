"""Folders, processes, threads and signals of the operating system."""
