"""The one scheduler of a run's elites, formations and events, and the check of its state."""

from typing import Final

from riftrune.modes.coop.rules.bosses.state import check_boss
from riftrune.modes.survival.rules import boss_fight, maze
from riftrune.modes.survival.rules.enemies import elites, field_events
from riftrune.modes.survival.rules.enemies.elite_definitions import MOST_TRAITS, TRAITS
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS, Schedule
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim import status_sets
from riftrune.sim.combat import zones
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rng import Rng
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.serialization import GONE
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import LARGEST, check_counts, check_ids, check_range
from riftrune.sim.world import World

_SALT: Final = 0x5C4ED01E


def set_scene(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    for order in setup.scene_elites:
        elites.spawn(world, state, None, order.traits, order.enemy)
    for event in setup.scene_events:
        field_events.announce(world, state, event, _next_rng(state, setup))


def advance(world: World, state: SurvivalState, setup: SurvivalSetup) -> None:
    """After a frame of play."""
    director, schedule = state.director, elites.schedule_in(world)
    if director.elites:
        elites.settle(world, state)
    for active in list(director.active):
        field_events.advance(world, state, active)
    if not (setup.spawns and setup.events) or state.phase not in ("wave", "clearing", "maze"):
        director.camps.clear()
        return
    if schedule.ambush:
        field_events.watch_camps(world, state, schedule.ambush)
    if state.phase == "wave":
        director.frames += 1
        _start_due(world, state, setup, schedule)


def is_idle(state: SurvivalState) -> bool:
    return not (state.director.elites or state.director.active)


def dismiss_all(world: World, state: SurvivalState) -> None:
    """Take away the crowd and the elites, which then pay nothing."""
    for elite in list(state.director.elites):
        elites.dismiss(world, state, elite)
    if world.state.crowd_count:
        crowd_update.dismiss(world)


def check(world: World, state: SurvivalState) -> None:
    director, catalog, seats = state.director, world.catalog, len(state.survivors)
    check_counts(director, LARGEST)
    check_range("elites", len(director.elites), 0, elites.MOST_ELITES)
    check_range("events", len(director.active), 0, field_events.MOST_ACTIVE)
    check_range("camps", len(director.camps), 0, seats)
    for elite in director.elites:
        check_counts(elite, LARGEST)
        check_range("an elite's traits", len(elite.traits), 1, MOST_TRAITS)
        check_ids("trait", elite.traits, catalog[TRAITS])
        check_ids("enemy", [elite.ai.boss_id], catalog.enemies)
        check_boss(world, elite.ai, world.state.floors[0], elites.definition_of(world, elite))
    rows = [one.body for one in director.elites] + [boss.body for boss in state.fight.bosses]
    if len(set(rows)) < len(rows):
        raise ValueError("an elite shares its body")
    for active in director.active:
        check_ids("event", [active.event], catalog[EVENTS])
        check_counts(active, LARGEST)
        check_range("an event's direction", active.degrees, 0, 359)
        check_range("an event's player", active.player, 0, seats - 1)
    for camp in director.camps:
        check_counts(camp, LARGEST)
    for place in (*(one.at for one in director.active), *(one.at for one in director.camps)):
        for part in place:
            check_range("a place", part, 0, world.width * TILE)


def migrate(world: World, state: SurvivalState) -> list[str]:
    """Drop the events and elites whose content is gone, and return its ids."""
    director, catalog = state.director, world.catalog
    missing = [f"event.{one.event}" for one in director.active if one.event not in catalog[EVENTS]]
    director.active = [one for one in director.active if one.event in catalog[EVENTS]]
    for elite in list(director.elites):
        check_range("an elite's body", elite.body, len(state.survivors), FIRST_OF_CROWD - 1)
        gone = [f"elite.{name}" for name in elite.traits if name not in catalog[TRAITS]]
        gone += [f"enemy.{elite.ai.boss_id}"] * (elite.ai.boss_id not in catalog.enemies)
        missing += gone
        if gone:
            elites.dismiss(world, state, elite)
            status_sets.store(world.bodies.at[elite.body], 0)
            continue
        attacks = [move.attack for move in elites.definition_of(world, elite).moves]
        ai = elite.ai
        ai.cooldowns = {name: left for name, left in ai.cooldowns.items() if name in attacks}
        move = ai.action.instance.move if ai.action else None
        if move is not None and (move == GONE or catalog.moves[move].id not in attacks):
            ai.action, ai.stance = None, "ground"
            zones.cancel_telegraphs(world, elite.body, 0)
    return missing


def _start_due(
    world: World, state: SurvivalState, setup: SurvivalSetup, schedule: Schedule
) -> None:
    director = state.director
    if director.frames >= (director.next_event_frame or schedule.first_event_frames):
        rng, known = _next_rng(state, setup), world.catalog[EVENTS].values()
        director.next_event_frame = director.frames + rng.between(*schedule.event_frames)
        options = [(e.id, e.weight) for e in known if e.weight and e.from_wave <= state.wave]
        if event := elites.draw_unseen(rng, options, director.seen_events):
            field_events.announce(world, state, event, rng)
    # A boss or a maze would have to wait for it.
    is_late = boss_fight.is_due(state.wave + 1) or maze.is_due(state.wave + 1)
    if (
        director.frames >= (director.next_elite_frame or schedule.first_elite_frames)
        and not is_late
    ):
        rng = _next_rng(state, setup)
        director.next_elite_frame = director.frames + rng.between(*schedule.elite_frames)
        for _ in range(schedule.elites_at_once):
            elites.spawn(world, state, rng=rng)


def _next_rng(state: SurvivalState, setup: SurvivalSetup) -> Rng:
    """Apart from the world's, so that what a seed brings does not depend on each blow."""
    state.director.draws += 1
    return Rng(Rng(Rng(setup.seed ^ _SALT).draw() + state.director.draws).draw())
