"""Draws the holes of Survival's floor, from the tiles alone, and the count of those who fall."""

from collections.abc import Sequence
from math import exp
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, Color, additive, fade, mix
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view.ground.renderer import scatter
from riftrune.modes.survival.rules.falls import STREAK_PAUSE_FRAMES, STREAK_STEPS
from riftrune.modes.survival.rules.floor_state import StreakReached
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.floor.tiles import EDGES
from riftrune.presentation.palette import COMBO_ACTIVE, RIFT_ORANGE, RUNE_BLUE
from riftrune.presentation.strokes import TILE_PX, pale
from riftrune.sim import events
from riftrune.sim.rows import CRUMBLING, FOOTING, WALL
from riftrune.sim.units import PX
from riftrune.sim.world import World

CLOSING_FRAMES: Final = 100  # for which a hole shows that it will grow back
LEAST_SHOWN: Final = 10  # of a streak

_DEPTH: Final = additive((0.7, 0.12, 0.05, 1.0))
_MOST_GLOWS: Final = 150
_HIDING_CROWD: Final = 120
_LINGER_FRAMES: Final = 50
_CLEAR_OF_FIGHTERS_PX: Final = 130
_NEIGHBOURS: Final = (-1, 0), (0, 1), (1, 0), (0, -1)  # in the order of EDGES


