"""The effects that moves are made of. Importing one makes its `type` known to the data files."""

from riftrune.sim.effects import aid, attacks, fields, on_target, personal, travelling

__all__ = ["aid", "attacks", "fields", "on_target", "personal", "travelling"]
