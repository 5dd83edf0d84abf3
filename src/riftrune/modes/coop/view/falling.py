"""How those of the crowd fall into a hole: they tumble, shrink and fade into its depth."""

from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.sprites import Records
from riftrune.sim.rows import FOOTING, WALL
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World

FRAMES: Final = 96

_REACH_PX: Final = 16, 76  # past the edge
_SINK_PX: Final = 13  # the picture looks a little from the south, so what sinks moves down
_DEPTH_TINT: Final = np.array((1.5, 0.6, 0.35))
_MOST_TRAILS: Final = 160
_NEAR_PX: Final = 80
_FAINTEST: Final = 0.2


def tumble(canvas: Canvas, records: Records, fallen: Any, age: Any, light: Any) -> None:
    """Move the sprites of these corpses, which are placed as they were at the edge."""
    t = np.clip(age / FRAMES, 0, 1)
    luck = (fallen["x"] * 0.618 + fallen["y"] * 0.382) % 1
    step = fallen["push_x"] + 1j * fallen["push_y"]
    # One that stood on the tile drops straight down.
    way = step / np.maximum(np.abs(step), PX / 2) * np.exp(1j * (luck * 7 % 1 - 0.5) * 0.7)
    start = (fallen["x"] + 1j * fallen["y"]) / PX
    reach = way * (_REACH_PX[0] + luck * (_REACH_PX[1] - _REACH_PX[0]))

    def place(share: Any) -> Any:
        return start + reach * (1 - (1 - share) ** 2.5) + 1j * _SINK_PX * share**2

    at, size = place(t), (1 + 0.6 * t) / (1 + 7 * t**2)
    records[:, sprites.X], records[:, sprites.Y] = at.real, at.imag
    records[:, sprites.SCALE_X] *= size * (0.7 + 0.3 * np.cos(age * (0.12 + 0.2 * luck)))
    records[:, sprites.SCALE_Y] *= size
    records[:, sprites.ANGLE] += np.where(luck * 13 % 1 < 0.5, -1, 1) * (5 + 7 * luck) * t**1.3
    records[:, sprites.LIGHT] = 1.25 + (_DEPTH_TINT - 1.25) * t[:, None]
    records[:, sprites.TINT] *= np.minimum(1, 2.2 * (1 - t))[:, None]

    few = (luck * len(luck) < _MOST_TRAILS).nonzero()[0]
    head, tail = at[few], place(np.maximum(0, t - 0.3))[few]
    glow = light[few] * (0.8 * np.sin(np.pi * t[few]))[:, None]
    bulk.lines(canvas, head.real, head.imag, tail.real, tail.imag, glow, 2.4, 0, 0.4, CLEAR)


def thin_over_holes(world: World, records: Records, bodies: Any) -> None:
    """A swarm would hide a chasm and the falls, so it is faint there until it nears a fighter."""
    flags = world.tiles.array["flags"].take(
        bodies["y"] // TILE * world.width + bodies["x"] // TILE, mode="clip"
    )
    over = (flags & (FOOTING | WALL) == 0).nonzero()[0]
    x, y, gap = records[over, sprites.X], records[over, sprites.Y], np.full(len(over), np.inf)
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        gap = np.minimum(gap, np.hypot(x - body.x / PX, y - body.y / PX))
    records[over, sprites.TINT] *= np.clip(2 - gap / _NEAR_PX, _FAINTEST, 1)[:, None]
