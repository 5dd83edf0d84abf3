"""What it costs a bot to walk on each surface. It is read from the data."""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import Surface
from riftrune.sim.geometry import BY_BUTTONS, Vector
from riftrune.sim.kernels import routes
from riftrune.sim.units import ONE
from riftrune.sim.world import World

# A step straight toward a goal is worth ONE, so a bot does not take one that costs more.
HARM_COST: Final = 5 * ONE
TRIP_COST: Final = ONE * 11 // 10  # so that it crosses a lane, but does not run along one
HINDRANCE_COST: Final = ONE * 2 // 3
SLIDE_COST: Final = ONE * 3 // 5
RISK_COST: Final = ONE // 4  # where a foe's element could set off a reaction
_WAYS: Final = np.array([*BY_BUTTONS.values(), (0, 0)], np.int64).ravel()


def costs_around(world: World, at: Vector, noticed: int, is_wary: bool, foes: int = 0) -> Any:
    """The cost of each of the eight directions and of standing, or None if all are free.

    A bot that is not wary minds only what hurts by itself. `foes` has a bit for each player
    whose surfaces would trip it.
    """
    if world.state.tick >= world.state.surfaces_until:
        return None
    (costs, frames), found = _tables_of(world.catalog, is_wary), world.found[: len(BY_BUTTONS) + 1]
    tiles, place = world.tiles.array, (at[0], at[1], noticed, foes)
    total = routes.surface_costs(tiles, world.width, place, costs, frames, _WAYS, found)
    return found.copy() if total else None


@lru_cache(maxsize=8)
def _tables_of(catalog: Catalog, is_wary: bool) -> tuple[Any, Any]:
    costs = []
    for surface in catalog.surfaces:
        cost = _cost_of(catalog, surface, is_wary)
        costs += [cost, max(cost, TRIP_COST) if is_wary and surface.walk_status else cost]
    return np.array(costs, np.int64), np.array([one.frames for one in catalog.surfaces], np.int64)


def _cost_of(catalog: Catalog, surface: Surface, is_wary: bool) -> int:
    status = catalog.statuses[catalog.status_number[surface.status]] if surface.status else None
    if surface.damage_per_second or (status and status.damage_per_second):
        return HARM_COST
    if not is_wary:
        return 0
    if status and any(trait in status.traits for trait in ("blind", "helpless", "rooted")):
        return HINDRANCE_COST
    if "slippery" in surface.flags:
        return SLIDE_COST
    is_exposed = any(
        (surface.id in one.surfaces and (one.ground == "break" or (one.hit and one.hit.damage)))
        or (surface.status in one.statuses and one.damage_factor > ONE)
        for one in catalog.reactions
    )
    return RISK_COST * is_exposed
