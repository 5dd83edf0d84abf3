"""Sets up a dungeon's special rooms, and runs their steps while a hero is near."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.special_rooms import deals, fights, rewards, surfaces
from riftrune.modes.tavern.rules.special_rooms.definitions import (
    Cross,
    Fight,
    Reach,
    React,
    Step,
    Strike,
)
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, rooms_behind
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.rules.special_rooms.solvability import REACH, STRIKE_MARGIN
from riftrune.modes.tavern.rules.special_rooms.state import (
    MarkMade,
    Special,
    SpecialFound,
    SpecialRooms,
    SpecialSolved,
    StepDone,
    StepFailed,
)
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.modes.tavern.rules.town import people
from riftrune.sim import events, spatial, terrain
from riftrune.sim.geometry import distance_between
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

CHECK_FRAMES: Final = 4
SURVEY_FRAMES: Final = 6 * CHECK_FRAMES  # between two looks at which rooms have a hero near
NEAR_GAP: Final = 12 * TILE  # from a room's walls
SPREAD_FRAMES: Final = 2 * CHECK_FRAMES  # of a fire, from one tile to the next
BURN_FRAMES: Final = FPS * 2 // 3
REST_FRAMES: Final = FPS
PAVING: Final = "stone"  # the kind of tile that fills an opened hole


def set_up(world: World, portal: Portal, strength: Strength) -> None:
    """Give rules to the special rooms of a dungeon that has just been made."""
    assert portal.dungeon
    known = world.catalog[SPECIALS]
    placed = [
        Special(room.id, number, [])
        for number, room in enumerate(portal.dungeon.rooms)
        if room.id in known
    ]
    portal.dungeon.specials = SpecialRooms(
        placed, strength.heroes, strength.percent, strength.relaxed
    )
    for room in rooms_behind(world, portal):
        _start_step(room)


def advance(world: World, state: TavernState) -> None:
    """Call it after the frame's play, whose events it reads."""
    tick = world.state.tick
    if tick % SURVEY_FRAMES == 0:
        for portal in state.portals:
            _survey(world, portal)
    is_due = tick % CHECK_FRAMES == 0
    casts = [e for e in world.events if type(e) is events.Burst or type(e) is events.Reacted]
    for portal in state.portals if is_due or casts else ():
        if portal.dungeon and any(one.is_near for one in portal.dungeon.specials.placed):
            for room in rooms_behind(world, portal):
                if room.state.is_near and casts:
                    _take_casts(room, casts)
                if room.state.is_near and is_due:
                    _advance_room(room, floors.heroes_on(world, portal.floor))


def _survey(world: World, portal: Portal) -> None:
    if not (portal.dungeon and portal.dungeon.specials.placed):
        return
    bodies = [world.bodies.at[hero] for hero in floors.heroes_on(world, portal.floor)]
    if not (bodies or any(one.is_near for one in portal.dungeon.specials.placed)):
        return
    for room in rooms_behind(world, portal):
        was_near = room.state.is_near
        room.state.is_near = any(
            room.area.clamp((body.x, body.y), -NEAR_GAP) == (body.x, body.y) for body in bodies
        )
        if room.state.is_near:
            surfaces.restore(room)
            _choose_captive(room)
        elif was_near:
            fights.lift_bars(room)
            room.state.clock_frames *= not isinstance(room.step, Fight)


def _choose_captive(room: SpecialRoom) -> None:
    """Another cell may have held the same person, who has been rescued since."""
    if any(step.rescues for step in room.rules.steps[len(room.state.done_ticks) :]):
        captives = people.captives(room.world)
        if room.state.captive not in captives:
            room.state.captive = room.world.state.rng.pick(captives) if captives else ""


def _advance_room(room: SpecialRoom, heroes: Sequence[int]) -> None:
    state, step = room.state, room.step
    inside = [hero for hero in heroes if room.holds(hero)]
    if inside and not state.is_found:
        state.is_found = True
        room.world.emit(SpecialFound(state.id, room.area.centre))
    if not step:
        if inside:
            deals.open_counter(room)
        return
    state.waited_frames = min(LAST_TICK, state.waited_frames + CHECK_FRAMES * bool(inside))
    state.rest_frames = max(0, state.rest_frames - CHECK_FRAMES)
    if isinstance(step, Fight):
        if fights.advance(room, step, heroes, CHECK_FRAMES):
            _finish(room, step)
        return
    if step.limit_frames and any(state.marks):
        state.clock_frames += CHECK_FRAMES
        if state.clock_frames > step.limit_frames:
            state.marks = [0] * len(state.marks)
            state.clock_frames, state.rest_frames = 0, REST_FRAMES
            room.world.emit(StepFailed(state.id, room.area.centre))
    if isinstance(step, Reach | Cross) and inside:
        _mark(room, step, _tiles_reached(room, inside))
    elif isinstance(step, Strike) and step.burns and any(state.marks):
        _mark(room, step, _tiles_catching_fire(room, step))


