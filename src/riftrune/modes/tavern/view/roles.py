"""Draws the portrait of each hero's role, such as the tank."""

from riftrune.engine.render.canvas import Canvas
from riftrune.presentation.figures import outfits
from riftrune.presentation.style import Look
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter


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
    outfits.portrait(canvas, catalog, (x, y), size, f"role.{role}", look, Fighter(0, weapon), ticks)
