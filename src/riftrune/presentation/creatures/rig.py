"""A figure: a skeleton of jointed parts, drawn in a pose. Its notation is in `notation.py`."""

import cmath
from collections.abc import Mapping
from math import radians, sin, tau
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.files.schema import Place
from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas, new_records
from riftrune.engine.render.colors import WHITE, Color
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.asset_reader import color_at
from riftrune.presentation.creatures import skeleton
from riftrune.presentation.creatures.notation import CHANNELS, FigureDef, Motion, motions_of
from riftrune.presentation.creatures.shapes import (
    MOST_QUADS,
    Material,
    Sketch,
    areas_of,
    materials_of,
)
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.strokes import noise

ATTACKS: Final = ("attack", "cast")
MOST_JOINTS: Final = 160
MOST_GROWTH: Final = 12  # of a part, by its copies and all motions together
MOST_REACH_RADII: Final = 12
MOST_AREA_RADII: Final = 400  # of all shapes at their largest, in squares of the radius

_COPY_LAG: Final = 0.09
_SIZES: Final = slice(record.SIZES, record.SIZES + 4)
_STROKES: Final = slice(record.RIM_WIDTH, record.GLOW_RADIUS + 1)
# Which of a record's four sizes are lengths, by kind.
_LENGTHS: Final = {record.ARC: (1, 1, 0, 0), record.STAR: (1, 1, 0, 0)}


class RigPose(NamedTuple):
    beat: float = 0.0  # of the idle loop, which repeats at 1
    stride: float = 0.0  # of the walk, likewise
    walking: float = 0.0
    attack: float = 0.0  # winds up from 0 to 1, where it strikes, and recovers until 2
    clip: str = "attack"
    death: float = 0.0
    states: Mapping[str, float] = MappingProxyType({})
    facing: float = tau / 4


class _Joint(NamedTuple):
    parent: int
    pivot: complex
    rest_shift: complex
    rest_turn: complex
    side: int
    lag: float
    depth: float
    opacity: float
    motions: list[Motion]


