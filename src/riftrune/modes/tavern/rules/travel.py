"""Going from floor to floor: a hero stands for a moment in an open portal, or on the stairs."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.events import Travelled
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.state import Dungeon, Portal, TavernState
from riftrune.sim.combat import health, zones
from riftrune.sim.fighter import actions
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

STEP_FRAMES: Final = 30  # longer than it takes to run across
GATE_RADIUS: Final = 5 * TILE // 4
SAFE_FRAMES: Final = FPS
_BESIDE: Final = (0, 5), (2, 5), (-2, 5), (0, 7)  # in half tiles, from a gate


def advance(world: World, state: TavernState) -> None:
    for player, seat in enumerate(state.seats):
        portal = gate_at(world, state, player)
        seat.step_frames = seat.step_frames + 1 if portal else 0
        if portal and portal.dungeon and seat.step_frames >= STEP_FRAMES:
            seat.step_frames = 0
            if floors.of(world, player) == floors.LAND:
                descend(world, player, portal.floor, portal.dungeon)
            else:
                move(world, player, floors.LAND, beside(portal.at, player))


def gate_at(world: World, state: TavernState, player: int) -> Portal | None:
    """The open portal in which a hero stands, or on whose stairs."""
    body, floor = world.bodies.at[player], floors.of(world, player)
    for portal in state.portals if body.traits & OWN_TRAITS == ALIVE else ():
        if portal.stage == "open" and portal.dungeon and floor in (floors.LAND, portal.floor):
            x, y = portal.at if floor == floors.LAND else portal.dungeon.stairs
            if length(body.x - x, body.y - y) <= GATE_RADIUS:
                return portal
    return None


def descend(world: World, player: int, floor: int, dungeon: Dungeon) -> None:
    move(world, player, floor, beside(dungeon.stairs, player))
    if not dungeon.visitors >> player & 1:
        dungeon.visitors |= 1 << player
        loot.stock(world, dungeon.caches, [player])


def beside(gate: Vector, player: int) -> Vector:
    x, y = _BESIDE[player]
    return gate[0] + x * TILE // 2, gate[1] + y * TILE // 2


def move(world: World, player: int, floor: int, at: Vector) -> None:
    """Also for the dead and the absent. What a hero had under way stays behind."""
    body = world.bodies.at[player]
    fighter = world.state.fighters[player]
    start = floors.of(world, player)
    health.place(world, body, at)
    world.ai_rows.at[player].floor, fighter.target, fighter.target_chosen = floor, NOBODY, False
    for zone in world.state.zones:
        if zone.use.body == player and zone.body != NOBODY:
            zone.until = max(zone.born, world.state.tick)
    if body.traits & ALIVE:
        actions.interrupt(world, fighter)
        zones.cancel_telegraphs(world, player, 0)
        body.push_x = body.push_y = 0
        body.invulnerable_until = world.state.tick + SAFE_FRAMES
        world.emit(Travelled(player, start, floor))
