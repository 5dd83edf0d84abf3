"""Loads the figures of enemies and bosses as skeletons of jointed parts, and draws them posed.

A figure is a table of `data/*.toml`, and each table in it is a part, painted in order. A part has
its shapes in `draw`, turns about the point `at`, and hangs `on` another part. `twin` mirrors it,
with the twin's loops lagging by that share. `copies = [n, dx, dy, degrees, scale]` repeats it, each
copy hanging on the last, as in a tail, and `around = n` repeats it in a circle. `depth` shifts it
towards where the figure faces, and a `hidden` part shows only when a motion fades it in. A
figure that is `like` another has all that it does not name itself from that one. A `structure`
never walks, and a figure that is `worn` belongs to a hero.

Motions are lists of `CHANNEL numbers`, on the channels turn, x, y, size and fade:

    idle, walk      a wave: its height and its phase. `spin` turns steadily instead.
    attack, cast    the value when wound up, and when striking
    anything else   a state, such as `shell`: a held value, and a wave's height and phase
"""

import cmath
import tomllib
from collections.abc import Mapping
from functools import cache
from math import cos, radians, sin, tau
from pathlib import Path
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riftrune.engine.render import instances as record
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, from_hex
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.creatures.shapes import Sketch, materials_of
from riftrune.presentation.strokes import noise

UNKNOWN: Final = "unknown"
ATTACKS: Final = ("attack", "cast")

_CHANNELS: Final = ("turn", "x", "y", "size", "fade", "spin")
_NO_MOTIONS: Final = ("view", "color", "accent", "draw", "on", "like")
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
    motions: list[tuple[str, int, float, float, float]]


class Figure:
    """Seen from the top it faces up and is turned whole; from the front it stays upright."""

    def __init__(self, table: dict[str, Any]) -> None:
        self.is_upright: bool = table["view"] == "front"
        self.color, self.accent = from_hex(table["color"]), from_hex(table["accent"])
        self.radius: float = table["radius"]  # of the body that it was drawn for
        self.shoots: bool = table.get("shoots", False)
        self.is_structure: bool = table.get("structure", False)
        self.period: float = table.get("period", 60)  # ticks of the idle loop
        self._parts = {name: part for name, part in table.items() if isinstance(part, dict)}
        self._joints = [_Joint(0, 0j, 0j, 1, 1, 0.0, 0.0, 1.0, _motions(table))]
        self._hung: dict[tuple[str, int], list[int]] = {}
        records, joints, hull = [], [], []
        materials = materials_of(self.color, self.accent)
        for name, part in self._parts.items():
            for side in (-1, 1) if "twin" in part else (1,):
                sketch = Sketch()
                for line in part["draw"].strip().splitlines():
                    sketch.draw(line, materials, side < 0)
                for joint in reversed(self._hang(name, side)):
                    records.append(sketch.canvas.rows())
                    joints += [joint] * len(sketch.canvas)
                    hull += [(point, reach, joint) for point, reach in sketch.hull]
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

    def _hang(self, name: str, side: int) -> list[int]:
        """The joints of a part's copies on one side, made on first use after their parents."""
        part = self._parts[name]
        side = side if "twin" in part else 1
        if (name, side) in self._hung:
            return self._hung[name, side]
        anchor = self._hang(part["on"], side)[-1] if "on" in part else 0
        x, y = part.get("at", (0, 0))
        count, dx, dy, degrees, scale = part.get("copies", (1, 0, 0, 0, 1))
        pivot, spokes = complex(x * side, y), part.get("around", 1)
        looks = part.get("depth", 0), 0.0 if part.get("hidden") else 1.0, _motions(part)
        first = len(self._joints)
        for spoke in range(spokes):
            turn = cmath.rect(1, tau * spoke / spokes)
            parent, shift = anchor, pivot * turn - pivot
            for copy in range(count):
                lag = part.get("twin", 0) * (side < 0) + spoke * 0.38 + copy * _COPY_LAG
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


def _motions(table: dict[str, Any]) -> list[tuple[str, int, float, float, float]]:
    motions = []
    for clip, text in table.items():
        if isinstance(text, str) and clip not in _NO_MOTIONS:
            for channel, *numbers in map(str.split, text.split(",")):
                first, second, third = (*map(float, numbers), 0.0, 0.0)[:3]
                motions.append((clip, _CHANNELS.index(channel), first, second, third))
    return motions


def _channels(joint: _Joint, pose: RigPose) -> list[float]:
    values = [0.0] * len(_CHANNELS)
    for clip, channel, first, second, third in joint.motions:
        if _CHANNELS[channel] == "spin":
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


@cache
def _tables() -> dict[str, dict[str, Any]]:
    files = sorted((Path(__file__).parent / "data").glob("*.toml"))
    tables = {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}
    return {name: tables.get(table.get("like"), {}) | table for name, table in tables.items()}


def name_kind(creature: str) -> str:
    """The section of the texts that has this creature's name."""
    table = _tables().get(creature, {})
    return next((kind for kind in ("boss", "structure") if table.get(kind)), "enemy")


def creature_ids() -> list[str]:
    return [name for name, table in _tables().items() if name != UNKNOWN and "worn" not in table]


@cache
def figure_of(creature: str) -> Figure:
    """A creature without a figure of its own gets a plain one."""
    return Figure(_tables()[creature]) if creature in _tables() else figure_of(UNKNOWN)


def portrait(
    canvas: Canvas,
    x: float,
    y: float,
    size: float,
    creature: str,
    ticks: float = 0.0,
    brightness: float = 1.0,
) -> None:
    """It fits a square of the side `size` around (x, y), and idles as `ticks` grows."""
    figure = figure_of(creature)
    pose = RigPose(states={"armour": 1.0}, facing=tau / 4 if figure.is_upright else -tau / 4)
    left, top, width, height = figure.bounds(pose)
    scale = size / max(width, height)
    at = x - (left + width / 2) * scale, y - (top + height / 2) * scale
    tint = brightness, brightness, brightness, 1.0
    figure.paint(canvas, at, pose._replace(beat=ticks / figure.period), scale, tint)
