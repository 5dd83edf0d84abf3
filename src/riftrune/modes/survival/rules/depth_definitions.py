"""The definition of a depth: one of the levels of difficulty, which are opened by winning."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Number
from riftrune.modes.coop.rules.challenge_definitions import DepthLevel
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, Section


class Depth(Definition, frozen=True, kw_only=True):
    level: DepthLevel
    shards_percent: Annotated[int, Number(0, 1000)] = 100  # of what a run pays


DEPTHS: Final = Section("depth", Depth, "depths", labels=DESCRIBED)


def depth_at(catalog: Catalog, level: int) -> Depth:
    """Of two entries for one level the later counts. A level without one has the nearest."""
    return min(reversed(catalog[DEPTHS].values()), key=lambda depth: abs(depth.level - level))
