"""The target lock, and where a move is aimed."""

from collections.abc import Iterator
from typing import Final

from riftrune.sim import buttons, events, geometry, spatial
from riftrune.sim.geometry import Vector, degrees, direction, dot, gap_between, length
from riftrune.sim.motions.gestures import Tap
from riftrune.sim.rows import BLIND, FIRST_OF_CROWD, NOBODY, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LOCK_RANGE: Final = 48 * TILE
MOST_CANDIDATES: Final = 12
SWITCH_FRAMES: Final = 12  # an even number
_STICK_COSINE: Final = geometry.BY_DEGREE[15][0]


def advance(world: World, fighter: Fighter, body: Body) -> None:
    if fighter.switch_cooldown:
        fighter.switch_cooldown -= 1
    if fighter.target != NOBODY and (
        body.traits & BLIND or spatial.is_concealed(world, body, world.bodies.at[fighter.target])
    ):
        fighter.target = NOBODY

    if (tick := world.state.tick) % 2:
        return
    bits = fighter.input_state.bits
    if bits & buttons.AIMING:
        if tick % 4 == 0:
            _follow_stick(world, fighter, body, geometry.BY_AIM_STEP[buttons.aim_step(bits)])
    elif bits & buttons.AUTO_LOCK:
        # In a crowd, targets die too fast to wait for the next.
        is_hurried = world.has_crowd and fighter.target == NOBODY
        if is_hurried or tick % SWITCH_FRAMES == 0:
            _lock_automatically(world, fighter, body)


def tap(world: World, fighter: Fighter, body: Body, kind: Tap) -> None:
    is_switch = kind is not Tap.NEAREST
    if is_switch and fighter.switch_cooldown:
        return
    others = _candidates(world, body)
    if (chosen := next(others, NOBODY)) == NOBODY:
        return
    if is_switch and fighter.target != NOBODY and (farther := list(others)):
        turn = 1 if kind is Tap.CLOCKWISE else -1
        current = _bearing(world, body, fighter.target)
        candidates = [other for other in (chosen, *farther) if other != fighter.target]
        chosen = min(
            candidates, key=lambda one: turn * (_bearing(world, body, one) - current) % 360
        )
    fighter.switch_cooldown, fighter.target_chosen = SWITCH_FRAMES, True
    lock(world, fighter, chosen)


def lock(world: World, fighter: Fighter, target: int) -> None:
    if target != fighter.target:
        if target < FIRST_OF_CROWD or fighter.target_chosen:
            world.emit(events.Locked(fighter.index, target, fighter.target))
        fighter.target = target


def aim(
    world: World, fighter: Fighter, body: Body, facing: Vector, follows_lock: bool = True
) -> tuple[Vector, int]:
    """The direction and distance of the locked target, else the aim stick, else `facing`."""
    if body.traits & BLIND:
        return facing, 0
    if follows_lock and fighter.target != NOBODY:
        target = world.bodies.at[fighter.target]
        if spatial.can_see(world, body, target):
            x, y = target.x - body.x, target.y - body.y
            return direction(x, y, facing), length(x, y)
    if fighter.input_state.bits & buttons.AIMING:
        return geometry.BY_AIM_STEP[buttons.aim_step(fighter.input_state.bits)], 0
    return facing, 0


def target_of(world: World, index: int, reach: int = LOCK_RANGE) -> int:
    """For a fighter or a summon: the player's lock, or else the nearest enemy in sight, or NOBODY.

    A hit on a portal calls its defenders, so a summon attacks one only if its player chose that.
    """
    body = world.bodies.at[index]
    fighter = world.state.fighters[body.owner]
    if index == fighter.index and fighter.target != NOBODY:
        return fighter.target
    near, bodies = _in_range(world, body, MOST_CANDIDATES, reach), world.bodies.at
    is_chosen = fighter.target_chosen and fighter.target in near
    if is_chosen and spatial.can_see(world, body, bodies[fighter.target]):
        return fighter.target
    for other in near:
        if not _is_structure(world, other) and spatial.can_see(world, body, bodies[other]):
            return other
    return NOBODY


def _is_structure(world: World, index: int) -> bool:
    kind = world.bodies.at[index].kind
    return kind != NOBODY and world.catalog.creatures[kind].is_structure


def _follow_stick(world: World, fighter: Fighter, body: Body, stick: Vector) -> None:
    """The stick picks whoever it points at. Pointing at nobody undoes all but a tapped lock."""
    for other in _in_range(world, body, MOST_CANDIDATES, LOCK_RANGE):
        target = world.bodies.at[other]
        is_ahead = dot(stick, direction(target.x - body.x, target.y - body.y)) >= _STICK_COSINE
        if is_ahead and spatial.can_see(world, body, target):
            fighter.target_chosen &= other == fighter.target
            lock(world, fighter, other)
            return
    if not fighter.target_chosen:
        fighter.target = NOBODY


def _lock_automatically(world: World, fighter: Fighter, body: Body) -> None:
    """Lock the nearest, unless the player chose a target or the present one is nearly as close."""
    has_target = fighter.target != NOBODY
    if has_target and (fighter.target_chosen or is_decoy(world, fighter.target)):
        return
    nearest = next(_candidates(world, body, 3 if world.has_crowd else MOST_CANDIDATES), NOBODY)
    if nearest in (NOBODY, fighter.target):
        return
    near, locked = world.bodies.at[nearest], world.bodies.at[fighter.target]
    if not has_target or 2 * gap_between(body, near) < gap_between(body, locked):
        fighter.target_chosen = False
        lock(world, fighter, nearest)


def is_decoy(world: World, index: int) -> bool:
    body = world.bodies.at[index]
    if body.owner != NOBODY:
        return body.owner != index and body.kind == NOBODY
    return index < FIRST_OF_CROWD and any(zone.body == index for zone in world.state.zones)


def _candidates(world: World, body: Body, most: int = MOST_CANDIDATES) -> Iterator[int]:
    """The enemies that could be locked, nearest first."""
    for other in _in_range(world, body, most, LOCK_RANGE):
        if spatial.can_see(world, body, world.bodies.at[other]):
            yield other


def _in_range(world: World, body: Body, most: int, reach: int) -> list[int]:
    if body.traits & BLIND:
        return []
    return spatial.nearest_enemies(world, (body.x, body.y), reach, body.team, most)


def _bearing(world: World, body: Body, other: int) -> int:
    target = world.bodies.at[other]
    return degrees(target.x - body.x, target.y - body.y)
