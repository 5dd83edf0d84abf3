"""Which enemies a Tavern bot sees, which one it attacks, and from where."""

from typing import Final

import numpy as np

from riftrune.modes.coop.bots import tactics
from riftrune.modes.coop.bots.perception import CrowdPerception, Sight
from riftrune.modes.coop.bots.tactics import Goal
from riftrune.modes.tavern.bots import foes, party
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.state import MELEE_SLOT, RANGED_SLOT, party_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.sim import spatial
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Shape, degrees, gap_between
from riftrune.sim.kernels.crowd.senses import SIGHT
from riftrune.sim.rows import ASLEEP, FIRST_OF_CROWD, HUNTING, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

MOST_SEEN: Final = 10
SHOOTING_GAP: Final = 5 * TILE
MINION_GAP: Final = 2 * TILE  # nearer than this, one is dealt with before its boss
LEASH: Final = 12 * TILE  # from a person
FUTILE_FRAMES: Final = 8 * FPS
IGNORED_FRAMES: Final = 20 * FPS
# What it is worth to get to an enemy, for each percent of health that is left.
TANK_WEIGHT: Final = 3
WEIGHT: Final = 2


def look(world: World, perception: CrowdPerception) -> Sight:
    """What the bot sees. Inside a lair, the boss is always in view."""
    state, bodies = tavern_of(world).state, world.bodies.at
    floor = floors.of(world, perception.player)
    body, seen = bodies[perception.player], list[int]()
    for row in spatial.rows_in(world, Shape(body.x, body.y, SIGHT), body.team).tolist():
        if len(seen) == MOST_SEEN:
            break
        is_wanted = row >= FIRST_OF_CROWD and spatial.can_see(world, body, bodies[row])
        if is_wanted and not foes.is_left_alone(world, row):
            seen.append(row)
    bosses = foes.minibosses_seen(world, body)
    if floor == floors.LAND:
        if (boss := state.invader) and bodies[boss.body].act != ASLEEP:
            bosses += [boss] * (gap_between(body, bodies[boss.body]) < SIGHT)
    elif (dungeon := state.portals[floor - 1].dungeon) and dungeon.boss:
        bosses += [dungeon.boss] * dungeon.rooms[-1].holds(body.x, body.y)
    return Sight.of(world, perception, np.array(seen, np.int64), bosses)


class TargetSelector:
    """Picks a target, and for a while ignores one that it has failed to hurt."""

    def __init__(self) -> None:
        self._last = 0, 0, 0  # the row, its health, and since when
        self._ignored: dict[int, int] = {}  # until when

    def target(self, sight: Sight) -> int | None:
        world, tick = sight.world, sight.world.state.tick
        rows = [row for row in sight.crowd.tolist() if self._ignored.get(row, 0) <= tick]
        if rows and (person := party.person_to_follow(world, sight.fighter.index)) is not None:
            rows = [row for row in rows if _concerns(sight, row, world.bodies.at[person])]
        rows.sort(key=lambda row: ai_states.is_unaware(world, row))
        if (urgent := foes.urgent_target(sight, rows)) is not None:
            if sight.boss and urgent == sight.boss.body:
                return urgent
            rows = [urgent]
        elif not rows or (sight.open_boss and sight.gap_to(world.bodies.at[rows[0]]) >= MINION_GAP):
            return sight.boss.body if sight.boss else None
        row = sight.fighter.target if sight.fighter.target in rows[:2] else rows[0]
        if self._last[:2] != (row, hp := world.bodies.at[row].hp):
            self._last = row, hp, tick
        elif tick > self._last[2] + FUTILE_FRAMES:
            self._ignored[row], self._last = tick + IGNORED_FRAMES, (0, 0, 0)
        return row


def goal_for(sight: Sight, row: int) -> Goal:
    """A tank closes in. The others shoot while they can, except at the unaware and at portals."""
    world, enemy = sight.world, sight.world.bodies.at[row]
    hero = party_of(world).heroes[sight.fighter.index]
    is_tank, ranged = party.is_tank(world, sight.fighter.index), hero.worn[RANGED_SLOT]
    reach = tactics.weapon_reach(sight, items.form_of(world.catalog, hero.worn[MELEE_SLOT]))
    is_awake = world.ai_rows.at[row].behaviour >= HUNTING and not ai_states.is_unaware(world, row)
    if ranged and ranged.charges and is_awake and not is_tank:
        reach = SHOOTING_GAP * 3 // 2
    if sight.boss and row == sight.boss.body:
        room = spatial.room_of(world, enemy.x, enemy.y)
        return tactics.face_boss(sight, room, reach) or Goal(sight.at, 0)
    bearing = degrees(sight.body.x - enemy.x, sight.body.y - enemy.y)
    weight = 50 + sight.hp_percent * (TANK_WEIGHT if is_tank else WEIGHT)
    return Goal(tactics.beside(enemy, bearing, reach * 2 // 3), weight)


def _concerns(sight: Sight, row: int, person: Body) -> bool:
    """Whether to fight it while following a person: only if it is awake and near, or invading."""
    ai, enemy = sight.world.ai_rows.at[row], sight.world.bodies.at[row]
    is_near = gap_between(person, enemy) < LEASH or sight.gap_to(enemy) < MINION_GAP
    return bool(ai.attacks_structures) or (ai.behaviour >= HUNTING and is_near)
