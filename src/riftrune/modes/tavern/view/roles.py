"""Draws the outfit and portrait of each hero's role, such as the tank."""

from functools import lru_cache
from math import tau
from typing import Final

from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.creatures.rig import Figure, RigPose
from riftrune.presentation.figures import body, poses
from riftrune.presentation.figures.body import paint_figure
from riftrune.presentation.style import Look
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter

_FIGURE_PX: Final = 68
_BEATS, _TURNS = 16, 12  # the poses that are kept


def paint_outfit(
    canvas: Canvas,
    catalog: Catalog,
    at: Point,
    role: str,
    facing: float,
    clock: float,
    opacity: float = 1.0,
) -> None:
    if not (figure := figures_of(catalog).get(f"role.{role}")):
        return
    beat = int(clock / figure.period * _BEATS) % _BEATS
    canvas.extend(_outfit(figure, beat, round(facing / tau * _TURNS) % _TURNS), *at, opacity)


@lru_cache(maxsize=1024)
def _outfit(figure: Figure, beat: int, turn: int) -> Canvas:
    canvas = Canvas()
    figure.paint(canvas, (0, 0), RigPose(beat / _BEATS, facing=turn * tau / _TURNS))
    return canvas


def portrait(
    canvas: Canvas,
    catalog: Catalog,
    x: float,
    y: float,
    size: float,
    role: str,
    look: Look,
    weapon: str = "blade",
    ticks: float = 0.0,
) -> None:
    """A hero in a role, about `size` high around (x, y). They idle as `ticks` grows."""
    small, scale = Canvas(), size / _FIGURE_PX
    paint_outfit(small, catalog, (0, 9), role, tau / 4, ticks)
    pose = poses.sample(poses.IDLE, ticks / 110 % 1)
    paint_figure(
        small, (0, 9), tau / 5, pose, body.costume_of(catalog, look, Fighter(0, weapon), ticks)
    )
    rows = small.rows()
    rows[:, :2] = rows[:, :2] * scale + (x, y)
    rows[:, instances.RIM_WIDTH] *= scale
    for row in rows:
        has_angles = row[instances.KIND] in (instances.ARC, instances.STAR, instances.PIE)
        row[instances.SIZES : instances.SIZES + (2 if has_angles else 4)] *= scale
    canvas.data += rows.tobytes()
