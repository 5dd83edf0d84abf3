"""An enemy or boss as a picture in a menu or on the HUD."""

from math import tau

from riftrune.engine.render.canvas import Canvas
from riftrune.presentation.creatures.rig import Pose, figure_of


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
    pose = Pose(states={"armour": 1.0}, facing=tau / 4 if figure.is_upright else -tau / 4)
    left, top, width, height = figure.bounds(pose)
    scale = size / max(width, height)
    at = x - (left + width / 2) * scale, y - (top + height / 2) * scale
    tint = brightness, brightness, brightness, 1.0
    figure.paint(canvas, at, pose._replace(beat=ticks / figure.period), scale, tint)
