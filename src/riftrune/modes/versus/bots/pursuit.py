"""Bends a duelling bot's way toward an objective."""

from typing import Final

from riftrune.bots.movement import Positioning
from riftrune.bots.navigation import STILL
from riftrune.bots.perception import Situation
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.geometry import Vector, along, direction, distance_between
from riftrune.sim.units import TILE

ENGAGED_GAP: Final = 5 * TILE // 2  # it does not turn its back on a foe who is this near
_ROOMY: Final = 4 * TILE  # in a larger objective, it searches for its foes
_LOOK_AHEAD: Final = TILE * 3 // 4


def is_engaged(now: Situation) -> bool:
    target = now.target
    return bool(target and target.gap < ENGAGED_GAP and target.in_line and not target.is_guess)


def way_for(
    now: Situation, objective: Objective, positioning: Positioning, fighting_way: Vector
) -> Vector:
    """`fighting_way` is where it would go without the objective."""
    gap = now.gap_to(objective.at)
    if gap > objective.radius:
        if is_engaged(now) and not objective.is_urgent:
            return fighting_way
    elif now.target or objective.radius > _ROOMY:
        ahead = along(now.at, direction(*fighting_way, STILL), _LOOK_AHEAD)
        if distance_between(ahead, objective.at) <= objective.radius:
            return fighting_way
        if 2 * gap < objective.radius or is_engaged(now):
            return STILL
    positioning.out_of_reach = None
    return positioning.head_for(now, objective.at)
