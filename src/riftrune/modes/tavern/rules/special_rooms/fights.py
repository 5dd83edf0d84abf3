"""A fight in a special room: its bars, and the enemies that appear behind them."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules import garrison
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.special_rooms.definitions import FIXTURE, Fight
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom
from riftrune.modes.tavern.rules.special_rooms.state import GuardAppeared, RoomBarred
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import distance_between
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS, TILE

WARNING_FRAMES: Final = FPS  # from the bars to the enemies
LONGEST_FRAMES: Final = 60 * FPS  # then the bars lift, so that a stalemate keeps nobody in
TRIGGER_GAP: Final = 2 * TILE  # from the entrance
ENTRY_GAP: Final = 3 * TILE // 2  # from the bars, within which a friend is let in


def advance(room: SpecialRoom, step: Fight, heroes: Sequence[int], frames: int) -> bool:
    """Whether it is won. Without a living hero inside, it waits with its bars up."""
    state, inside = room.state, [hero for hero in heroes if room.holds(hero)]
    if not inside:
        state.clock_frames = 0
        lift_bars(room)
        return False
    if not state.clock_frames:
        is_deep = any(_gap_to_bars(room, hero) >= TRIGGER_GAP for hero in inside)
        if not (is_deep or state.done_ticks):
            return False
        _drop_bars(room, heroes)
    state.clock_frames = min(LONGEST_FRAMES, state.clock_frames + frames)
    if state.clock_frames == LONGEST_FRAMES:
        lift_bars(room)
    for hero in heroes if state.is_barred else ():
        if hero not in inside and _gap_to_bars(room, hero) < ENTRY_GAP:
            _let_in(room, hero)
    if state.has_spawned:
        return not enemies_in(room)
    if state.clock_frames >= WARNING_FRAMES:
        _spawn(room, step)
    return False


def enemies_in(room: SpecialRoom) -> int:
    world, area = room.world, room.area
    rows = world.bodies.array[ai_states.creatures_on(world, room.portal.floor)]
    x, y = rows["x"] // TILE - area.left, rows["y"] // TILE - area.top
    return int(((x >= 0) & (x < area.width) & (y >= 0) & (y < area.height)).sum())


def lift_bars(room: SpecialRoom) -> None:
    if room.state.is_barred:
        room.state.is_barred = False
        terrain.swing_door(room.world, [tile for tile, _ in room.entrances], None)


def _drop_bars(room: SpecialRoom, heroes: Sequence[int]) -> None:
    if room.state.is_barred or not (entrances := room.entrances):
        return
    world, room.state.is_barred = room.world, True
    terrain.raise_blocks(world, [tile for tile, _ in entrances], FIXTURE)
    world.emit(RoomBarred(room.state.id, spatial.centre_of(world, entrances[0][0])))
    for hero in heroes:
        if _gap_to_bars(room, hero) < ENTRY_GAP:
            _let_in(room, hero)


def _gap_to_bars(room: SpecialRoom, hero: int) -> int:
    body = room.world.bodies.at[hero]
    places = (spatial.centre_of(room.world, tile) for tile, _ in room.entrances)
    return min((distance_between(at, (body.x, body.y)) for at in places), default=TRIGGER_GAP)


def _let_in(room: SpecialRoom, hero: int) -> None:
    health.place(room.world, room.world.bodies.at[hero], room.threshold)


def _spawn(room: SpecialRoom, step: Fight) -> None:
    world, dungeon, floor = room.world, room.dungeon, room.portal.floor
    specials, theme, rng = dungeon.specials, world.catalog[THEMES][dungeon.theme], world.state.rng
    strength = garrison.Strength(
        dungeon.level, room.portal.is_red, specials.relaxed, specials.heroes, specials.percent
    )
    kinds = step.enemies or garrison.walkers(world.catalog, theme)
    places = [spatial.centre_of(world, tile) for tile in room.area.markers[step.marker]]
    room.state.has_spawned = True
    if step.miniboss:
        garrison.add_miniboss(world, theme, room.middle_of(step.marker), floor, strength)
    for number in range(step.count + step.per_hero * specials.heroes):
        at = places[number % len(places)]
        garrison.add_enemy(world, rng.pick(kinds), at, TILE // 3, floor, HUNTING, strength)
    for at in places:
        world.emit(GuardAppeared(room.state.id, at))
