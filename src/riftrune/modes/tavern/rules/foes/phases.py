"""Takes a boss through its phases, each with its own moves and mechanics."""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.tavern.rules.foes import mechanics
from riftrune.modes.tavern.rules.foes.definitions import ENCOUNTERS, Encounter
from riftrune.modes.tavern.rules.foes.state import Fight, PhaseBegan
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.rows import ALIVE, ASLEEP, Body
from riftrune.sim.units import FPS, scale
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

PAUSE_FRAMES: Final = FPS  # between two phases
HELD_FRAMES: Final = 3  # a cooldown that outlasts a frame, by which a move is kept from use


def fight_of(state: TavernState, body: int) -> Fight | None:
    return next((fight for fight in state.foes.fights if fight.body == body), None)


def percent_lost_in_phase(world: World, state: TavernState, boss: BossState | None) -> int:
    """Of its full health. Healing no more than this lets the party keep the phases it has won."""
    if not (boss and (fight := fight_of(state, boss.body))):
        return 100
    body, top = world.bodies.at[boss.body], mechanics.phase_of(world.catalog, fight).below
    return max(0, 100 * (scale(body.max_hp, top) - body.hp) // max(1, body.max_hp))


def advance(world: World, state: TavernState) -> None:
    """A boss that is dead, asleep or alone in its lair has no fight."""
    foes, known, bodies = state.foes, world.catalog[ENCOUNTERS], world.bodies.at
    bosses = state.bosses
    awake = [boss for boss in bosses if boss.boss_id in known and _is_up(bodies[boss.body])]
    for fight in foes.fights[:]:
        if not any((boss.boss_id, boss.body) == (fight.boss, fight.body) for boss in awake):
            has_boss = any(boss.body == fight.body for boss in bosses)
            mechanics.cancel(world, fight, has_boss and bool(bodies[fight.body].traits & ALIVE))
            foes.fights.remove(fight)
    for boss in awake:
        due = _phase_due(known[boss.boss_id], bodies[boss.body])
        if not (running := fight_of(state, boss.body)):
            foes.fights.append(running := Fight(boss.boss_id, boss.body))
            _enter(world, running, due)
        elif due > running.phase and not (
            running.pylons or running.circles or running.channel_frames
        ):
            _enter(world, running, running.phase + 1)
            boss.rest_frames = max(boss.rest_frames, PAUSE_FRAMES)
            world.emit(PhaseBegan(boss.boss_id, boss.body, running.phase + 1))
        _run(world, state, boss, running)


def _is_up(body: Body) -> bool:
    return bool(body.traits & ALIVE) and body.act != ASLEEP and body.invulnerable_until < LAST_TICK


def _phase_due(encounter: Encounter, body: Body) -> int:
    return sum(body.hp < scale(body.max_hp, phase.below) for phase in encounter.phases[1:])


def _enter(world: World, fight: Fight, number: int) -> None:
    mechanics.cancel(world, fight)
    fight.phase = number
    phase = mechanics.phase_of(world.catalog, fight)
    fight.timers = {mechanic.kind: mechanic.first_frames for mechanic in phase.mechanics}


def _run(world: World, state: TavernState, boss: BossState, fight: Fight) -> None:
    phase = mechanics.phase_of(world.catalog, fight)
    mechanics.advance(world, state, fight)
    for move in world.catalog[BOSSES][boss.boss_id].moves if phase.moves else ():
        if move.attack not in phase.moves:
            boss.cooldowns[move.attack] = max(boss.cooldowns.get(move.attack, 0), HELD_FRAMES)
    if fight.channel_frames or boss.stance == "dazed":
        return
    for mechanic in phase.mechanics:
        if (frames := fight.timers.get(mechanic.kind)) is None:
            continue
        # A channel is a race, so nothing else may be in its way.
        is_busy = boss.action or fight.circles or fight.ward_hits or fight.pylons
        if frames or (mechanic.kind == "channel" and is_busy):
            fight.timers[mechanic.kind] = max(0, frames - 1)
            continue
        mechanics.begin(world, state, fight, mechanic)
        fight.timers[mechanic.kind] = mechanic.every_frames
        if not mechanic.every_frames:
            del fight.timers[mechanic.kind]
        return
