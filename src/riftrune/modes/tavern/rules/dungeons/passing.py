"""Lets a hero get past a friend who blocks a narrow passage, by changing places with them."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim import spatial
from riftrune.sim.combat import health
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import ALIVE, FOOTING, OWN_TRAITS, WALL, Body
from riftrune.sim.units import PX
from riftrune.sim.world import World

PASS_FRAMES: Final = 20
TOUCH: Final = 3 * PX
BLOCKED_PERCENT: Final = 40  # of a step; pushing one friend along is faster than this


def change_places(world: World, state: TavernState, heroes: Sequence[int]) -> None:
    """A bot never moves a person, who may be holding the passage on purpose."""
    bodies = world.bodies.at
    free = [player for player in heroes if bodies[player].traits & OWN_TRAITS == ALIVE]
    for player in [player for player in free if _is_blocked(world, bodies[player])]:
        body = bodies[player]
        for other in free:
            friend, may_move = (
                bodies[other],
                state.seats[other].is_bot >= state.seats[player].is_bot,
            )
            if may_move and other != player and player in free and _bars_way(body, friend):
                here, there = (body.x, body.y), (friend.x, friend.y)
                health.place(world, body, there)
                health.place(world, friend, here)
                free = [one for one in free if one not in (player, other)]


def _is_blocked(world: World, body: Body) -> bool:
    wanted = body.step_x**2 + body.step_y**2
    if 100 * (body.moved_x * body.step_x + body.moved_y * body.step_y) >= BLOCKED_PERCENT * wanted:
        return False
    here = spatial.tile_at(world, body.x, body.y)
    around = (world.tiles.at[here + step].flags for step in (1, -1, world.width, -world.width))
    return sum(flags & (FOOTING | WALL) != FOOTING for flags in around) >= 2


def _bars_way(body: Body, friend: Body) -> bool:
    is_ahead = body.step_x * (friend.x - body.x) + body.step_y * (friend.y - body.y) > 0
    leads_on = body.step_x * friend.step_x + body.step_y * friend.step_y > 0
    return is_ahead and not leads_on and gap_between(body, friend) <= 2 * body.radius + TOUCH
