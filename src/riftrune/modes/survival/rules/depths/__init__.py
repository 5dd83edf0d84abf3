"""The rules that the depths add to a run."""
