"""Volleys: one attack made many times over, in a pattern."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import Aim, Volley
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.bosses.travel import aimed_at
from riftrune.sim import events, spatial
from riftrune.sim.combat import zones
from riftrune.sim.crowd import aggro
from riftrune.sim.geometry import BY_DEGREE, Vector, along, degrees
from riftrune.sim.rows import ALIVE, HIDDEN, NOBODY, Body
from riftrune.sim.units import TILE
from riftrune.sim.world import World


def fire(world: World, boss: BossState, volley: Volley, attack: str, frame: int) -> None:
    """Place the telegraphs that are due, `frame` frames after the first."""
    due = [n for n in range(volley.count) if n // volley.at_once * volley.every_frames == frame]
    if not due:
        return
    body, target = world.bodies.at[boss.body], _target(world, boss)
    world.emit(events.Released(NOBODY, attack))
    for number in due:
        at = _AIMS[volley.aim](world, body, target, volley, number)
        if volley.aim != "fan":
            at = spatial.room_of(world, body.x, body.y).clamp(at, TILE // 2)
        use = aimed_at(world, boss, attack, at)
        later = number * volley.turn_frames + volley.together * (volley.span_frames - frame)
        for effect in world.catalog.attacks[attack].effects:
            zones.telegraph(world, effect, use, effect.delay_frames + later)


def _target(world: World, boss: BossState) -> Body:
    """A random visible player, so that nobody is safe behind a friend, or else a decoy."""
    bodies = world.bodies.at
    nearest = aggro.target_of(world, boss.body)
    room = spatial.room_of(world, bodies[boss.body].x, bodies[boss.body].y)
    seen = [
        player
        for player in range(len(world.state.fighters))
        if bodies[player].traits & (ALIVE | HIDDEN) == ALIVE
        and room.holds(bodies[player].x, bodies[player].y)
    ]
    if nearest in seen:
        return bodies[world.state.rng.pick(seen)]
    return bodies[boss.body if nearest == NOBODY else nearest]


def _on_player(world: World, boss: Body, target: Body, volley: Volley, number: int) -> Vector:
    """Where the player will be, counting only walking speed and no hop or knockback."""
    most, lead = target.speed, volley.lead_frames
    x, y = (min(max(moved, -most), most) for moved in (target.moved_x, target.moved_y))
    return target.x + x * lead, target.y + y * lead


def _ring(world: World, boss: Body, target: Body, volley: Volley, number: int) -> Vector:
    """A ring around the player, with the last in the middle."""
    if number == volley.count - 1:
        return target.x, target.y
    start = degrees(boss.x - target.x, boss.y - target.y)
    return _beside(target, start + 360 * number // (volley.count - 1), volley.spread)


def _scatter(world: World, boss: Body, target: Body, volley: Volley, number: int) -> Vector:
    rng = world.state.rng
    return _beside(target, rng.between(0, 359), rng.between(volley.spread // 4, volley.spread))


def _fan(world: World, boss: Body, target: Body, volley: Volley, number: int) -> Vector:
    """Every other fan is turned by half a gap, so that no gap stays safe."""
    beat, place = divmod(number, volley.at_once)
    turn = volley.fan_degrees * (2 * (place - volley.at_once // 2) + beat % 2) // 2
    angle = degrees(target.x - boss.x, target.y - boss.y) + turn
    return _beside(boss, angle, volley.spread or TILE)


def _beside(body: Body, angle: int, distance: int) -> Vector:
    return along((body.x, body.y), BY_DEGREE[angle % 360], distance)


_AIMS: Final[dict[Aim, Callable[[World, Body, Body, Volley, int], Vector]]] = {
    "player": _on_player,
    "ring": _ring,
    "scatter": _scatter,
    "fan": _fan,
}
