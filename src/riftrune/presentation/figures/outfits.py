"""Draws what a fighter wears, such as a role's or a rival's figure, and their portrait."""

from functools import lru_cache
from math import tau
from typing import Final

import numpy as np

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
    address: str,
    facing: float,
    clock: float,
    opacity: float = 1.0,
    states: tuple[str, ...] = (),
) -> None:
    """`address` is that of an entry with a figure, as in "role.tank"."""
    if not (figure := figures_of(catalog).get(address)):
        return
    beat = int(clock / figure.period * _BEATS) % _BEATS
    turn = round(facing / tau * _TURNS) % _TURNS
    canvas.extend(_outfit(figure, beat, turn, states), *at, opacity)


@lru_cache(maxsize=1024)
def _outfit(figure: Figure, beat: int, turn: int, states: tuple[str, ...]) -> Canvas:
    canvas = Canvas()
    pose = RigPose(beat / _BEATS, states=dict.fromkeys(states, 1.0), facing=turn * tau / _TURNS)
    figure.paint(canvas, (0, 0), pose)
    return canvas


def portrait(
    canvas: Canvas,
    catalog: Catalog,
    at: Point,
    size: float,
    address: str,
    look: Look,
    fighter: Fighter,
    ticks: float = 0.0,
    states: tuple[str, ...] = (),
    facing: float = tau / 5,
    pose: poses.Pose | None = None,
) -> None:
    """A fighter in an outfit, about `size` high around `at`. Without a pose, they idle."""
    small, scale = Canvas(), size / _FIGURE_PX
    paint_outfit(small, catalog, (0, 9), address, tau / 4, ticks, states=states)
    pose = pose or poses.sample(poses.IDLE, ticks / 110 % 1)
    paint_figure(small, (0, 9), facing, pose, body.costume_of(catalog, look, fighter, ticks))
    paint_scaled(canvas, small, at, scale)


def paint_scaled(canvas: Canvas, small: Canvas, at: Point, scale: float) -> None:
    """Draw a figure that was painted around (0, 0), larger or smaller. It changes `small`."""
    rows = small.rows()
    rows[:, :2] = rows[:, :2] * scale + at
    rows[rows[:, instances.KIND] != instances.FACET, instances.RIM_WIDTH] *= scale
    has_angles = np.isin(rows[:, instances.KIND], (instances.ARC, instances.STAR, instances.PIE))
    rows[:, instances.SIZES : instances.SIZES + 2] *= scale
    rows[~has_angles, instances.SIZES + 2 : instances.SIZES + 4] *= scale
    canvas.data += rows.tobytes()
