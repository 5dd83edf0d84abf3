"""Doors stop sight and shots. They open for all but beasts, unless they are locked or barred."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import combat_stats_of
from riftrune.modes.tavern.rules.dungeons import events
from riftrune.modes.tavern.rules.events import DoorMoved
from riftrune.modes.tavern.rules.state import Door, Dungeon, TavernState
from riftrune.sim import buttons, spatial, terrain
from riftrune.sim.geometry import Vector, length
from riftrune.sim.kernels.crowd.senses import MEMORY_FRAMES
from riftrune.sim.rows import ALIVE, ASLEEP, FIRST_OF_CROWD, HUNTING, OWN_TRAITS, PHASING
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

DOOR_OPEN_FRAMES: Final = 60
BAR_FRAMES: Final = 4 * FPS  # of battering that a bar takes
BLOW_FRAMES: Final = 30  # between two sounds of battering or clawing
PUSH_FRAMES: Final = 30  # for which a hero walks against a barred door to open it
RETRY_FRAMES: Final = 4 * FPS  # before a lock is reported again
BAR_REACH: Final = 2 * TILE
# Unlike "door", this block stops the crowd's paths. It stands for a barred door, and for one that
# a beast has come to.
HELD_DOOR: Final = "held_door"


def centre_of(world: World, tiles: tuple[int, int]) -> Vector:
    (x, y), (other_x, other_y) = (spatial.centre_of(world, tile) for tile in tiles)
    return (x + other_x) // 2, (y + other_y) // 2


def rows_on(tiles: list[int], wanted: Iterable[int]) -> list[int]:
    """In order, the rows of the bodies on these tiles. `tiles` has the tile under each row."""
    rows = []
    for tile in wanted:
        row = -1
        for _ in range(tiles.count(tile)):
            rows.append(row := tiles.index(tile, row + 1))
    return sorted(rows)


def advance(
    world: World, dungeon: Dungeon, tiles: list[int], stood_on: set[int], frames: int
) -> None:
    """`tiles` has the tile under each living body, and -1 for the other rows."""
    for door in dungeon.doors:
        threshold = _threshold(door.tiles, world.width)
        is_visited = not stood_on.isdisjoint(threshold)
        if (is_visited or door.open_frames or door.wait_frames) and not door.is_broken:
            rows = rows_on(tiles, stood_on.intersection(threshold))
            rows = [row for row in rows if _minds_doors(world, row)]
            if door.lock:
                _try_lock(world, dungeon, door, rows, frames)
            elif door.bar_frames:
                _press_on_bar(world, door, rows, frames)
            else:
                _swing(world, door, rows, frames)


def read_buttons(world: World, state: TavernState, inputs: Sequence[int]) -> None:
    """A tap of X beside a door bars it, or lifts the bar, in place of the special attack."""
    for fighter in world.state.fighters:
        is_tapped = fighter.input_state.special_frames and not inputs[fighter.index] & buttons.X
        if is_tapped and (door := door_to_bar(world, state, fighter.index)):
            fighter.input_state.special_frames = 0
            _set_bar(world, door, not door.bar_frames)


def door_to_bar(world: World, state: TavernState, player: int) -> Door | None:
    """The door within a hero's reach, if nobody stands in it."""
    body, floor = world.bodies.at[player], floors.of(world, player)
    dungeon = state.portals[floor - 1].dungeon if floor != floors.LAND else None
    for door in dungeon.doors if dungeon and body.traits & OWN_TRAITS == ALIVE else ():
        if not (door.lock or door.is_broken) and _is_before(world, door, body.x, body.y):
            rows = world.bodies.array[: world.state.body_count]
            tiles = rows["y"] // TILE * world.width + rows["x"] // TILE
            is_in_it = (tiles == door.tiles[0]) | (tiles == door.tiles[1])
            if door.bar_frames or not (is_in_it & (rows["traits"] & ALIVE != 0)).any():
                return door
    return None


def _is_before(world: World, door: Door, x: int, y: int) -> bool:
    at = centre_of(world, door.tiles)
    return length(x - at[0], y - at[1]) <= BAR_REACH


@lru_cache(maxsize=256)
def _threshold(tiles: tuple[int, int], width: int) -> tuple[int, ...]:
    """The door's tiles, and those beside them."""
    return tuple({tile + step: 0 for tile in tiles for step in (0, -1, 1, -width, width)})


def _minds_doors(world: World, row: int) -> bool:
    body = world.bodies.at[row]
    return not body.traits & PHASING and body.act != ASLEEP


