"""What stands beside the camp's menu: a saved run, or what the next run starts from."""

from typing import Final

from riftrune.app.game import Game
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop.screens.loadouts import draw_loadout
from riftrune.modes.coop.screens.wording import clock, seed_name
from riftrune.modes.survival.rules.setup import pacing_of
from riftrune.presentation import palette
from riftrune.presentation.creatures.portrait import portrait
from riftrune.presentation.hud import badges
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.presentation.style import identities
from riftrune.profile.saves import SaveHeader

_SKILLS_IN_LINE: Final = 8


def draw_prospects(pen: Painter, rect: Rect, game: Game, best_wave: int) -> None:
    words, (left, top, width, _) = game.words, rect
    shown = abbreviated(words, best_wave)
    _draw_road(
        pen,
        rect,
        game,
        words("camp.best", wave=shown) if best_wave else words("camp.first"),
        best_wave,
    )
    pen.text(left + 22, top + 300, words("camp.taken_along"), 15, MUTED, width - 44)
    draw_loadout(pen, Rect(left + 10, top + 312, width - 20, 172), game)


def draw_bookmark(pen: Painter, rect: Rect, game: Game, bookmark: SaveHeader) -> None:
    words, (left, top, width, _) = game.words, rect
    _draw_road(pen, rect, game, words("camp.wave", wave=bookmark.wave), bookmark.wave)
    facts = words("camp.saved", level=bookmark.level, time=clock(bookmark.seconds))
    pen.text(left + 22, top + 298, facts, 16, room=width - 170)
    pen.text(left + 22, top + 328, seed_name(words, bookmark.seed), 14, MUTED, width - 44)
    for number, member in enumerate(reversed(bookmark.crew)):
        identity = identities(game.settings)[member.seat]
        color = fade(identity.primary, 0.4 if member.bot else 1)
        pen.canvas.emblem(left + width - 32 - 30 * number, top + 298, 9, identity.shape, color)
    pitch = (width - 36) / _SKILLS_IN_LINE
    for number, skill in enumerate(list(bookmark.skills)[: 3 * _SKILLS_IN_LINE]):
        line, column = divmod(number, _SKILLS_IN_LINE)
        x, y = left + 10 + (column + 0.5) * pitch, top + 374 + line * 46
        badges.medallion(pen.canvas, x, y, 42, skill)
        pen.canvas.text(x + 21, y + 12, str(min(99, bookmark.skills[skill])), 13, bold=True)


def _draw_road(pen: Painter, rect: Rect, game: Game, title: str, wave: int) -> None:
    """The way to the last wave. The bosses that it has not led to yet stand in the dark."""
    catalog, (left, top, width, _) = game.catalog, rect
    pen.panel(rect, ACCENT, lit=True)
    pen.text(left + width / 2, top + 46, title, 26, ACCENT, width - 44, "center", True, 3)
    start, length, y, last = left + 26, width - 84, top + 176, pacing_of(catalog).last_wave
    pen.bar(start, y, length, min(1, wave / last), palette.RIFT_ORANGE)
    bosses = [boss for boss in catalog.bosses.values() if 0 < boss.wave <= last]
    for number, boss in enumerate(sorted(bosses, key=lambda boss: boss.wave)):
        x, side, is_met = start + length * boss.wave / last, number % 2 * 2 - 1, wave >= boss.wave
        color = palette.RIFT_ORANGE if is_met else FAINT
        pen.canvas.polygon(x, y, 8, 4, color, glow=4 * is_met)
        portrait(pen.canvas, x, y + side * 52, 72, boss.id, pen.seconds * 60, 1 if is_met else 0.45)
        pen.canvas.text(x, y - side * 22, str(boss.wave), 13, MUTED, "center")
    pen.canvas.line(left + 14, top + 274, left + width - 14, top + 274, FAINT, 1)
