"""The effects that moves are made of. Importing one makes its `type` known to the data files."""

from riftrune.sim.effects import (
    aid,
    attacks,
    barrages,
    doubles,
    drifting,
    fields,
    on_target,
    personal,
    rifts,
    travelling,
)

__all__ = [
    "aid",
    "attacks",
    "barrages",
    "doubles",
    "drifting",
    "fields",
    "on_target",
    "personal",
    "rifts",
    "travelling",
]
