"""The ladder's records: the player's by difficulty and weapon, and the fastest of all profiles."""

from typing import Final

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT, TEXT_SECONDARY
from riftrune.modes.arena.ladder.climbs import MIXED, Best, Climbs, best_of
from riftrune.modes.arena.ladder.fights import DIFFICULTIES
from riftrune.modes.arena.screens.ladder import figures
from riftrune.modes.arena.screens.ladder.session import SEAT, LadderSession
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.screens.profiles.naming import title_of
from riftrune.screens.screen import MARGIN, ModeServices, Screen

_TABLE: Final = Rect(MARGIN, 96, WIDTH - 2 * MARGIN, 496)
_FIRST_COLUMN: Final = 280
_COLUMN: Final = (_TABLE.width - _FIRST_COLUMN) / len(DIFFICULTIES)
_MOST_WEAPONS: Final = 7


def weapon_name(tr: Translator, weapon: str) -> str:
    return tr("ladder.mixed") if weapon == MIXED else tr.name("weapon", weapon)


class RecordsScreen(Screen[ModeServices]):
    def __init__(self, session: LadderSession) -> None:
        super().__init__(session.services)
        self._climbs = [Climbs(session.progress, difficulty) for difficulty in DIFFICULTIES]
        used = {climb.weapon for climbs in self._climbs for climb in climbs.finished()}
        weapons = sorted(self.services.catalog.weapons, key=lambda weapon: weapon not in used)
        self._weapons = [w for w in self.services.catalog.weapons if w in weapons[:_MOST_WEAPONS]]

    def draw(self, painter: Painter) -> None:
        tr, catalog = self.tr, self.services.catalog
        name = title_of(tr, self.services.home.profiles.at(SEAT))
        self.draw_title(painter, tr("ladder.records"))
        painter.panel(_TABLE)
        pitch = _TABLE.height / (len(self._weapons) + 3)
        y, left = _TABLE.top + pitch / 2, _TABLE.left + 24
        painter.text(left, y, name, 19, ACCENT, _FIRST_COLUMN - 34, bold=True)
        self._draw_cells(painter, y, [tr(f"ladder.difficulty.{d}") for d in DIFFICULTIES], ACCENT)
        for weapon in (None, *self._weapons):
            y += pitch
            painter.canvas.line(left, y - pitch / 2, _TABLE.right - 24, y - pitch / 2, FAINT, 1)
            ink = TEXT_SECONDARY if weapon else palette.COMBO_ACTIVE
            label = tr.name("weapon", weapon) if weapon else tr("ladder.any_weapon")
            painter.text(left + 36 * bool(weapon), y, label, 18, ink, _FIRST_COLUMN - 70)
            if weapon:
                icon = icons.icons_of(catalog)[f"weapon.{weapon}"]
                icons.draw(painter.canvas, left + 12, y, 24, icon, ink)
            bests = [best_of(climbs.finished(weapon)) for climbs in self._climbs]
            self._draw_cells(painter, y, [_cell(best) for best in bests], TEXT if weapon else ink)
        y += pitch
        painter.canvas.line(left, y - pitch / 2, _TABLE.right - 24, y - pitch / 2, MUTED, 1)
        painter.text(left, y, tr("ladder.fastest"), 18, TEXT_SECONDARY, _FIRST_COLUMN - 34)
        self._draw_cells(painter, y, [self._fastest(one) for one in DIFFICULTIES], TEXT)
        self.draw_hint(painter, tr("ladder.about_records"))
        self.draw_prompts(painter, [("back", "back")])

    def _draw_cells(self, painter: Painter, y: float, texts: list[str], color: Color) -> None:
        for column, text in enumerate(texts):
            x = _TABLE.left + _FIRST_COLUMN + (column + 0.5) * _COLUMN
            painter.text(x, y, text or "–", 18, color if text else MUTED, _COLUMN - 16, "center")

    def _fastest(self, difficulty: str) -> str:
        home = self.services.home
        times = [
            (best.frames, title_of(self.tr, profile))
            for profile in (None, *home.profiles)
            if (best := best_of(Climbs((profile or home).progress, difficulty).finished()))
        ]
        return f"{min(times)[1]} {figures.clock(min(times)[0])}" if times else ""


def _cell(best: Best | None) -> str:
    return f"{figures.clock(best.frames)} · {best.losses}" if best else ""
