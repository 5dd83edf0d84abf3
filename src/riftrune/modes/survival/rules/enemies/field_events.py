"""Runs a field event from its announcement to its end, and the ambush on those who stay put."""

from typing import Final

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.enemies import elites, formations
from riftrune.modes.survival.rules.enemies.director_state import (
    ActiveEvent,
    Ambushed,
    Camp,
    EventAnnounced,
    EventBegan,
    EventEnded,
)
from riftrune.modes.survival.rules.enemies.event_definitions import (
    EVENTS,
    Ambush,
    Barrage,
    FieldEvent,
)
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import events
from riftrune.sim.combat import statuses, zones
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees, distance_between
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

MOST_ACTIVE: Final = 4
FIXED_FRAMES: Final = 75  # for which a warning stays in its place, before the event begins
GUST_FRAMES: Final = 4
_RIM: Final = 18 * TILE  # nearer to the field's wall, an event comes from the middle


def announce(world: World, state: SurvivalState, event: str, rng: Rng) -> None:
    way, players = rng.between(0, 359), party.standing(world)
    if not players or len(state.director.active) >= MOST_ACTIVE:
        return
    player, floor = rng.pick(players), world.state.floors[0]
    at = world.bodies.at[player].x, world.bodies.at[player].y
    if floor.clamp(at, _RIM) != at:
        way = (degrees(at[0] - floor.centre[0], at[1] - floor.centre[1]) + way // 6 - 30) % 360
    state.director.active.append(ActiveEvent(event, state.wave, at, way, player))
    world.emit(EventAnnounced(event))


def frames_of(active: ActiveEvent, event: FieldEvent) -> int:
    """How long it lasts after its warning."""
    return max([event.frames, *(formations.frames_of(active, group) for group in event.formation)])


def advance(world: World, state: SurvivalState, active: ActiveEvent) -> None:
    event = world.catalog[EVENTS][active.event]
    active.frame += 1
    frame = active.frame - event.warning_frames
    if frame < -FIXED_FRAMES or (frame <= 0 and not event.formation):
        active.at = world.bodies.at[active.player].x, world.bodies.at[active.player].y
    if frame < 0:
        return
    if frame == 0:
        _begin(world, state, event)
    for group in event.formation:
        formations.advance(world, active, group, frame)
    for barrage in event.barrages:
        _fire(world, active, barrage, frame)
    if event.wind and frame % GUST_FRAMES == 0:
        _blow(world, active, event.wind * GUST_FRAMES)
    if frame >= frames_of(active, event):
        state.director.active.remove(active)
        world.emit(EventEnded(event.id))


def watch_camps(world: World, state: SurvivalState, ambush: Ambush) -> None:
    camps, standing = state.director.camps, party.standing(world)
    camps += [Camp() for _ in range(len(state.survivors) - len(camps))]
    for player, camp in enumerate(camps):
        body = world.bodies.at[player]
        if player not in standing or distance_between(camp.at, (body.x, body.y)) > ambush.radius:
            camp.at, camp.frames, camp.ambushes = (body.x, body.y), 0, 0
            continue
        camp.frames += not state.survivors[player].offer
        sooner = scale(ambush.every_frames, ambush.quickens * (camp.ambushes - 1))
        again = max(ambush.fewest_frames, ambush.every_frames - sooner)
        if camp.frames >= (again if camp.ambushes else ambush.after_frames):
            camp.frames, camp.ambushes = 0, camp.ambushes + 1
            strike(world, ambush.attack, (body.x, body.y))
            world.emit(Ambushed(player, camp.ambushes))


def strike(world: World, attack: str, at: Vector, way: Vector = (0, ONE)) -> None:
    """An attack of nobody's. Each of its effects warns for its `delay_frames`."""
    # The last row is on the creatures' side, and waves never fill it.
    user, move = world.capacity.bodies - 1, world.catalog.move_number[attack]
    use = MoveInstance(user, move, *world.state.floors[0].clamp(at, TILE // 2), *way, 0)
    world.emit(events.Released(NOBODY, attack))
    for effect in world.catalog.attacks[attack].effects:
        zones.telegraph(world, effect, use, effect.delay_frames)


def _begin(world: World, state: SurvivalState, event: FieldEvent) -> None:
    world.emit(EventBegan(event.id))
    for order in event.elites:
        elites.spawn(world, state, None, order.traits, order.enemy)
    if event.status:
        for player in party.standing(world):
            statuses.apply(world, player, event.status)


def _fire(world: World, active: ActiveEvent, barrage: Barrage, frame: int) -> None:
    way, rng = BY_DEGREE[active.degrees], world.state.rng
    if not barrage.every_frames:
        if frame == 0:
            strike(world, barrage.attack, along(active.at, way, -barrage.back), way)
        return
    number, rest = divmod(frame, barrage.every_frames)
    if not rest and (players := party.standing(world)):
        is_aimed = barrage.aimed_every and number % barrage.aimed_every == 0
        # However many play, a volley is no thicker. Only the aimed ones come for each.
        for player in players if is_aimed else [players[number % len(players)]]:
            body = world.bodies.at[player]
            distance = 0 if is_aimed else rng.between(barrage.spread // 4, barrage.spread)
            strike(
                world, barrage.attack, along((body.x, body.y), rng.pick(BY_DEGREE), distance), way
            )


def _blow(world: World, active: ActiveEvent, distance: int) -> None:
    crowd = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    taken = world.crowd.enemy_defs.array["push_taken"][crowd["kind"]] * (crowd["traits"] & ALIVE)
    for name, part in zip(("push_x", "push_y"), BY_DEGREE[active.degrees], strict=True):
        crowd[name] += scale(part, distance) * taken // ONE
