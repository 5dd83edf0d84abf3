"""The effects that moves are made of. Importing one makes its `type` known to the data files."""

from riftrune.content.effects import aid, attacks, boss_marks, boss_moves, fields, hazards, personal

__all__ = ["aid", "attacks", "boss_marks", "boss_moves", "fields", "hazards", "personal"]
