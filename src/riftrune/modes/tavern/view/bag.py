"""Draws a hero's bag, the inventory menu: the grid of items and roles, its cursor and prompts."""

from collections.abc import Sequence
from math import pi
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade, from_hex, mix
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.tavern import menu_input
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import handling, inventory, sheet
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import (
    ROLE_ROW,
    SLOTS,
    WORN_ROW,
    Hero,
    Item,
    loot_config_of,
    party_of,
)
from riftrune.modes.tavern.view import bag_details, bag_talents, items
from riftrune.modes.tavern.view.panel_painter import PANEL_WIDTH, PanelPainter, place_of
from riftrune.modes.tavern.view.talents import address_of
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog

_CELL: Final = 39
_ROW_TOPS: Final = 52, 110, 149, 188, 247
_FILL: Final = from_hex("#07070F8C")  # the fight goes on behind it
_SLOT_FILL: Final = from_hex("#14141FB0")


def draw(canvas: Canvas, scene: Scene, player: int, refusal: str) -> None:
    party = party_of(scene.world)
    hero, rect = party.heroes[player], place_of(scene, player)
    if hero.menu and not hero.menu.offer:
        cursor = scene.style.menus_of(player, menu_input.TavernMenuInput).cursor
        shows = (
            repr((cursor, hero.worn, hero.bag, hero.talents)),
            hero.role,
            hero.chosen,
            hero.is_home,
            hero.scrap,
        )

        def draw_panel(blank: Canvas) -> None:
            _panel(
                PanelPainter(blank, scene, rect, rect.width / PANEL_WIDTH), player, cursor, refusal
            )

        scene.drawings.draw(canvas, ("bag", player), (shows, party.level, refusal), draw_panel)


def cell_at(scene: Scene, player: int, at: Point) -> BagCursor | None:
    left, top, width, _ = place_of(scene, player)
    point = Rect((at[0] - left) * PANEL_WIDTH / width, (at[1] - top) * PANEL_WIDTH / width, 0, 0)
    catalog, hero = scene.world.catalog, party_of(scene.world).heroes[player]
    cells = list(_cells(catalog).items())
    if _is_on_talents(catalog, scene.style.menus_of(player, menu_input.TavernMenuInput).cursor):
        cells += [((ROLE_ROW, n), cell) for n, cell in bag_talents.cells(catalog, hero).items()]
    return next((BagCursor(*place) for place, cell in cells if overlap(cell, point)), None)


def _is_on_talents(catalog: Catalog, cursor: BagCursor) -> bool:
    return cursor.row == ROLE_ROW and cursor.column >= len(catalog[ROLES])


def _cells(catalog: Catalog) -> dict[tuple[int, int], Rect]:
    """By row and column."""
    cells: dict[tuple[int, int], Rect] = {}
    for row, top in enumerate(_ROW_TOPS):
        columns = inventory.columns_in(catalog, row)
        width = _CELL * len(SLOTS) / columns
        cells |= {(row, n): Rect(12 + n * width, top, width - 3, _CELL - 3) for n in range(columns)}
    return cells


def _panel(page: PanelPainter, player: int, cursor: BagCursor, refusal: str) -> None:
    scene, canvas = page.scene, page.canvas
    tr, catalog, look = scene.style.tr, scene.world.catalog, scene.style.looks[player]
    hero, color = party_of(scene.world).heroes[player], look.identity.primary
    widgets.plate(canvas, page.rect, color, _FILL)
    widgets.emblem(canvas, *page.at(20, 19), 6 * page.zoom, look.identity)
    title = tr.name(*address_of(catalog, hero).split("."))
    page.write(34, 19, f"{look.name} · {title}", 14, 270, color, bold=True)
    if refusal or cursor.scroll is not None:
        note = tr.name("refusal", refusal) if refusal else tr("tavern_hud.bag.pick_item")
        note_color = palette.COMBO_ERROR if refusal else palette.COMBO_ACTIVE
        page.write(612, 19, note, 12, 300, note_color, "right", True)
    else:
        needed = loot_config_of(catalog).scrap_per_scroll
        scrap = tr("tavern_hud.bag.scrap", scrap=hero.scrap, needed=needed)
        page.write(612, 19, scrap, 11, 300, palette.TEXT_SECONDARY, "right")
    headings = {WORN_ROW: "worn", 1: "bag", ROLE_ROW: "role" if hero.is_home else "role_away"}
    for row, heading in headings.items():
        text = tr(f"tavern_hud.bag.{heading}")
        page.write(13, _ROW_TOPS[row] - 9, text, 10, 232, palette.TEXT_SECONDARY)
    for (row, column), cell in _cells(catalog).items():
        is_under = (row, column) == (
            cursor.row,
            min(cursor.column, inventory.columns_in(catalog, row) - 1),
        )
        rim, glow = (color, 6) if is_under else (fade(widgets.DIM, 0.5), 0)
        fill = mix(_SLOT_FILL, color, 0.2 * is_under)
        canvas.rect(*page.box(cell), fill, rim, 1 + is_under, glow, 3)
        _fill_cell(page, hero, cursor, row, column, cell)
    if _is_on_talents(catalog, cursor):
        bag_talents.draw_details(page, hero, cursor.column)
    else:
        bag_details.draw(page, player, cursor)
    _prompts(page, player, hero, cursor)


