"""Draws what a player has built: their weapon, and the choices for its nodes."""

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, weapon_text, widgets
from riftrune.presentation.hud.icon_library import Icon
from riftrune.sim.combat.builds import build_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import NodeChoice
from riftrune.sim.state import Fighter


def icon_of(catalog: Catalog, choice: NodeChoice) -> Icon:
    return icons.icons_of(catalog).get(f"node.{choice.id}" if choice.id else "craft", "craft")


def draw_socket(
    canvas: Canvas, x: float, y: float, size: float, catalog: Catalog, choice: NodeChoice | None
) -> None:
    """A choice's icon in a hexagon that is `size` across, or an empty one."""
    if not choice:
        canvas.polygon(x, y, size * 0.4, 6, CLEAR, fade(widgets.DIM, 0.7), 1.0)
        return
    icon = icon_of(catalog, choice)
    canvas.polygon(x, y, size * 0.55, 6, fade(icon.color, 0.12), fade(icon.color, 0.6), 1.0)
    icons.draw(canvas, x, y, size * 0.66, icon)


def draw_build_row(
    canvas: Canvas, rect: Rect, catalog: Catalog, fighter: Fighter, color: Color
) -> None:
    """Icons only, centred in `rect`: the weapon, then a socket for each node."""
    sockets = _sockets(catalog, fighter)
    pitch = min(rect.height * 1.2, rect.width / (len(sockets) + 1))
    x, y = rect.left + (rect.width - pitch * len(sockets)) / 2, rect.top + rect.height / 2
    weapon = icons.icons_of(catalog)[f"weapon.{fighter.weapon}"]
    icons.draw(canvas, x, y, pitch * 0.75, weapon, color)
    for place, choice in enumerate(sockets, 1):
        draw_socket(canvas, x + place * pitch, y, pitch / 1.2, catalog, choice)


def draw_build(
    canvas: Canvas, rect: Rect, tr: Translator, catalog: Catalog, fighter: Fighter, color: Color
) -> None:
    """With names: the weapon on the left, and beside it a line for each node."""
    sockets = _sockets(catalog, fighter)
    pitch, column = rect.height / 3, min(rect.height * 1.1, rect.width * 0.36)
    x, y, size = rect.left + column / 2, rect.top + rect.height / 2, pitch * 0.56
    weapon = icons.icons_of(catalog)[f"weapon.{fighter.weapon}"]
    icons.draw(canvas, x, y - pitch * 0.4, min(column * 0.6, pitch * 1.6), weapon, color)
    name = tr.name("weapon", fighter.weapon)
    widgets.write(canvas, x, y + pitch, name, size * 0.9, column - 4, color, "center")
    x = rect.left + column + pitch * 0.6
    for place, choice in enumerate(sockets):
        line_y, left = y + (place - (len(sockets) - 1) / 2) * pitch, x + pitch * 0.75
        draw_socket(canvas, x, line_y, pitch * 0.92, catalog, choice)
        name = weapon_text.name_of(tr, choice) if choice else "–"
        ink = palette.TEXT if choice else widgets.DIM
        widgets.write(canvas, left, line_y, name, size, rect.right - left, ink)


def _sockets(catalog: Catalog, fighter: Fighter) -> list[NodeChoice | None]:
    build = build_of(catalog, fighter)
    return [*build, *[None] * (len(catalog.weapons[fighter.weapon].nodes) - len(build))]
