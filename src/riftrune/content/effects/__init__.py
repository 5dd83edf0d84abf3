"""The effects that moves are made of. Importing one makes its `type` known to the data files."""

from riftrune.content.effects import attacks, boss_marks, boss_moves, fields, hazards, personal

__all__ = ["attacks", "boss_marks", "boss_moves", "fields", "hazards", "personal"]
