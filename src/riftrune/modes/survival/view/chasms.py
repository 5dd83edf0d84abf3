"""Draws the holes of Survival's floor, from the tiles alone."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas, new_records
from riftrune.engine.render.colors import shade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.view.ground.renderer import span_of
from riftrune.presentation.crowd import tiles
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.presentation.strokes import pale
from riftrune.sim.rows import new_ints
from riftrune.sim.world import World

_HIDING_CROWD: Final = 600


class Layers(NamedTuple):
    floor: Canvas  # beneath the crowd
    gaps: Canvas  # over those who walk, whose legs would hide a narrow hole
    depth: Canvas  # over the players' effects, and beneath those who fall
    rims: Canvas


def paint(layers: Layers, world: World, areas: Sequence[Rect], tick: float, heat: float) -> None:
    """`heat`, from 0 to 1, is how many are falling."""
    if not world.state.next_tile_due:
        return
    grid, room, count = (world.tiles.array, world.width), world.state.floors[0], 0
    found, states = np.empty(len(grid[0]), np.int64), new_ints(len(grid[0]))
    for area in areas:
        count += tiles.list_timed(*grid, span_of(room, area, 0), found[count:], states)
    if not count:
        return
    timed, (lips, cracks) = (found[:count], states), np.empty((2, 4 * count, 5))
    lips = lips[: tiles.list_edges(*grid, *timed, tiles.HOLE, lips)]
    cracks = cracks[: tiles.list_edges(*grid, *timed, tiles.CRACKED, cracks)]
    out, seams = new_records(tiles.MOST_OF_A_TILE * count), new_records(count)
    deep, fresh, holes = tiles.paint_depth(*grid, *timed, lips, float(tick), out, seams)
    layers.depth.append(out, deep)
    layers.floor.append(seams, fresh)
    banks = min(1.0, world.state.crowd_count / _HIDING_CROWD)
    layers.gaps.append(out, tiles.paint_gaps(world.width, *timed, lips, cracks, banks, out))
    # A floor that is all holes would be a net of bright lines.
    rim = shade(pale(RIFT_ORANGE, 0.25 + 0.35 * heat), min(1.0, max(0.55, 1.2 - holes / 300)))
    layers.rims.append(out, tiles.stroke(out, 0, lips, 2.6, *rim))