def _tiles_reached(room: SpecialRoom, heroes: Sequence[int]) -> list[int]:
    world = room.world
    places = [(world.bodies.at[hero].x, world.bodies.at[hero].y) for hero in heroes]
    return [
        tile
        for _, tile in room.open_tiles
        if any(distance_between(at, spatial.centre_of(world, tile)) <= REACH for at in places)
    ]


def _tiles_catching_fire(room: SpecialRoom, step: Strike) -> list[int]:
    width, latest = room.world.width, room.world.state.tick - SPREAD_FRAMES
    marked = zip(room.area.markers[step.marker], room.state.marks, strict=True)
    burnt = [tile for tile, tick in marked if 0 < tick <= latest]
    return [tile + row + x for tile in burnt for row in (-width, 0, width) for x in (-1, 0, 1)]


def _take_casts(room: SpecialRoom, casts: Sequence[events.Burst | events.Reacted]) -> None:
    world, catalog = room.world, room.world.catalog
    for event in casts:
        step = room.step
        if isinstance(event, events.Reacted):
            if isinstance(step, React) and event.reaction == step.reaction:
                tiles = room.area.markers[step.marker]
                is_enough = step.any_tile and any(tile in tiles for tile in event.tiles)
                _mark(room, step, tiles if is_enough else event.tiles)
        elif isinstance(step, Strike) and event.player != NOBODY:
            number = catalog.move_number.get(event.move)
            own = None if number is None else catalog.moves[number].element
            if (event.charge or own) == step.element and _is_cast_inside(room, event):
                _mark(room, step, spatial.tiles_in(world, event.shape, STRIKE_MARGIN))


def _is_cast_inside(room: SpecialRoom, event: events.Burst) -> bool:
    """A blast in the next room does not count through the wall."""
    return room.holds(event.player) or room.area.holds(event.shape.x, event.shape.y)


def _mark(room: SpecialRoom, step: Step, tiles: Sequence[int]) -> None:
    world, state = room.world, room.state
    done = [(number, tile) for number, tile in room.open_tiles if tile in tiles]
    if state.rest_frames or not done:
        return
    for number, tile in done:
        state.marks[number] = world.state.tick
        if isinstance(step, Strike) and step.burns:
            terrain.swing_door(world, [tile], None)
            fitting = terrain.surface_for(world, world.tiles.at[tile], step.burns)
            terrain.set_surface(world, tile, fitting, NOBODY, BURN_FRAMES)
    if all(state.marks):
        _finish(room, step)
    else:
        at = spatial.centre_of(world, done[0][1])
        world.emit(MarkMade(state.id, at, sum(map(bool, state.marks))))


def _finish(room: SpecialRoom, step: Step) -> None:
    world, state, at = room.world, room.state, room.middle_of(step.pays_at or step.marker)
    surfaces.release(room, step)
    surfaces.put_out(room)
    for tile in (tile for marker in step.opens for tile in room.area.markers[marker]):
        terrain.swing_door(world, [tile], None)
        if "footing" not in world.catalog.tiles[world.tiles.at[tile].ground].flags:
            terrain.swap_ground(world, tile, PAVING)
    _choose_captive(room)
    if not (step.rescues and people.rescue(world, state.captive)):
        rewards.pay_party(room, step.reward, at)
    state.done_ticks.append(world.state.tick)
    _start_step(room)
    surfaces.restore(room)
    if not isinstance(room.step, Fight):
        fights.lift_bars(room)
    world.emit((StepDone if room.step else SpecialSolved)(state.id, at))


def _start_step(room: SpecialRoom) -> None:
    state, step = room.state, room.step
    state.marks = [0] * len(room.area.markers[step.marker]) if step else []
    state.clock_frames = state.waited_frames = 0
    state.has_spawned = False
