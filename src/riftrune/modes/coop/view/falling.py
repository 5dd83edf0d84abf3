"""How those of the crowd fall into a hole: they tumble, shrink, turn blue and fade."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.engine.render.sprites import Records
from riftrune.sim.rows import FOOTING, WALL
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World

FRAMES: Final = 96

_PROBES_PX: Final = np.arange(20, 150, 20)  # past the edge, to find the far side
_SINK_PX: Final = 10  # the picture looks a little from the south, so what sinks moves down
_COOLING_FRAMES: Final = 7
_NEAR_TINT, _DEEP_TINT = np.array((0.7, 1.35, 1.9)), np.array((0.1, 0.2, 0.85))
_TRAIL: Final = additive((0.3, 0.6, 1.0, 1.0))
_MOST_TRAILS: Final = 160
_NEAR_PX: Final = 80
_FAINTEST: Final = 0.3, 0.06  # for so many, who overlap:
_SWARM: Final = 20, 200


def tumble(canvas: Canvas, world: World, records: Records, fallen: Any, age: Any) -> None:
    """Move the sprites of these corpses, which are placed as they were at the edge."""
    t = np.clip(age / FRAMES, 0, 1)
    luck = (fallen["x"] * 0.618 + fallen["y"] * 0.382) % 1
    step = fallen["push_x"] + 1j * fallen["push_y"]
    # One that stood on the tile drops straight down.
    way = step / np.maximum(np.abs(step), PX / 2) * np.exp(1j * (luck * 7 % 1 - 0.5) * 0.7)
    start = (fallen["x"] + 1j * fallen["y"]) / PX
    probes = (start[:, None] + way[:, None] * _PROBES_PX) * PX
    is_open = _is_hole(world, probes.real.astype(np.intp), probes.imag.astype(np.intp))
    span = np.logical_and.accumulate(is_open, axis=1).sum(axis=1) * _PROBES_PX[0]
    reach = way * (6 + span * (0.35 + 0.25 * luck))  # so the streams meet in the middle

    def place(share: Any) -> Any:
        return start + reach * (1 - (1 - share) ** 2.5) + 1j * _SINK_PX * share**2

    at, size = place(t), 0.95 / (1 + 2.4 * t + 3 * t**2)
    records[:, sprites.X], records[:, sprites.Y] = at.real, at.imag
    records[:, sprites.SCALE_X] *= size * (0.7 + 0.3 * np.cos(age * (0.12 + 0.2 * luck)))
    records[:, sprites.SCALE_Y] *= size
    records[:, sprites.ANGLE] += np.where(luck * 13 % 1 < 0.5, -1, 1) * (5 + 7 * luck) * t**1.3
    cooled = np.clip(0.6 + age / _COOLING_FRAMES, 0, 1)
    cold = _DEEP_TINT + (_NEAR_TINT - _DEEP_TINT) * (1 - t[:, None]) ** 5
    records[:, sprites.LIGHT] = 1 + (cold - 1) * cooled[:, None]
    records[:, sprites.FLASH] = -cooled
    records[:, sprites.TINT] *= np.minimum(1, 2.2 * (1 - t))[:, None]

    few = (luck * len(luck) < _MOST_TRAILS).nonzero()[0]
    head, tail = at[few], place(np.maximum(0, t - 0.3))[few]
    glow = _TRAIL * (0.7 * (1 - t[few]) ** 3)[:, None]
    bulk.lines(canvas, head.real, head.imag, tail.real, tail.imag, glow, 2.4, 0, 0.4, CLEAR)


def _is_hole(world: World, x: Any, y: Any) -> Any:
    flags = world.tiles.array["flags"][
        np.clip(y // TILE * world.width + x // TILE, 0, len(world.tiles.array) - 1)
    ]
    return flags & (FOOTING | WALL) == 0


def over_holes(world: World, bodies: Any) -> Any:
    """The numbers of those who fly or leap over a hole."""
    return _is_hole(world, bodies["x"], bodies["y"]).nonzero()[0]


def thin_out(world: World, records: Records) -> None:
    """A swarm would hide a chasm and the falls, so it is faint there until it nears a fighter."""
    x, y, gap = records[:, sprites.X], records[:, sprites.Y], np.full(len(records), np.inf)
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        gap = np.minimum(gap, np.hypot(x - body.x / PX, y - body.y / PX))
    faintest = np.interp(len(records), _SWARM, _FAINTEST)
    records[:, sprites.TINT] *= np.clip(2 - gap / _NEAR_PX, faintest, 1)[:, None]
