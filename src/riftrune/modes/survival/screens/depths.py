"""Choosing a depth, and the page with each character's record at each."""

from typing import Final

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row, draw_scroll_marks
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop import challenges
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.coop.screens.pages import GridItem, TabPage
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.survival import records
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.depths.definitions import depth_at, depths_down_to, rules_at
from riftrune.modes.survival.view.depths import rule_text
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import ProfileServices
from riftrune.sim.definitions.catalog import Catalog

_ROWS: Final = 10
_NAMES_WIDTH: Final = 236
_HEAD_HEIGHT: Final = 62


def depth_name(tr: Translator, catalog: Catalog, level: int) -> str:
    return tr("camp.depth_name", depth=level, name=tr.name("depth", depth_at(catalog, level).id))


def about_depth(tr: Translator, catalog: Catalog, level: int) -> str:
    depth = depth_at(catalog, level)
    about, bonus = tr.name("about_depth", depth.id), depth.shards_percent - 100
    if rules := [rule.id for rule in rules_at(catalog, level)]:
        about = rule_text(tr, rules[-1])
    if above := [tr.name("depth_rule", rule) for rule in rules[:-1]]:
        about += " " + tr("camp.depth_also", rules=", ".join(above))
    return f"{about} {tr('camp.depth_shards', bonus=f'{bonus:+}')}" if bonus else about


def rule_items(tr: Translator, catalog: Catalog, level: int) -> list[GridItem]:
    """The rules in force at a depth, for the build screen."""
    return [
        GridItem(
            rule,
            icons_of(catalog)[f"depth_rule.{rule}"],
            tr.name("depth_rule", rule),
            tr("horde_hud.depth", depth=depth.level),
            tr.name("about_depth_rule", rule),
            status=depth_name(tr, catalog, depth.level),
        )
        for depth in depths_down_to(catalog, level)
        if (rule := depth.rule)
    ]


def draw_rule_icons(services: ProfileServices, painter: Painter, rect: Rect, level: int) -> None:
    for number, rule in enumerate(rules_at(services.catalog, level)):
        icon = icons_of(services.catalog)[f"depth_rule.{rule.id}"]
        icons.draw(painter.canvas, rect.left + 22 + 32 * number, rect.top + 18, 22, icon)


def depth_row(services: ProfileServices) -> Row:
    """Turns through the depths that are open."""
    tr, progress = services.tr, services.home.progress
    level, deepest = records.chosen_depth(progress), records.deepest_open(progress)

    def adjust(step: int) -> None:
        records.choose_depth(progress, (level + step) % (deepest + 1))
        services.save_soon()

    row = fixed_depth_row(services, level)
    is_last = level == deepest < MAX_DEPTH
    hint = f"{row.hint} {tr('camp.depth_next', depth=level + 1)}" if is_last else row.hint
    return Row(row.label, None, row.value, adjust if deepest else None, hint=hint)


def fixed_depth_row(services: ProfileServices, level: int) -> Row:
    tr, catalog = services.tr, services.catalog
    name, about = depth_name(tr, catalog, level), about_depth(tr, catalog, level)
    return Row(tr("camp.depth"), None, name, hint=about)


class DepthsPage(TabPage):
    _page = 0

    def press(self, action: Action) -> None:
        self._page += (action == "down") - (action == "up")

    def draw(self, painter: Painter, rect: Rect) -> None:
        characters, progress = list(self.catalog[CHARACTERS]), self.services.home.progress
        pages, pitch = -(-len(characters) // _ROWS) or 1, (rect.height - _HEAD_HEIGHT - 6) / _ROWS
        page, closed = self._page % pages, challenges.locked(progress, self.catalog)
        painter.panel(rect)
        draw_scroll_marks(painter, rect, range(page, page + 1), pages)
        for level in range(MAX_DEPTH + 1):
            self._draw_head(painter, _cell(rect._replace(height=_HEAD_HEIGHT), level), level)
        for line, name in enumerate(characters[page * _ROWS :][:_ROWS]):
            row = rect._replace(top=rect.top + _HEAD_HEIGHT + line * pitch, height=pitch)
            self._draw_row(painter, row, name, f"character.{name}" in closed)

    def _draw_head(self, painter: Painter, rect: Rect, level: int) -> None:
        tr, x = self.tr, rect.left + rect.width / 2
        is_open = level <= records.deepest_open(self.services.home.progress)
        title, ink = tr("horde_hud.depth", depth=level), GOLD if is_open else MUTED
        painter.text(x, rect.top + 20, title, 15, ink, rect.width - 10, "center", True)
        name = tr.name("depth", depth_at(self.catalog, level).id)
        ink = palette.TEXT_SECONDARY if is_open else MUTED
        painter.text(x, rect.top + 44, name, 13, ink, rect.width - 10, "center")

    def _draw_row(self, painter: Painter, rect: Rect, character: str, is_locked: bool) -> None:
        tr, canvas, y = self.tr, painter.canvas, rect.top + rect.height / 2
        icon, dim = icons_of(self.catalog)[f"character.{character}"], MUTED if is_locked else None
        canvas.line(rect.left + 14, rect.top, rect.right - 14, rect.top, fade(FAINT, 0.5), 1)
        icons.draw(canvas, rect.left + 32, y, 22, icon, dim)
        name = tr.name("character", character)
        painter.text(rect.left + 56, y, name, 15, dim or palette.TEXT, _NAMES_WIDTH - 64)
        for level, record in enumerate(records.records_of(self.services.home.progress, character)):
            cell = _cell(rect, level)
            x, color = cell.left + cell.width / 2, GOLD if record.is_won else ACCENT
            if not record.wave:
                canvas.disc(x, y, 2, FAINT)
                continue
            canvas.box(x, y, cell.width - 12, rect.height - 8, fade(color, 0.12), corner=2)
            if record.is_won:
                icons.draw(canvas, cell.left + 26, y, 18, icons_of(self.catalog)["trophy"], GOLD)
            painter.text(x, y, abbreviated(tr, record.wave), 16, color, 70, "center", True)


def _cell(row: Rect, level: int) -> Rect:
    width = (row.width - _NAMES_WIDTH - 10) / (MAX_DEPTH + 1)
    return row._replace(left=row.left + _NAMES_WIDTH + level * width, width=width)
