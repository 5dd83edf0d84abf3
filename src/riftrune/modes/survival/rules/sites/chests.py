"""Chests: they drop, are carried out of a maze, and fly to the party before a floor goes."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.sites import placement
from riftrune.modes.survival.rules.sites.definitions import SITES, Origin, SiteDef
from riftrune.modes.survival.rules.sites.state import MOST_SITES, HaulLost, Site
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.geometry import BY_DEGREE, Vector, along, direction, distance_between
from riftrune.sim.units import TILE
from riftrune.sim.world import World

MOST_LYING: Final = 8  # then the oldest flies to the party
FLIGHT_SPEED: Final = TILE // 4
FLIGHT_DIVISOR: Final = 16  # from afar, it covers this part of the way in a frame
HAUL_DISTANCE: Final = 3 * TILE
_KEPT_FREE: Final = 8  # of the places for sites


def lying(world: World, state: SurvivalState) -> list[Site]:
    return [site for site in state.sites.placed if world.catalog[SITES][site.id].kind == "chest"]


def drop(world: World, state: SurvivalState, origin: Origin, at: Vector) -> None:
    for site_def in placement.draw(world.state.rng, placement.deck_of(world, state, origin)):
        _put_down(world, state, site_def, at)


def unpack_haul(world: World, state: SurvivalState) -> None:
    """Put the chests that were carried through a maze down around a player."""
    haul, state.sites.haul = state.sites.haul, []
    body = world.bodies.at[party.standing(world)[0]]
    for number, name in enumerate(haul):
        at = along((body.x, body.y), BY_DEGREE[360 * number // len(haul)], HAUL_DISTANCE)
        _put_down(world, state, world.catalog[SITES][name], at)


def lose_haul(world: World, state: SurvivalState) -> None:
    if state.sites.haul:
        world.emit(HaulLost(len(state.sites.haul)))
    state.sites.haul = []


def call_in(world: World, state: SurvivalState) -> bool:
    """Send every chest flying to the party. Returns whether one is still to be opened."""
    chests = lying(world, state)
    for chest in chests:
        chest.is_flying = True
    return bool(chests)


def fly(world: World, chest: Site) -> None:
    spots = [(world.bodies.at[p].x, world.bodies.at[p].y) for p in party.standing(world)]
    x, y = goal = min(spots, key=lambda spot: distance_between(spot, chest.at))
    gap = distance_between(goal, chest.at)
    stride = min(gap, max(FLIGHT_SPEED, gap // FLIGHT_DIVISOR))
    chest.at = along(chest.at, direction(x - chest.at[0], y - chest.at[1]), stride)


def _put_down(world: World, state: SurvivalState, site_def: SiteDef, at: Vector) -> None:
    for chest in lying(world, state)[: -MOST_LYING + 1]:
        chest.is_flying = True
    if len(state.sites.placed) < MOST_SITES - _KEPT_FREE:
        at = falls.firm_ground_near(world, world.state.floors[0].clamp(at, TILE))
        placement.place(world, state, site_def, at)
