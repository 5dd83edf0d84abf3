"""Summons: creatures that fight for a player. They have rows before the crowd, which is hostile."""

from typing import Final

from riftrune.sim import rows, spatial
from riftrune.sim.combat import contact, health, stat_sources, targeting, zones
from riftrune.sim.combat.stats import base_of
from riftrune.sim.crowd import aggro, spawns
from riftrune.sim.definitions.creatures import Enemy
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, degrees, direction, gap_between
from riftrune.sim.kernels.crowd.steering import TOUCH
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE, scale
from riftrune.sim.world import World

SIGHT: Final = 12 * TILE
FOLLOW_GAP: Final = 2 * TILE  # from its player, while it sees no enemy
LEASH: Final = 20 * TILE  # from farther off, it reappears beside its player
MOST_HP: Final = 1 << 55
_DETOUR_DEGREES: Final = 0, 45, -45, 90, -90
_SPOT_DEGREES: Final = 137  # between one spot that is tried and the next: a spiral without spokes
_SPOTS: Final = 24


def call(world: World, user: int, enemy: Enemy, mark: Shape) -> int:
    """Spawn a summon near the mark, or else near the user. Returns its row, or NOBODY.

    Its health grows as its player's does, since the enemies of a long run grow too.
    """
    body, sheet = world.bodies.at[user], stat_sources.sheet_of(world, health.player_of(world, user))
    at = _free_spot(world, (mark.x, mark.y), enemy.radius)
    if not (at := at or _free_spot(world, (body.x, body.y), enemy.radius)):
        return NOBODY
    hp = scale(enemy.hp, sheet.value("max_hp"), max(1, base_of(world.catalog.stats["max_hp"])))
    spot, kind = Shape(*at, 0, mark.dx, mark.dy), world.catalog.creature_number[enemy.id]
    return spawns.spawn_in_field(world, user, spot, min(max(1, hp), MOST_HP), kind)


def act(world: World, index: int, enemy: Enemy) -> MoveInstance | None:
    """Advance a summon by one frame. Returns the attack whose start-up ends on it."""
    body = world.bodies.at[index]
    body.step_x = body.step_y = 0
    body.rest_frames = max(0, body.rest_frames - 1)
    if body.traits & (rows.OWN_TRAITS | rows.HELPLESS) != rows.ALIVE:
        break_off(world, index)
        return None
    if body.act != rows.WALKING and enemy.attack:
        return _continue_action(world, index, enemy.attack)
    target = NOBODY if body.traits & rows.AFRAID else targeting.target_of(world, index, SIGHT)
    if target == NOBODY:
        _follow(world, body)
    else:
        _fight(world, index, enemy, target)
    return None


def break_off(world: World, index: int) -> None:
    """Cancel the attack that a summon is winding up."""
    body = world.bodies.at[index]
    if body.act == rows.WINDING_UP:
        zones.cancel_telegraphs(world, index, body.act_tick)
    body.act = rows.WALKING


def _continue_action(world: World, index: int, attack: str) -> MoveInstance | None:
    body, move, tick = world.bodies.at[index], world.catalog.attacks[attack], world.state.tick
    if body.act == rows.WINDING_UP and tick - body.act_tick >= move.startup_frames:
        body.act, body.act_tick = rows.RECOVERING, tick
        return aggro.aim_attack(world, index, attack)
    if body.act != rows.WINDING_UP and tick - body.act_tick >= move.recovery_frames:
        body.act, body.act_tick = rows.WALKING, tick
    return None


def _fight(world: World, index: int, enemy: Enemy, target: int) -> None:
    body, other = world.bodies.at[index], world.bodies.at[target]
    distance = gap_between(other, body)
    is_touching = distance < body.radius + other.radius + TOUCH
    if is_touching and world.state.tick % contact.PULSE_FRAMES == 0:
        contact.hurt(world, index, target, enemy.contact)
    if enemy.attack and not body.rest_frames and distance - other.radius < enemy.reach:
        body.act, body.act_tick = rows.WINDING_UP, world.state.tick
        body.rest_frames = world.catalog.attacks[enemy.attack].cooldown_frames
        aggro.wind_up(world, index, enemy.attack)
    elif not is_touching and distance > enemy.distance * (enemy.gait == "keep_away"):
        walk_toward(world, body, other)


def _follow(world: World, body: Body) -> None:
    player = world.bodies.at[body.owner]
    distance = gap_between(player, body)
    if distance > LEASH and (at := _free_spot(world, (player.x, player.y), body.radius)):
        health.place(world, body, at)
    elif distance > FOLLOW_GAP:
        walk_toward(world, body, player)


def walk_toward(world: World, body: Body, goal: Body) -> None:
    """Straight at the goal, or else along the wall or the edge that is in the way."""
    if body.hitstun_frames or body.traits & rows.ROOTED:
        return
    body.face_x, body.face_y = direction(goal.x - body.x, goal.y - body.y)
    course, probe = degrees(body.face_x, body.face_y), body.radius + body.speed
    for turn in _DETOUR_DEGREES:
        x, y = BY_DEGREE[(course + turn) % 360]
        if spatial.is_walkable(world, body.x + scale(x, probe), body.y + scale(y, probe)):
            body.step_x, body.step_y = scale(x, body.speed), scale(y, body.speed)
            return


def _free_spot(world: World, around: Vector, radius: int) -> Vector | None:
    for number in range(_SPOTS):
        (dx, dy), distance = BY_DEGREE[number * _SPOT_DEGREES % 360], number * TILE // 8
        at = around[0] + scale(dx, distance), around[1] + scale(dy, distance)
        is_taken = (spatial.rows_in(world, Shape(*at, radius)) < FIRST_OF_CROWD).any()
        is_free = spatial.is_walkable(world, *at) and not is_taken
        if is_free and spatial.is_clear(world, around, at):
            return at
    return None