class Figure:
    """Seen from the top it faces up and is turned whole; from the front it stays upright."""

    def __init__(
        self, typed: FigureDef, place: Place, materials: dict[str, Material] | None = None
    ) -> None:
        """Raises PlacedError. `materials` replace those that follow from its colours."""
        self.is_upright = typed.view == "front"
        self.color = color_at(typed.color, place.at("color"))
        self.accent = color_at(typed.accent, place.at("accent")) if typed.accent else self.color
        self.radius, self.shoots, self.period = typed.radius, typed.shoots, typed.period
        self._parts, self._place = typed.parts, place.at("parts")
        self._joints = [_Joint(0, 0j, 0j, 1, 1, 0.0, 0.0, 1.0, motions_of(typed, place))]
        self._hung: dict[tuple[str, int], list[int]] = {}
        records, joints, hull = [], list[int](), []
        materials = materials or materials_of(self.color, self.accent)
        for name, part in self._parts.items():
            for side in (1,) if part.twin is None else (-1, 1):
                sketch = Sketch()
                sketch.draw(part.draw, materials, self._place.at(name, "draw"), side < 0)
                for joint in reversed(self._hang(name, side)):
                    records.append(sketch.canvas.rows())
                    joints += [joint] * len(sketch.canvas)
                    hull += [(point, reach, joint) for point, reach in sketch.hull]
                if max(len(joints), len(hull)) > MOST_QUADS:
                    raise self._place.error(f"have over {MOST_QUADS:,} strokes and facets")
        if not joints:
            raise self._place.error("draw nothing")
        self._records, self._joint_of = np.concatenate(records), np.array(joints, np.int64)
        kinds = self._records[:, record.KIND]
        are_lengths = np.array([_LENGTHS.get(kind, (1,) * 4) for kind in kinds], np.bool_)
        strokes = self._records[:, _STROKES] * (kinds != record.FACET)[:, None]
        self._lengths = np.hstack((self._records[:, _SIZES] * are_lengths, strokes))
        self._hull = [np.array(column) for column in zip(*hull, strict=True)]
        clips = {motion[0] for joint in self._joints for motion in joint.motions}
        self.states = sorted(clips - {"idle", "walk", "death", *ATTACKS})
        self.clips = clips
        self._tabulate()
        self._check_size()

    def paint(
        self,
        canvas: Canvas,
        at: Point,
        pose: RigPose,
        scale: float = 1.0,
        tint: Color = WHITE,
        flash: float = 0.0,
    ) -> None:
        """`tint` multiplies the colours, and `flash` adds white. Rage turns any figure red."""
        rage = pose.states.get("enraged", 0.0) * (0.6 + 0.15 * sin(2 * tau * pose.beat))
        shapes = self._records, self._joint_of, self._lengths, self._posed(pose, scale)
        place = float(at[0]), float(at[1]), float(scale**0.6 - 1)
        colors = float(rage), float(flash), np.array(tint, np.float64)
        out = new_records(len(self._records))
        canvas.append(out, skeleton.paint(*shapes, *place, *colors, out))

    def bounds(self, pose: RigPose) -> Rect:
        shifts, turns, opacities = _columns(self._posed(pose, 1.0))
        points, reach, joint = (column[opacities[self._hull[2]] > 0.02] for column in self._hull)
        points, reach = shifts[joint] + turns[joint] * points, reach * np.abs(turns)[joint]
        left, top = (points.real - reach).min(initial=0), (points.imag - reach).min(initial=0)
        right, bottom = (points.real + reach).max(initial=0), (points.imag + reach).max(initial=0)
        return Rect(*map(float, (left, top, right - left, bottom - top)))

    def _check_size(self) -> None:
        """A figure is scaled to its creature's radius, so its cost is relative to its own."""
        growths: list[float] = []
        for joint in self._joints:
            sizes = [m for m in joint.motions if CHANNELS[m.channel] == "size"]
            own = 1 + sum(max(abs(m.first), abs(m.second)) for m in sizes)
            growths.append(own * abs(joint.rest_turn) * (growths[joint.parent] if growths else 1))
        if max(growths) > MOST_GROWTH:
            raise self._place.error(f"can grow to over {MOST_GROWTH} times their size")
        left, top, width, height = self.bounds(RigPose(states=dict.fromkeys(self.states, 1.0)))
        area = areas_of(self._records) @ np.array(growths)[self._joint_of] ** 2
        advice = f"for a radius of {self.radius:g}; raise the radius, or draw smaller shapes"
        if max(-left, -top, left + width, top + height) > MOST_REACH_RADII * self.radius:
            raise self._place.error(f"reach too far {advice}")
        if area > MOST_AREA_RADII * self.radius**2:
            raise self._place.error(f"cover too much {advice}")

    def _hang(self, name: str, side: int) -> list[int]:
        """The joints of a part's copies on one side, made on first use after their parents."""
        part = self._parts[name]
        side = 1 if part.twin is None else side
        if (name, side) in self._hung:
            return self._hung[name, side]
        anchor = self._hang(part.on, side)[-1] if part.on else 0
        (x, y), (count, dx, dy, degrees, scale) = part.at, part.copies
        pivot, spokes = complex(x * side, y), part.around
        if len(self._joints) + spokes * count > MOST_JOINTS:
            raise self._place.error(f"are over {MOST_JOINTS}, with their twins and copies")
        looks = part.depth, 0.0 if part.hidden else 1.0, motions_of(part, self._place.at(name))
        first = len(self._joints)
        for spoke in range(spokes):
            turn = cmath.rect(1, tau * spoke / spokes)
            parent, shift = anchor, pivot * turn - pivot
            for copy in range(count):
                lag = (part.twin or 0) * (side < 0) + spoke * 0.38 + copy * _COPY_LAG
                self._joints.append(_Joint(parent, pivot, shift, turn, side, lag, *looks))
                parent, shift = len(self._joints) - 1, complex(dx * side, dy)
                turn = cmath.rect(scale, radians(degrees) * side)
        self._hung[name, side] = list(range(first, len(self._joints)))
        return self._hung[name, side]

    def _tabulate(self) -> None:
        """The joints and their motions, in the columns of `skeleton.py`."""
        named = ["", "idle", "walk", *sorted(self.clips - {"idle", "walk"})]
        self._clip_numbers = {name: number for number, name in enumerate(named) if name}
        joints, motions = [], []
        for parent, pivot, shift, turn, *rest, own in self._joints:
            for clip, channel, *values in own:
                is_spin = CHANNELS[channel] == "spin"
                kind = (skeleton.SPIN, 0) if is_spin else (self._clip_numbers[clip], channel)
                motions.append((*kind, *values))
            points = (part for point in (pivot, shift, turn) for part in (point.real, point.imag))
            joints.append((parent, *points, *rest, len(motions)))
        self._skeleton = np.array(joints, np.float64), np.array(motions, np.float64).reshape(-1, 5)

    def _posed(self, pose: RigPose, scale: float) -> Matrix:
        numbers = self._clip_numbers
        weights, posed = np.zeros(len(numbers) + 1), np.empty((len(self._joints), 5))
        for name, weight in pose.states.items():
            weights[numbers.get(name, skeleton.SPIN)] = weight  # whose weight is never read
        weights[skeleton.IDLE], weights[skeleton.WALK] = 1, pose.walking
        turn = 0.0 if self.is_upright else pose.facing + tau / 4
        joints, motions = self._skeleton
        phases = float(pose.attack), float(pose.beat), float(pose.stride)
        whole = float(turn), float(scale), float(pose.facing)
        skeleton.pose(joints, motions, weights, numbers.get(pose.clip, -1), *phases, *whole, posed)
        if pose.death:
            self._shatter(posed, pose.death, scale)
        return posed

    def _shatter(self, posed: Matrix, t: float, scale: float) -> None:
        """Every figure dies by falling apart: its parts spin away, shrink and fade."""
        shifts, turns, seen = _columns(posed)
        pivots = np.array([joint.pivot for joint in self._joints])
        chance = np.array([complex(noise(n * 3), noise(n * 7 + 1)) for n in range(len(pivots))])
        centres, flown = shifts + turns * pivots, 1 - (1 - t) ** 2
        centres += (centres * 0.6 + chance * self.radius * scale * 0.6) * flown
        turns *= np.exp(2j * chance.real * flown) * (1 - 0.55 * t)
        shifts[:] = centres - turns * pivots
        seen *= min(1.0, 2.2 - 2.2 * t)


def _columns(posed: Matrix) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Views of the joints' shifts and turns, as complex numbers, and of their opacities."""
    points = posed[:, : skeleton.SEEN].view(np.complex128)
    return points[:, 0], points[:, 1], posed[:, skeleton.SEEN]


def portrait(
    canvas: Canvas,
    x: float,
    y: float,
    size: float,
    figure: Figure,
    ticks: float = 0.0,
    brightness: float = 1.0,
) -> None:
    """It fits a square of the side `size` around (x, y), and idles as `ticks` grows."""
    pose = RigPose(states={"armour": 1.0}, facing=tau / 4 if figure.is_upright else -tau / 4)
    left, top, width, height = figure.bounds(pose)
    scale = size / max(width, height, 1)
    at = x - (left + width / 2) * scale, y - (top + height / 2) * scale
    tint = brightness, brightness, brightness, 1.0
    figure.paint(canvas, at, pose._replace(beat=ticks / figure.period), scale, tint)
