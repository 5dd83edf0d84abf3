"""The effects that moves are made of. Importing one makes its `type` known to the data files."""

from riftrune.content.effects import attacks, fields, personal

__all__ = ["attacks", "fields", "personal"]
