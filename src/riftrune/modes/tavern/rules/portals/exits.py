"""After a boss, each hero walks into the portal home or onto the stairs down."""

from typing import Final

from riftrune.modes.tavern.rules import floors, seats
from riftrune.modes.tavern.rules.events import ExitChosen
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH
from riftrune.modes.tavern.rules.state import Exits, Portal, TavernState
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.rows import FOOTING, WALL
from riftrune.sim.state import Floor
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

CHOOSING_FRAMES: Final = 45 * FPS  # whoever has not chosen by then goes home
WAITING_FRAMES: Final = 15 * FPS  # at most, once a hero has chosen the stairs
OPENING_FRAMES: Final = FPS  # in which the last enemies die, and no exit works
STEP_FRAMES: Final = 45
RADIUS: Final = 5 * TILE // 4
APART: Final = 4 * TILE  # from the lair's middle


def open_in(world: World, state: TavernState, portal: Portal) -> None:
    lair = floors.lair_of(world, portal.floor)
    has_stairs = portal.depth < MOST_DEPTH and not portal.is_red
    home = _ground_near(world, lair, -APART)
    stairs = _ground_near(world, lair, APART) if has_stairs else None
    portal.exits = Exits(home, stairs, [0] * len(state.seats))
    portal.closing_frames = CHOOSING_FRAMES


def advance(world: World, state: TavernState, portal: Portal, exits: Exits) -> None:
    """The floor closes as soon as nobody on it has yet to choose."""
    exits.frames += 1
    if exits.frames < OPENING_FRAMES:
        return
    for player in floors.heroes_on(world, portal.floor):
        at = exit_under(world, exits, player)
        if not at or (at == exits.stairs and is_descending(exits, player)):
            exits.steps[player] = 1
        elif exits.steps[player] and not state.party.heroes[player].menu:
            exits.steps[player] += 1
            if exits.steps[player] > STEP_FRAMES:
                _choose(world, portal, exits, player, is_down=at == exits.stairs)
    if all(is_descending(exits, player) for player in floors.heroes_on(world, portal.floor)):
        portal.closing_frames = 0


def is_clock_held(world: World, state: TavernState, portal: Portal) -> bool:
    """Nobody is sent home while they read a reward or look into their bag.

    Not once a friend waits on the stairs, nor in the red dungeon, whose exit stops the wave too.
    """
    if not portal.exits or portal.exits.descending or portal.is_red:
        return False
    return any(state.party.heroes[one].menu for one in floors.heroes_on(world, portal.floor))


def exit_under(world: World, exits: Exits, player: int) -> Vector | None:
    body = world.bodies.at[player]
    near = (at for at in (exits.home, exits.stairs) if at)
    return next((at for at in near if distance_between(at, (body.x, body.y)) <= RADIUS), None)


def is_descending(exits: Exits, player: int) -> bool:
    return bool(exits.descending >> player & 1)


def go_home(world: World, player: int) -> None:
    seats.move_to_floor(world, player, floors.LAND, floors.doorstep(world, player))
    gold.bank(world, player)


def _choose(world: World, portal: Portal, exits: Exits, player: int, is_down: bool) -> None:
    exits.steps[player] = 1
    world.emit(ExitChosen(player, is_down))
    if is_down:
        exits.descending |= 1 << player
        portal.closing_frames = min(portal.closing_frames, WAITING_FRAMES)
    else:
        exits.descending &= ~(1 << player)
        go_home(world, player)


def _ground_near(world: World, lair: Floor, offset: int) -> Vector:
    """The tile nearest to a point beside the lair's middle, with open ground all around it."""
    wanted, width = (lair.centre[0] + offset, lair.centre[1]), world.width
    rows, columns = (
        range(lair.top, lair.top + lair.height),
        range(lair.left, lair.left + lair.width),
    )
    tiles = [row * width + column for row in rows for column in columns]
    tiles.sort(key=lambda tile: distance_between(spatial.centre_of(world, tile), wanted))
    around = [down * width + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    for tile in tiles:
        if all(world.tiles.at[tile + step].flags & (FOOTING | WALL) == FOOTING for step in around):
            return spatial.centre_of(world, tile)
    return spatial.centre_of(world, tiles[0])
