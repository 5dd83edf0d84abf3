"""The screen after a lost fight: the rival's taunt, the hint, and one press to try again."""

from collections.abc import Callable
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import TEXT, TEXT_SECONDARY
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.screens.ladder import figures
from riftrune.modes.arena.screens.ladder.rival_panel import hint_of
from riftrune.modes.arena.view.rivals.part import OPENING
from riftrune.presentation.sound.moods import MENU
from riftrune.screens.result import draw_headline
from riftrune.screens.screen import ProfileServices, Screen
from riftrune.sim import buttons

LOCKOUT_TICKS: Final = 30  # the round's end has already given the thumbs 2 s to rest
_HINT: Final = Rect(520, 330, 660, 220)


class DefeatScreen(Screen[ProfileServices]):
    backdrop_brightness = 0.12

    def __init__(
        self, services: ProfileServices, rival: RivalDef, retry: Callable[[], None]
    ) -> None:
        super().__init__(services)
        self._rival = rival
        self._retry = retry
        self.speaker.set_mood(MENU)

    def press(self, press: Press) -> None:
        if self.age < LOCKOUT_TICKS:
            return
        if press.action in ("confirm", "start"):
            self.feedback("confirm")
            self._retry()
        else:
            super().press(press)

    def draw(self, painter: Painter) -> None:
        tr, rival, color = self.tr, self._rival, figures.color_of(self.services, self._rival)
        draw_headline(painter, tr("hud.wins", name=tr.name("rival", rival.id)), color)
        painter.canvas.glow(280, 370, 230, additive(color, 0.16))
        size = 230 if rival.phases else 290
        figures.draw_rival(painter.canvas, self.services, rival, (280, 410), size)
        if taunt := tr.name("about_taunt", rival.id):
            area = Rect(_HINT.left, 170, _HINT.width, 130)
            painter.paragraph(area, tr("ladder.quote", text=taunt), 26, color)
        left, top, width, _ = _HINT
        painter.panel(_HINT, OPENING, lit=True)
        painter.text(left + 24, top + 30, tr("ladder.habit"), 16, OPENING, width - 48, bold=True)
        painter.paragraph(Rect(left + 24, top + 50, width - 48, 104), hint_of(tr, rival), 21, TEXT)
        area = Rect(left + 24, top + 158, width - 48, 52)
        painter.paragraph(area, tr("ladder.about_habits"), 14, TEXT_SECONDARY, keys=self._key_name)
        self.draw_prompts(painter, [("confirm", "retry"), ("back", "ladder")])

    def _key_name(self, button: str) -> str:
        return self.hub.prompts.button(self.device, buttons.BY_NAME[button])
