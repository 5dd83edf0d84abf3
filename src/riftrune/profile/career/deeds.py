"""Counts what earns achievements in every mode: spells cast, tiles broken and weapons forged."""

from collections.abc import Collection
from typing import Final

from riftrune.profile.progress import Progress
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog

Z_MOTION: Final = "→↓→"


def count_deed(
    progress: Progress, catalog: Catalog, event: events.Event, people: Collection[int]
) -> None:
    match event:
        case events.Cast(player, spell, perfect) if player in people:
            progress.mark("spells", spell)
            progress.add("perfects", perfect)
            progress.add("z_motions", catalog.spells[spell].motion == Z_MOTION)
        case events.TileDestroyed(player) if player in people:
            progress.add("tiles")
        case events.Crafted(player, weapon, node) if node and player in people:
            progress.mark("weapons_crafted", weapon)
