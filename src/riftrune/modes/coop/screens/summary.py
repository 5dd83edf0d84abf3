"""The end of a run: its figures on the left, and its shards on the right."""

from collections.abc import Mapping
from typing import Final

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.record import Record
from riftrune.modes.coop.screens.loadouts import own_workshop
from riftrune.modes.coop.screens.wording import clock
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.screens.result import ResultScreen
from riftrune.screens.screen import MARGIN

LEFT: Final = Rect(MARGIN, 112, 290, 446)
MIDDLE: Final = LEFT._replace(left=362, width=566)
RIGHT: Final = LEFT._replace(left=940, width=280)
GOLD: Final = palette.COMBO_ACTIVE


class RunSummary(ResultScreen):
    def __init__(self, game: Game, record: Record) -> None:
        super().__init__(game)
        self._record = record
        self._shards = own_workshop(game).shards

    def draw_figures(self, pen: Painter, figures: Mapping[str, int], are_own: bool) -> None:
        words, rect, pitch = self.game.words, LEFT, (LEFT.height - 14) / len(figures)
        pen.panel(rect)
        for line, name in enumerate(figures):
            y, value = rect.top + 7 + (line + 0.5) * pitch, round(figures[name] * self.counted)
            is_record = are_own and self._record.is_record(name, figures[name])
            text = clock(value) if name == "seconds" else abbreviated(words, value)
            label = words(f"feat.name.{name}")
            pen.text(rect.left + 16, y - 9 * is_record, label, 15, palette.TEXT_SECONDARY, 150)
            if is_record:
                pen.canvas.text(
                    rect.left + 16, y + 13, words("summary.record"), 12, GOLD, bold=True
                )
            ink = GOLD if is_record else palette.TEXT
            pen.text(rect.left + rect.width - 16, y, text, 21, ink, 100, "right", bold=True)

    def draw_shards(self, pen: Painter) -> None:
        """In the upper 200 of the right panel."""
        words, record, (left, top, width, _) = self.game.words, self._record, RIGHT
        x, room = left + width / 2, width - 28
        pen.panel(RIGHT, GOLD if record.shards else FAINT)
        badges.medallion(pen.canvas, x, top + 56, 76, "shards")
        gained = f"+{abbreviated(words, record.shards * self.counted)}"
        pen.canvas.text(x, top + 128, gained, 40, GOLD, "center", bold=True, glow=4)
        total = words("summary.shards", shards=abbreviated(words, self._shards))
        pen.text(x, top + 170, total, 14, MUTED, room, "center")
        pen.canvas.line(left + 14, top + 196, left + width - 14, top + 196, FAINT, 1)