def _is_beast(world: World, row: int) -> bool:
    return row >= FIRST_OF_CROWD and combat_stats_of(world.catalog, world.bodies.at[row].kind).beast


def _is_hunting(world: World, row: int) -> bool:
    return world.ai_rows.at[row].behaviour == HUNTING


def _heroes_among(world: World, rows: list[int]) -> list[int]:
    return [row for row in rows if row < len(world.state.fighters)]


def _set_open(world: World, door: Door, is_open: bool, block: str = "door") -> None:
    was_open = door.open_frames > 0
    door.open_frames, door.wait_frames = DOOR_OPEN_FRAMES * is_open, 0
    was_held = world.tiles.at[door.tiles[0]].block != world.catalog.tile_number["door"]
    terrain.swing_door(world, door.tiles, None if is_open else block)
    world.ground_is_stale |= (was_held and not was_open) or (not is_open and block != "door")
    if was_open != is_open:
        world.emit(DoorMoved(centre_of(world, door.tiles), is_open))


def _swing(world: World, door: Door, rows: list[int], frames: int) -> None:
    bodies = (world.bodies.at[row] for row in rows)
    is_in_use = any(spatial.tile_at(world, body.x, body.y) in door.tiles for body in bodies)
    if is_in_use or not all(_is_beast(world, row) for row in rows):
        if not door.open_frames:
            _set_open(world, door, True)
        door.open_frames = DOOR_OPEN_FRAMES
    elif door.open_frames > frames:
        door.open_frames -= frames
    elif rows:
        if not door.wait_frames:
            _set_open(world, door, False, HELD_DOOR)
        door.wait_frames = MEMORY_FRAMES  # by when a hunter has gone round, or given up
        if world.state.tick % BLOW_FRAMES < frames and any(_is_hunting(world, row) for row in rows):
            world.emit(events.DoorClawed(centre_of(world, door.tiles)))
    elif door.wait_frames > frames:
        door.wait_frames -= frames
    else:
        _set_open(world, door, False)


def _set_bar(world: World, door: Door, is_barred: bool) -> None:
    door.bar_frames = BAR_FRAMES * is_barred
    _set_open(world, door, not is_barred, HELD_DOOR)
    world.emit(events.DoorBarred(centre_of(world, door.tiles), is_barred))


def _press_on_bar(world: World, door: Door, rows: list[int], frames: int) -> None:
    """Any hero gets through by walking against it, so that no friend is shut out."""
    x, y = at = centre_of(world, door.tiles)
    heroes = (world.bodies.at[row] for row in _heroes_among(world, rows))
    is_pushed = any(body.step_x * (x - body.x) + body.step_y * (y - body.y) > 0 for body in heroes)
    door.wait_frames = door.wait_frames + frames if is_pushed else 0
    hunters = [row for row in rows if row >= FIRST_OF_CROWD and _is_hunting(world, row)]
    is_battered = not all(_is_beast(world, row) for row in hunters)
    if door.wait_frames >= PUSH_FRAMES:
        _set_bar(world, door, False)
    elif is_battered and door.bar_frames <= frames:
        _set_open(world, door, True)
        door.bar_frames, door.is_broken = 0, True
        world.emit(events.DoorBroke(at))
    elif hunters:
        door.bar_frames -= frames * is_battered
        for row in hunters if is_battered else ():
            ai = world.ai_rows.at[row]  # they keep at it, though they see nobody
            ai.seen_tick = max(ai.seen_tick, world.state.tick - MEMORY_FRAMES // 2)
        if world.state.tick % BLOW_FRAMES < frames:
            world.emit(events.DoorBattered(at) if is_battered else events.DoorClawed(at))


def _try_lock(world: World, dungeon: Dungeon, door: Door, rows: list[int], frames: int) -> None:
    """From within it needs no key, so that no teleport shuts a hero in."""
    door.wait_frames = max(0, door.wait_frames - frames)
    for player in _heroes_among(world, rows):
        body, at = world.bodies.at[player], centre_of(world, door.tiles)
        key = next((key for key in dungeon.keys if key.is_held and key.lock == door.lock), None)
        behind = (room for room in reversed(dungeon.rooms) if door.tiles[0] in room.doorways)
        if key or next(behind, dungeon.rooms[-1]).holds(body.x, body.y):
            dungeon.keys = [other for other in dungeon.keys if other is not key]
            world.emit(events.DoorUnlocked(at, player, door.lock))
            door.lock = ""
            _set_open(world, door, True)
            return
        if not door.wait_frames:
            door.wait_frames = RETRY_FRAMES
            world.emit(events.LockTried(at, player, door.lock))
