"""The rules of the Arena."""