def _fill_cell(
    page: PanelPainter, hero: Hero, cursor: BagCursor, row: int, column: int, cell: Rect
) -> None:
    catalog, x, y = page.scene.world.catalog, cell.left + cell.width / 2, cell.top + cell.height / 2
    if role := inventory.role_at(catalog, row, column):
        icon = page.scene.icons[f"role.{role}"]
        color = icon.color if hero.is_home or role == hero.role else widgets.DIM
        icons.draw(page.canvas, *page.at(x, y - 7), 16 * page.zoom, icon, color)
        name = page.scene.style.tr.name("role", role)
        page.write(x, y + 10, name, 10, cell.width - 4, color, "center", True)
        if role == hero.role:
            page.canvas.polygon(*page.at(cell.left + 8, cell.top + 8), 4 * page.zoom, 4, color)
    elif row == ROLE_ROW:
        bag_talents.draw_cell(page, cell)
    elif item := inventory.item_at(hero, row, column):
        scroll = inventory.scroll_at(catalog, hero, cursor.scroll)
        is_unfit = bool(scroll) and not handling.fits(catalog, scroll, item)
        is_dim = is_unfit or (not scroll and row != WORN_ROW and sheet.is_junk(catalog, hero, item))
        at, icon = page.at(x, y - 1), items.icon_of(catalog, item.id)
        icons.draw(page.canvas, *at, 23 * page.zoom, icon, widgets.DIM if is_dim else None)
        _cell_badges(page, hero, item, cell, is_worn=row == WORN_ROW)
    elif row == WORN_ROW:
        icon = items.slot_icon(catalog, SLOTS[column])
        icons.draw(page.canvas, *page.at(x, y), 20 * page.zoom, icon, palette.SLOT_EMPTY)


def _cell_badges(page: PanelPainter, hero: Hero, item: Item, cell: Rect, is_worn: bool) -> None:
    """Its count or upgrades, a rune, whether it is at hand, and whether it would be better."""
    catalog, canvas, zoom = page.scene.world.catalog, page.canvas, page.zoom
    if catalog[ITEMS][item.id].kind == "wand":
        count_text = str(item.charges)
    else:
        count_text = f"+{item.upgrades}" if item.upgrades else str(item.count) * (item.count > 1)
    at = page.at(cell.right - 2, cell.bottom - 6)
    canvas.text(*at, count_text, 10 * zoom, palette.TEXT, "right", True, rim=widgets.OUTLINE)
    if item.rune:
        at = page.at(cell.left + 6, cell.bottom - 6)
        canvas.star(*at, 4.5 * zoom, 1.6 * zoom, 4, widgets.VIOLET, glow=3)
    if item.id == hero.chosen:
        canvas.polygon(*page.at(cell.left + 6, cell.top + 6), 4 * zoom, 4, palette.COMBO_ACTIVE)
    if (kind := catalog[ITEMS][item.id]).relic:
        color = items.CURSE_COLOR if kind.curse else items.RELIC_COLOR
        canvas.star(*page.at(cell.right - 6, cell.top + 6), 4.5 * zoom, 2 * zoom, 6, color, glow=3)
        return
    comparison = None if is_worn else sheet.compare(catalog, hero, item)
    if comparison and comparison.gain_percent > 0:
        at = page.at(cell.left + 6, cell.top + 9)
        canvas.kite(*at, 7 * zoom, 0, 8 * zoom, palette.HP_FULL, angle=-pi / 2)


def _prompts(page: PanelPainter, player: int, hero: Hero, cursor: BagCursor) -> None:
    tr, look = page.scene.style.tr, page.scene.style.looks[player]
    verbs = menu_input.verbs(page.scene.world.catalog, hero, cursor)
    named = [(button, tr.name("verb", verb)) for button, verb in verbs.items()]
    leave = "close" if cursor.scroll is None else "cancel"
    named.append((buttons.A, tr(f"tavern_hud.bag.{leave}")))
    parts: Sequence[str | Key] = [
        part for button, name in named for part in (Key(look.label(button)), name + " ")
    ]
    widgets.phrase(
        page.canvas,
        *page.at(PANEL_WIDTH / 2, 304),
        parts,
        12 * page.zoom,
        600 * page.zoom,
        palette.TEXT,
    )
