"""A figure: a skeleton of jointed parts, drawn in a pose. Its notation is in `notation.py`."""

import cmath
from collections.abc import Mapping
from math import cos, radians, sin, tau
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.files.schema import Place
from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.asset_reader import color_at
from riftrune.presentation.creatures.notation import CHANNELS, FigureDef, Motion, motions_of
from riftrune.presentation.creatures.shapes import (
    MOST_QUADS,
    Material,
    Sketch,
    areas_of,
    materials_of,
)
from riftrune.presentation.strokes import noise

ATTACKS: Final = ("attack", "cast")
MOST_JOINTS: Final = 160
MOST_GROWTH: Final = 12  # of a part, by its copies and all motions together
MOST_REACH_RADII: Final = 12
MOST_AREA_RADII: Final = 400  # of all shapes at their largest, in squares of the radius

_RAGE: Final = np.array((1.45, 0.12, 0.2), np.float32)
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
        self._records, self._joint_of = np.concatenate(records), np.array(joints)
        self._places = self._records[:, record.X] + 1j * self._records[:, record.Y]
        kinds = self._records[:, record.KIND]
        are_lengths = np.array([_LENGTHS.get(kind, (1,) * 4) for kind in kinds], np.bool_)
        self._lengths = self._records[:, _SIZES] * are_lengths
        self._strokes = self._records[:, _STROKES] * (kinds != record.FACET)[:, None]
        self._hull = [np.array(column) for column in zip(*hull, strict=True)]
        clips = {motion[0] for joint in self._joints for motion in joint.motions}
        self.states = sorted(clips - {"idle", "walk", "death", *ATTACKS})
        self.clips = clips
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
        shifts, turns, opacities = self._posed(pose, scale)
        rows, joint = self._records.copy(), self._joint_of
        turn, opacity = turns[joint], opacities[joint]
        rows.view(np.complex64)[:, 0] = (shifts + complex(*at))[joint] + turn * self._places
        rows[:, record.ANGLE] += np.angle(turns)[joint]
        rows[:, _SIZES] += self._lengths * (np.abs(turn) - 1)[:, None]
        rows[:, _STROKES] += self._strokes * (scale**0.6 - 1)
        colors = rows[:, record.FILL.start : record.RIM.stop].reshape(-1, 2, 4)
        if rage:
            peaks = colors[..., :3].max(axis=2, keepdims=True)
            colors[..., :3] += (peaks * _RAGE - colors[..., :3]) * rage
        if flash:
            colors[..., :3] += colors[..., 3:] * flash
        if tint != WHITE or opacities.min() < 1:
            colors *= (opacity[:, None] * tint)[:, None]
        canvas.data += rows.compress(opacity > 0.02, axis=0).data

    def bounds(self, pose: RigPose) -> Rect:
        shifts, turns, opacities = self._posed(pose, 1.0)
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

    def _posed(self, pose: RigPose, scale: float) -> tuple[NDArray[Any], ...]:
        """For each joint: where its origin goes, its turn and scale as one number, its opacity."""
        whole = scale if self.is_upright else cmath.rect(scale, pose.facing + tau / 4)
        ahead = complex(cos(pose.facing), 0.3 * (sin(pose.facing) - 1))
        posed: list[tuple[complex, complex, float]] = []
        for joint in self._joints:
            degrees, x, y, size, opacity, _ = _channels(joint, pose)
            turn = joint.rest_turn * cmath.rect(max(1 + size, 0.01), radians(degrees) * joint.side)
            shift = joint.rest_shift + joint.rest_turn * complex(x * joint.side, y)
            shift += joint.pivot * (1 - turn) + joint.depth * ahead
            above = posed[joint.parent] if posed else (0j, whole, 1.0)
            opacity = min(max(joint.opacity + opacity, 0.0), 1.0)
            posed.append((above[0] + above[1] * shift, above[1] * turn, above[2] * opacity))
        shifts, turns, opacities = map(np.array, zip(*posed, strict=True))
        if pose.death:
            return self._shattered(shifts, turns, opacities, pose.death, scale)
        return shifts, turns, opacities

    def _shattered(
        self, shifts: NDArray[Any], turns: NDArray[Any], seen: NDArray[Any], t: float, scale: float
    ) -> tuple[NDArray[Any], ...]:
        """Every figure dies by falling apart: its parts spin away, shrink and fade."""
        pivots = np.array([joint.pivot for joint in self._joints])
        chance = np.array([complex(noise(n * 3), noise(n * 7 + 1)) for n in range(len(pivots))])
        centres, flown = shifts + turns * pivots, 1 - (1 - t) ** 2
        centres += (centres * 0.6 + chance * self.radius * scale * 0.6) * flown
        turns = turns * np.exp(2j * chance.real * flown) * (1 - 0.55 * t)
        return centres - turns * pivots, turns, seen * min(1.0, 2.2 - 2.2 * t)


def _channels(joint: _Joint, pose: RigPose) -> list[float]:
    values = [0.0] * len(CHANNELS)
    for clip, channel, first, second, third in joint.motions:
        if CHANNELS[channel] == "spin":
            values[0] += first * pose.beat
        elif clip == "idle":
            values[channel] += first * sin(tau * (pose.beat + second - joint.lag))
        elif clip == "walk":
            values[channel] += first * sin(tau * (pose.stride + second - joint.lag)) * pose.walking
        elif clip == pose.clip:
            values[channel] += _strike(pose.attack, first, second)
        elif weight := pose.states.get(clip):
            values[channel] += weight * (
                first + second * sin(tau * (pose.beat + third - joint.lag))
            )
    return values


def _strike(t: float, wound: float, struck: float) -> float:
    if t < 0.85:
        return wound * (1 - (1 - t / 0.85) ** 2)
    if t < 1:
        return wound + (struck - wound) * (t - 0.85) / 0.15
    return struck * min(1.0, max(0.0, (2 - t) / 0.65))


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
