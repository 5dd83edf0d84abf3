"""Estimates what a spell with its boons does to each part of the floor around its caster.

The floor in view is cut into cells, by sector and ring. Sector 0 lies along the aim.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from math import isqrt
from typing import Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from riftrune.modes.coop.bots.dangers import lengths
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, FollowUp
from riftrune.sim.combat import hits, stat_sources
from riftrune.sim.definitions.moves import Effect, Move, Spell
from riftrune.sim.effects import placement
from riftrune.sim.effects.attacks import Area, Projectile
from riftrune.sim.effects.barrages import Barrage
from riftrune.sim.effects.drifting import Rotor
from riftrune.sim.effects.rifts import Tear, Undertow
from riftrune.sim.effects.travelling import Sweep
from riftrune.sim.geometry import BY_DEGREE, Shape, degrees, length
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import new_ints
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

SECTORS: Final = 16
RINGS: Final = VIEW // TILE
CELLS: Final = SECTORS * RINGS
SAMPLES: Final = 8  # points of one cell; a share of a cell is counted in these
USUAL_LOCK: Final = 4 * TILE  # the distance of the target in a crowd
MOST_PULSES: Final = 4  # that one enemy stays for
STRONG_PUSH: Final = 2 * TILE
BOSS_RADIUS: Final = TILE
_STEP: Final = TILE // 2
_STEPS: Final = VIEW // _STEP + 1


class Coverage(NamedTuple):
    damage: Any  # by cell, to one enemy there
    opens: Any  # by cell, the share of its floor that breaks
    pushes: Any  # by cell, the share from which enemies are thrown outward
    on_boss: Any  # by ring, the damage to a large target along the aim


class _Part(NamedTuple):
    """One effect, as if cast from the origin along the x axis."""

    effect: Effect
    shape: Shape
    damage: int
    boss_damage: int


def cells_of(x: Any, y: Any) -> Any:
    """The cells of arrays of offsets from the bot, with sector 0 along the x axis."""
    columns, rows = (
        np.minimum(np.maximum(part // _STEP + _STEPS, 0), 2 * _STEPS - 1) for part in (x, y)
    )
    return _cell_table()[rows, columns]


def sector_of(x: int, y: int) -> int:
    return (degrees(x, y) * SECTORS + 180) // 360 % SECTORS


def coverage_of(world: World, player: int, spell: Spell, boons: Mapping[str, int]) -> Coverage:
    found = Coverage(new_ints(CELLS), new_ints(CELLS), new_ints(CELLS), new_ints(RINGS))
    x, y = _sample_points()
    rings = np.arange(RINGS) * TILE + TILE // 2
    for effect, shape, damage, boss_damage in _parts(world, player, spell, boons):
        shares = _holds(shape, x, y).sum(1)
        found.damage[:] += shares * damage // SAMPLES
        if opens_floor(effect):
            np.maximum(found.opens, shares, out=found.opens)
        elif effect.hit_def and effect.hit_def.push >= STRONG_PUSH:
            np.maximum(found.pushes, shares, out=found.pushes)
        wide = replace(shape, radius=shape.radius + BOSS_RADIUS)
        found.on_boss[:] += _holds(wide, rings, 0) * boss_damage
    return found


def opens_floor(effect: Effect) -> bool:
    return isinstance(effect, Tear | Undertow) or (isinstance(effect, Area) and effect.breaks_tiles)


def _parts(world: World, player: int, spell: Spell, boons: Mapping[str, int]) -> Iterator[_Part]:
    own = list(_parts_of(world, player, spell))
    yield from own
    landing = own[0].shape.x if own else USUAL_LOCK * hasattr(spell.effects[0], "range")
    for name, rank in boons.items():
        boon = world.catalog[BOONS][name]
        for follow_up in boon.follow_ups if boon.spell == spell.id else ():
            if follow_up.ability and rank >= follow_up.from_rank:
                for part in _parts_of(world, player, world.catalog.abilities[follow_up.ability]):
                    yield _placed(part, follow_up, rank, landing)


def _placed(part: _Part, follow_up: FollowUp, rank: int, landing: int) -> _Part:
    """A follow-up's copies lie along the aim, or else count as one patch of their joint area."""
    shape, times = part.shape, follow_up.amount("times", rank)
    start = {"cast": 0, "hit": USUAL_LOCK, "kill": USUAL_LOCK}.get(follow_up.on, landing)
    start = follow_up.offset + start * (follow_up.at != "user")
    if follow_up.step:
        shape, times = replace(shape, length=shape.length + follow_up.step * (times - 1)), 1
    copies = follow_up.amount("count", rank) * times * isqrt(follow_up.amount("most", rank))
    if copies > 1:
        area = shape.radius * (shape.radius + shape.length * 2 // 3)
        shape = Shape(0, 0, isqrt(area * copies))
    boss_damage = part.boss_damage * isqrt(copies)
    return part._replace(shape=replace(shape, x=shape.x + start), boss_damage=boss_damage)


def _parts_of(world: World, player: int, move: Move) -> Iterator[_Part]:
    use = MoveInstance(player, world.catalog.move_number[move.id], 0, 0, ONE, 0, 0, USUAL_LOCK)
    for effect in move.effects:
        if hit := effect.hit_def:
            damage = hits.damage_of(world, use, hit) * _hits_on_one(effect)
            boss_damage = damage * getattr(move, "boss_factor", ONE) // ONE
            if isinstance(effect, Barrage) and effect.pattern in ("enemies", "strongest"):
                boss_damage *= isqrt(effect.count)
            yield _Part(effect, _shape_of(world, use, effect), damage, boss_damage)


def _hits_on_one(effect: Effect) -> int:
    pulses = getattr(effect, "frames", 0) // getattr(effect, "pulse_frames", 1 << 30)
    return max(1, min(MOST_PULSES, pulses // 2))


def _shape_of(world: World, use: MoveInstance, effect: Effect) -> Shape:
    """The effects' keys have the same names, so a new kind needs no code here."""

    def size(key: str) -> int:
        value = getattr(effect, key, 0)
        return value and placement.radius_of(world, use, value)

    radius, span = size("radius") + size("splash") + size("width") // 2, size("length")
    cone = getattr(effect, "cone_degrees", 360)
    if isinstance(effect, Projectile):
        is_spell = world.catalog.moves[use.move].kind == "spell"
        splash = stat_sources.sheet_of(world, use.body).value("spell_splash") * is_spell
        return Shape(0, 0, radius * effect.count + splash // 2, length=size("range"))
    start = min(getattr(effect, "range", 0), USUAL_LOCK) or getattr(effect, "offset", 0)
    if isinstance(effect, Area) and not span:
        start = effect.landing_distance(world, start, radius)
    elif isinstance(effect, Sweep | Rotor):
        radius, span = radius + span + size("gap"), 0
    elif isinstance(effect, Barrage):
        radius = min(radius + size("reach"), radius * isqrt(effect.count))
    elif hasattr(effect, "frames"):
        radius, span = radius + size("reach"), span + getattr(effect, "speed", 0) * effect.frames
    return Shape(start, 0, radius, length=span, cone_degrees=180 if size("length") else cone)


def _holds(shape: Shape, x: Any, y: Any) -> Any:
    x = x - shape.x
    is_near = lengths(x - np.minimum(np.maximum(x, 0), shape.length), y) <= shape.radius
    if shape.cone_degrees == 360:
        return is_near
    return is_near & (x * ONE >= BY_DEGREE[shape.cone_degrees // 2][0] * lengths(x, y))


@cache
def _cell_table() -> Any:
    offsets = [step * _STEP + _STEP // 2 for step in range(-_STEPS, _STEPS)]
    return np.array(
        [
            [sector_of(x, y) * RINGS + min(RINGS - 1, length(x, y) // TILE) for x in offsets]
            for y in offsets
        ]
    )


@cache
def _sample_points() -> tuple[Any, Any]:
    """The x and y of each cell's samples: four directions, each at two distances."""
    angles = [(45 * (2 * step - 3) // SECTORS) % 360 for step in range(4 * SECTORS)]
    ways = np.array([BY_DEGREE[angle] for angle in angles]).reshape(SECTORS, 1, 4, 1, 2)
    distances = (np.arange(2 * RINGS) * _STEP + _STEP // 2).reshape(1, RINGS, 1, 2, 1)
    points = (ways * distances // ONE).reshape(CELLS, SAMPLES, 2)
    return points[:, :, 0], points[:, :, 1]
