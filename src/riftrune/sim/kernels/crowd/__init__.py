"""Loops over the crowd. They compile in a second stage, which the Arena does not need."""
