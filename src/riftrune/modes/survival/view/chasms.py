"""Draws the holes of Survival's floor, from the tiles alone."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade, shade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.view.ground.renderer import scatter
from riftrune.presentation.floor.tiles import EDGES
from riftrune.presentation.palette import RIFT_ORANGE, RUNE_BLUE
from riftrune.presentation.strokes import TILE_PX, pale
from riftrune.sim.rows import CRUMBLING, FOOTING, WALL
from riftrune.sim.world import World

CLOSING_FRAMES: Final = 100  # for which a hole shows that it will grow back

_CLIFF: Final = (0.08, 0.12, 0.26, 1.0)
_CLIFF_PX: Final = 26, 11, 0, 11  # in the order of EDGES; the picture looks from the south
_VEIL: Final = 0.85  # over the players' effects
_BANK_PX: Final = 20  # how far the dark reaches over a crowd at the edge
_HIDING_CROWD: Final = 600
_MOST_SPECKS: Final = 100
_NEIGHBOURS: Final = (-1, 0), (0, 1), (1, 0), (0, -1)  # in the order of EDGES


class Layers(NamedTuple):
    floor: Canvas  # beneath the crowd
    gaps: Canvas  # over those who walk, whose legs would hide a narrow hole
    depth: Canvas  # over the players' effects, and beneath those who fall
    rims: Canvas


def paint(layers: Layers, world: World, areas: Sequence[Rect], tick: float, heat: float) -> None:
    """`heat`, from 0 to 1, is how many are falling."""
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
    x, y = _centres(world, tiles[is_fresh])
    seams = additive(RUNE_BLUE, 0.3) * np.clip(frames_left[is_fresh] / 90, 0, 1)[:, None]
    bulk.boxes(layers.floor, x, y, 27, 27, seams * 0.15, seams, 1, corner=3)
    if len(holes := tiles[is_hole]):
        lips = _edges(world, holes, FOOTING | WALL, 0)
        _fill(layers.gaps, world, holes, BLACK)
        _fill(layers.depth, world, holes, fade(BLACK, _VEIL))
        _paint_cliffs(layers.depth, lips)
        _paint_depth(layers.depth, world, holes, frames_left[is_hole], tick)
        # A floor that is all holes would be a net of bright lines.
        light = min(1.0, max(0.55, 1.2 - len(holes) / 300))
        rim = shade(pale(RIFT_ORANGE, 0.25 + 0.35 * heat), light)
        _paint_banks(layers.gaps, lips, min(1.0, world.state.crowd_count / _HIDING_CROWD))
        _stroke(layers.rims, np.hstack(lips), rim, 2.6)
    if is_cracked.any():
        cracks = np.hstack(_edges(world, tiles[is_cracked], CRUMBLING, CRUMBLING))
        _fill(layers.gaps, world, tiles[is_cracked], fade(BLACK, 0.4))
        _stroke(layers.gaps, cracks, BLACK, 5)
        _stroke(layers.gaps, cracks, pale(RIFT_ORANGE, 0.3), 2, 3)


def _fill(canvas: Canvas, world: World, tiles: Any, color: Color) -> None:
    """One box for each run of tiles in a row."""
    starts = np.flatnonzero(np.diff(tiles, prepend=-2) != 1)
    width = np.diff(starts, append=len(tiles)) * TILE_PX
    x, y = _centres(world, tiles[starts])
    bulk.boxes(canvas, x + (width - TILE_PX) / 2, y, width + 1, TILE_PX + 1, color)


def _paint_banks(canvas: Canvas, lips: Sequence[Any], opacity: float) -> None:
    """A shadow on the floor's side of each edge, which sets the rim off and widens the gap."""
    for (x0, y0, x1, y1), (down, across) in zip(lips, _NEIGHBOURS, strict=True):
        for reach, dark in ((_BANK_PX, 0.5), (_BANK_PX * 0.45, 0.8)):
            x, y = (x0 + x1 + across * reach) / 2, (y0 + y1 + down * reach) / 2
            width, height = (reach, TILE_PX) if across else (TILE_PX, reach)
            bulk.boxes(canvas, x, y, width, height, fade(BLACK, dark * opacity))


def _paint_cliffs(canvas: Canvas, lips: Sequence[Any]) -> None:
    """Strata that run along each edge, darker and closer together the deeper they lie."""
    for edges, (down, across), reach in zip(lips, _NEIGHBOURS, _CLIFF_PX, strict=True):
        inward = np.array([[-across], [-down]] * 2) * reach
        for share, light in ((0.3, 1.0), (0.7, 0.5), (1.0, 0.22)) if reach else ():
            _stroke(canvas, edges + inward * share, shade(_CLIFF, light), reach * 0.2 + 1)


def _stroke(canvas: Canvas, edges: Any, color: Color, width: float, glow: float = 0.0) -> None:
    bulk.lines(canvas, edges[0], edges[1], edges[2], edges[3], color, width, glow)


def _centres(world: World, tiles: Any) -> tuple[Any, Any]:
    row, column = np.divmod(tiles, world.width)
    return (column + 0.5) * TILE_PX, (row + 0.5) * TILE_PX


def _edges(world: World, tiles: Any, mask: int, inside: int) -> list[Any]:
    """The ends of the lines between these tiles and the neighbours that are not like them.

    There is one array for each side.
    """
    lines, flags = [], world.tiles.array["flags"]
    for (down, across), ends in zip(_NEIGHBOURS, EDGES, strict=True):
        beside = flags.take(tiles + down * world.width + across, mode="clip")
        row, column = np.divmod(tiles[beside & mask != inside], world.width)
        lines.append(np.array([column, row, column, row]) * TILE_PX + np.array(ends)[:, None])
    return lines


def _paint_depth(canvas: Canvas, world: World, holes: Any, frames_left: Any, tick: float) -> None:
    """Dust that sinks out of sight, and the tiles that will come back."""
    x, y = _centres(world, holes)
    luck = scatter(holes % world.width, holes // world.width) / 65521
    lit = luck * len(holes) < _MOST_SPECKS
    across, life = (luck[lit] * 77 % 1 - 0.5) * 24, (tick / 110 + luck[lit] * 9) % 1
    dust = additive(RUNE_BLUE, 0.4) * np.sin(life * np.pi)[:, None]
    bulk.discs(canvas, x[lit] + across, y[lit] - 13 + 26 * life, 1.4 - life, dust)
    closing = frames_left < CLOSING_FRAMES
    share = 1 - np.maximum(0, frames_left[closing]) / CLOSING_FRAMES
    size, color = 5 + 24 * share**2, additive(RUNE_BLUE, 0.7) * share[:, None]
    bulk.boxes(canvas, x[closing], y[closing], size, size, color * 0.15, color, 1.2, corner=2)