def paint(
    beneath: Canvas, above: Canvas, world: World, areas: Sequence[Rect], tick: float, heat: float
) -> None:
    """`heat`, from 0 to 1, is how many are falling. Edges are also drawn `above` a crowd."""
    if not world.state.next_tile_due:
        return
    grid, room = world.tiles.array.reshape(-1, world.width), world.state.floors[0]
    is_timed = np.zeros(grid.shape, np.bool_)
    for x, y, width, height in areas:
        left, top = max(room.left, int(x // TILE_PX)), max(room.top, int(y // TILE_PX))
        right = min(room.left + room.width, max(0, int((x + width) // TILE_PX) + 1))
        bottom = min(room.top + room.height, max(0, int((y + height) // TILE_PX) + 1))
        is_timed[top:bottom, left:right] = grid["ground_due"][top:bottom, left:right] != 0
    if not len(tiles := np.flatnonzero(is_timed)):
        return
    flags = world.tiles.array["flags"][tiles]
    frames_left = world.tiles.array["ground_due"][tiles] - tick
    is_hole, is_cracked = flags & (FOOTING | WALL) == 0, flags & CRUMBLING != 0
    is_fresh = flags & (FOOTING | WALL | CRUMBLING) == FOOTING
    over = min(1.0, world.state.crowd_count / _HIDING_CROWD)
    _paint_depth(beneath, world, tiles[is_hole], frames_left[is_hole], tick, heat)
    x, y = _centres(world, tiles[is_fresh])
    seams = additive(RUNE_BLUE, 0.3) * np.clip(frames_left[is_fresh] / 90, 0, 1)[:, None]
    bulk.boxes(beneath, x, y, 27, 27, seams * 0.15, seams, 1, corner=3)
    lips = _edges(world, tiles[is_hole], FOOTING | WALL, 0)
    rim = additive(pale(RIFT_ORANGE, 0.15 + 0.3 * heat), 0.55 + 0.4 * heat)
    _stroke(beneath, lips, rim, 2, 5)
    if over:
        _stroke(above, lips, fade(BLACK, over), 5)
        _stroke(above, lips, fade(pale(RIFT_ORANGE, 0.15 + 0.3 * heat), over), 2.2)
        cracks = _edges(world, tiles[is_cracked], CRUMBLING, CRUMBLING)
        _stroke(above, cracks, fade(BLACK, over), 5)
        _stroke(above, cracks, fade(pale(RIFT_ORANGE, 0.3), over), 2, 3)


def _stroke(canvas: Canvas, edges: Any, color: Color, width: float, glow: float = 0.0) -> None:
    bulk.lines(canvas, edges[0], edges[1], edges[2], edges[3], color, width, glow)


def _centres(world: World, tiles: Any) -> tuple[Any, Any]:
    row, column = np.divmod(tiles, world.width)
    return (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX


def _edges(world: World, tiles: Any, mask: int, inside: int) -> Any:
    """The ends of the lines between these tiles and the neighbours that are not like them."""
    lines, flags = [], world.tiles.array["flags"]
    for (down, across), ends in zip(_NEIGHBOURS, EDGES, strict=True):
        beside = flags.take(tiles + down * world.width + across, mode="clip")
        row, column = np.divmod(tiles[beside & mask != inside], world.width)
        lines.append(np.array([column, row, column, row]) * TILE_PX + np.array(ends)[:, None])
    return np.hstack(lines)


def _paint_depth(
    canvas: Canvas, world: World, holes: Any, frames_left: Any, tick: float, heat: float
) -> None:
    """A light far below that swells with the falls, embers, and the tiles that will come back."""
    x, y = _centres(world, holes)
    luck = scatter(holes % world.width, holes // world.width) / 65521
    lit = luck * len(holes) < _MOST_GLOWS
    across, down = (luck[lit] * 77 % 1 - 0.5) * 24, (luck[lit] * 191 % 1 - 0.5) * 24
    light = (0.025 + 0.035 * heat) * (1 + 0.4 * np.sin(tick / 23 + luck[lit] * 40))
    bulk.glows(canvas, x[lit] + across, y[lit] + down, 52, _DEPTH * light[:, None])
    life = (tick / 110 + luck[lit] * 9) % 1
    ember = additive(RIFT_ORANGE, 0.5 + 0.5 * heat) * np.sin(life * np.pi)[:, None]
    bulk.discs(canvas, x[lit] + across, y[lit] + 14 - 26 * life, 0.5 + life, ember)
    closing = frames_left < CLOSING_FRAMES
    share = 1 - np.maximum(0, frames_left[closing]) / CLOSING_FRAMES
    size, color = 5 + 24 * share**2, additive(RUNE_BLUE, 0.7) * share[:, None]
    bulk.boxes(canvas, x[closing], y[closing], size, size, color * 0.15, color, 1.2, corner=2)


def _inside(area: Rect, at: complex) -> complex:
    """The nearest point in the middle of a picture, clear of the HUD."""
    x = min(max(at.real, area.left + 0.28 * area.width), area.left + 0.72 * area.width)
    y = min(max(at.imag, area.top + 0.27 * area.height), area.top + 0.73 * area.height)
    return complex(x, y)


class FallCounter:
    """The number of the present streak, over the place where they fall."""

    def __init__(self) -> None:
        self.heat = 0.0
        self._at = 0j
        self._shown = 0.0
        self._since_step = 1 << 20

    def observe(self, world: World, state: SurvivalState, happened: Sequence[events.Event]) -> None:
        streak, fell = state.floor.streak, 0
        self._since_step += 1
        for event in happened:
            if isinstance(event, events.CrowdFell):
                fell += event.count
                pull = event.count / min(streak, 150) if streak > event.count else 1.0
                self._at += (complex(*event.at) / PX - self._at) * min(1.0, pull)
            elif isinstance(event, StreakReached):
                self._since_step = 0
        self.heat = min(1.0, self.heat * 0.985 + fell / 120)
        self._shown = min(streak, self._shown + max(1.0, (streak - self._shown) / 4))

    def paint(
        self, canvas: Canvas, state: SurvivalState, vfx: VfxSystem, fighters: Sequence[Point]
    ) -> None:
        count, idle = int(self._shown), state.frames - state.floor.streak_frame
        opacity = min(1.0, (STREAK_PAUSE_FRAMES + _LINGER_FRAMES - idle) / 20)
        if count < LEAST_SHOWN or opacity <= 0:
            return
        style, spots = vfx.style, (_inside(area, self._at - 70j) for area in vfx.areas)
        at = min(spots, key=lambda spot: abs(spot - self._at))
        for x, y in fighters:
            if (gap := abs(at - complex(x, y))) < _CLEAR_OF_FIGHTERS_PX:
                away = (at - complex(x, y)) / gap if gap else -1j
                at += away * (_CLEAR_OF_FIGHTERS_PX - gap)
        scale, grandeur = style.settings.text_size / 100, min(1.0, count / STREAK_STEPS[-2]) ** 0.5
        size = (26 + 44 * grandeur) * (1 + 0.45 * exp(-self._since_step / 9)) * scale
        color = fade(mix(RIFT_ORANGE, COMBO_ACTIVE, grandeur), opacity)
        core, dark = fade(mix(color, WHITE, 0.6), opacity), fade(BLACK, opacity)
        x, y = at.real, at.imag
        canvas.glow(x, y + 6, size * 1.3, fade(dark, 1.1), 1.7)
        canvas.text(x, y, str(count), size, core, "center", True, glow=2, rim=color, width=1.5)
        word, small = style.tr("horde_hud.falls"), 14 * scale
        below = y + size * 0.5 + small * 0.5
        canvas.text(x, below, word, small, color, "center", True, spacing=3, rim=dark, width=2.5)
