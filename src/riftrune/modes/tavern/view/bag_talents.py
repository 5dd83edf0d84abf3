"""Draws a hero's talents in the bag: their cell beside the roles, their icons, and one's text."""

from typing import Final

from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.heroes import talents
from riftrune.modes.tavern.rules.heroes.state import Hero
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.modes.tavern.view.panel_painter import PanelPainter
from riftrune.modes.tavern.view.talents import loadout_text, talent_title
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.sim.definitions.catalog import Catalog

_LEFT, _WIDTH = 258, 354
_TOP, _TEXT_TOP = 40, 156
_PITCH: Final = 35
_ACROSS: Final = 10
_ABOUT_ROOM: Final = 64  # lines of description, times their size


def cells(catalog: Catalog, hero: Hero) -> dict[int, Rect]:
    """By their column in the row of the roles."""
    return {
        len(catalog[ROLES]) + n: Rect(
            _LEFT + n % _ACROSS * _PITCH, _TOP + n // _ACROSS * _PITCH, _PITCH - 3, _PITCH - 3
        )
        for n in range(len(talents.listed(hero)))
    }


def draw_cell(page: PanelPainter, cell: Rect) -> None:
    x, y, color = cell.left + cell.width / 2, cell.top + cell.height / 2, palette.COMBO_ACTIVE
    page.canvas.star(*page.at(x, y - 7), 8 * page.zoom, 3.4 * page.zoom, 5, color, angle=-1.57)
    title = page.scene.style.tr("talents.title")
    page.write(x, y + 10, title, 10, cell.width - 4, color, "center", True)


def draw_details(page: PanelPainter, hero: Hero, column: int) -> None:
    scene, tr, catalog = page.scene, page.scene.style.tr, page.scene.world.catalog
    if hero.is_capped:
        page.write(
            _LEFT, 276, loadout_text(tr, catalog, hero.loadout), 10, _WIDTH, palette.TEXT_SECONDARY
        )
    if not (names := talents.listed(hero)):
        page.paragraph(_LEFT, _TOP + 8, tr("talents.none"), _WIDTH, palette.TEXT, size=12)
        return
    number = min(column - len(catalog[ROLES]), len(names) - 1)
    for name, cell in zip(names, cells(catalog, hero).values(), strict=True):
        icon, is_under = scene.icons[f"talent.{name}"], name == names[number]
        rim = icon.color if is_under else fade(widgets.DIM, 0.5)
        fill = fade(icon.color, 0.18 * is_under)
        page.canvas.rect(*page.box(cell), fill, rim, 1 + is_under, 6 * is_under, 3)
        at = page.at(cell.left + cell.width / 2, cell.top + cell.height / 2)
        icons.draw(page.canvas, *at, 22 * page.zoom, icon)
    name, size = names[number], 12.0
    color, about = scene.icons[f"talent.{name}"].color, tr.name("about_talent", name)
    page.write(_LEFT, _TEXT_TOP, talent_title(tr, hero, name), 14, 240, color, bold=True)
    if catalog[TALENTS][name].subclass:
        kind = tr("talents.subclass")
        page.write(_LEFT + _WIDTH, _TEXT_TOP, kind, 11, 108, palette.TEXT_SECONDARY, "right")
    while len(widgets.wrapped(about, size, _WIDTH)) * size > _ABOUT_ROOM:
        size *= 0.96
    page.paragraph(_LEFT, _TEXT_TOP + 22, about, _WIDTH, palette.TEXT, size=size)
