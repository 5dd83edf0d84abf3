"""How a Tavern bot answers the mode's own enemies, and the mechanics of its bosses."""

from typing import Final

from riftrune.modes.coop.bots import tactics
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.coop.bots.tactics import Goal
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.bosses.travel import turn_between
from riftrune.modes.tavern.bots.party import is_tank
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.foes import behaviours, mechanics
from riftrune.modes.tavern.rules.foes.definitions import Soak
from riftrune.modes.tavern.rules.foes.state import Fight
from riftrune.modes.tavern.rules.state import state_of
from riftrune.sim import spatial
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.geometry import Vector, degrees, distance_between, gap_between
from riftrune.sim.kernels.crowd.senses import SIGHT
from riftrune.sim.rows import ALIVE, ASLEEP, MARCHING, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SOAK_MARGIN_FRAMES: Final = 3 * FPS // 2
SOAK_WEIGHT: Final = 900
MEETING_GAP: Final = 13 * TILE  # from the tavern
FLANKING_GAP: Final = TILE // 2
FLANKING_DEGREES: Final = 70


def minibosses_seen(world: World, body: Body) -> list[BossState]:
    bodies = world.bodies.at
    return [
        one.ai
        for one in state_of(world).foes.minibosses
        if (other := bodies[one.ai.body]).traits & ALIVE
        and other.act != ASLEEP
        and other.invulnerable_until <= world.state.tick + 1
        and gap_between(body, other) < SIGHT
        and spatial.can_see(world, body, other)
    ]


def is_left_alone(world: World, row: int) -> bool:
    """One in disguise, or one that is making for the tavern and has yet to reach its defences."""
    body = world.bodies.at[row]
    if body.act == MARCHING or world.ai_rows.at[row].target == state_of(world).tavern:
        is_far = distance_between((body.x, body.y), floors.from_tavern(world, (0, 0))) > MEETING_GAP
        return is_far and bool(body.moved_x or body.moved_y)
    behaviour = behaviours.of(world.catalog, body) if body.act == ASLEEP else None
    return bool(behaviour and behaviour.kind == "disguise")


def _fight_of(world: World, player: int) -> Fight | None:
    fights = state_of(world).foes.fights
    return next((one for one in fights if player in mechanics.heroes_in(world, one)), None)


def urgent_target(sight: Sight, seen: list[int]) -> int | None:
    """A boss that channels; else a pylon, a thief, a sapper or a healer. A tank keeps its boss."""
    world, player = sight.world, sight.fighter.index
    foes, fight = state_of(world).foes, _fight_of(world, player)
    if fight and fight.channel_frames and sight.boss:
        return fight.body
    if (
        sight.boss
        and is_tank(world, player)
        and len(floors.heroes_on(world, floors.of(world, player))) > 1
    ):
        return None
    urgent = [theft.body for theft in foes.thefts] + [healer for healer, _ in foes.beams]
    urgent += [row for row, target in foes.focus if target in (state_of(world).tavern, player)]
    rows = [row for row in seen if row in urgent] or (fight.pylons if fight else [])
    return min(rows, key=lambda row: sight.gap_to(world.bodies.at[row]), default=None)


def circle_to_hold(world: World, player: int) -> Vector | None:
    """The tank takes the first circle and the healthiest the others, each just in time."""
    fight = _fight_of(world, player)
    if not (fight and fight.circles and mechanics.find(world.catalog, fight, Soak)):
        return None
    bodies, heroes = world.bodies.at, mechanics.heroes_in(world, fight)
    heroes.sort(key=lambda hero: (not is_tank(world, hero), -bodies[hero].max_hp))
    if (turn := heroes.index(player)) >= len(fight.circles):
        return None
    body, at = bodies[player], fight.circles[turn]
    frames = distance_between((body.x, body.y), at) // max(1, body.speed)
    return at if fight.circle_frames <= frames + SOAK_MARGIN_FRAMES else None


def adjusted(sight: Sight, row: int, goal: Goal) -> Goal:
    """Hold a circle, or go round a shield, unless it is the tank's part to face it."""
    world, player, enemy = sight.world, sight.fighter.index, sight.world.bodies.at[row]
    if at := circle_to_hold(world, player):
        return Goal(at, SOAK_WEIGHT)
    behaviour = behaviours.of(world.catalog, enemy)
    has_friends = len(floors.heroes_on(world, floors.of(world, player))) > 1
    if not (behaviour and behaviour.kind == "cover") or (has_friends and is_tank(world, player)):
        return goal
    bearing = degrees(sight.body.x - enemy.x, sight.body.y - enemy.y)
    turn = turn_between(bearing, degrees(-enemy.face_x, -enemy.face_y))
    bearing += min(max(turn, -FLANKING_DEGREES), FLANKING_DEGREES)
    return goal._replace(at=tactics.beside(enemy, bearing % 360, FLANKING_GAP + sight.body.radius))


def spells_for(sight: Sight, spells: list[Spell]) -> list[Spell]:
    """While a ward is up, it saves its magic for the element that breaks it."""
    fight = _fight_of(sight.world, sight.fighter.index)
    element = mechanics.ward_element(sight.world.catalog, fight) if fight else ""
    return [spell for spell in spells if element and spell.element == element] or spells
