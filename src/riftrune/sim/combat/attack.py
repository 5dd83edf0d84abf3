"""An attack on its way to a target, and how a mode's `Ruleset` rolled it."""

from typing import NamedTuple

from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.geometry import Vector
from riftrune.sim.state import MoveInstance


class Verdict(NamedTuple):
    """How one hit turned out for one target."""

    damage: int  # before the target's `damage_taken`
    type: str
    critical: bool = False
    sneak: bool = False


class Attack(NamedTuple):
    """It pushes away from `origin`. A `ranged` one gives the attacker no hit-pause."""

    use: MoveInstance
    hit: HitDef
    origin: Vector
    ranged: bool = False
    is_shot: bool = False
    verdict: Verdict | None = None  # of the world's ruleset, for one target
