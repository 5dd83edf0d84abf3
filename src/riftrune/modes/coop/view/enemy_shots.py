"""Draws every shot of an enemy or a boss in one look, which nothing else has."""

from collections.abc import Sequence

import numpy as np

from riftrune.engine.render.canvas import Canvas, new_records
from riftrune.engine.render.frame import Rect
from riftrune.presentation.crowd import shots
from riftrune.presentation.drawings.library import views_of
from riftrune.sim.world import World


def paint(canvas: Canvas, world: World, areas: Sequence[Rect], between: float) -> None:
    flying = world.shots.array[: world.state.shot_count]
    found = np.empty(len(flying), np.int64)
    if count := shots.list_seen(flying, views_of(areas), 1, found):
        out = new_records(count * shots.THREAT_SHAPES)
        shots.paint_threats(flying, found[:count], float(between), out)
        canvas.append(out, len(out))
