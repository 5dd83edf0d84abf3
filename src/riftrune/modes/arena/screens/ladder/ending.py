"""The ladder's ending: the champion among the beaten rivals, and the climb's figures."""

from collections.abc import Sequence
from math import cos, pi, sin, tau
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED, TEXT, TEXT_SECONDARY
from riftrune.modes.arena.rules.rivals.definition import TOP_RUNG, RivalDef
from riftrune.modes.arena.screens.ladder import figures
from riftrune.modes.arena.screens.ladder.records import weapon_name
from riftrune.modes.arena.screens.ladder.session import Finish, LadderSession
from riftrune.presentation import palette
from riftrune.presentation.sound.moods import Mood
from riftrune.screens.result import draw_headline
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, ModeServices, Screen

_GOLD: Final = palette.COMBO_ACTIVE
_CENTRE: Final = WIDTH / 2, 250
_ARRIVAL_TICKS: Final = 14  # from one rival to the next
_RAYS: Final = 16


class EndingScreen(Screen[ModeServices]):
    backdrop_brightness = 0.12

    def __init__(self, session: LadderSession, rivals: Sequence[RivalDef], finish: Finish) -> None:
        super().__init__(session.services)
        self._session = session
        self._rivals = rivals
        self._finish = finish
        self.speaker.play("boss_beaten")
        self.speaker.set_mood(Mood(hearth=1.0))

    def press(self, press: Press) -> None:
        if self.age >= INPUT_LOCKOUT_TICKS and press.action in ("confirm", "start", "back"):
            self.leave()

    def draw(self, painter: Painter) -> None:
        tr, canvas, (x, y) = self.tr, painter.canvas, _CENTRE
        _draw_rays(canvas, painter.seconds)
        name = figures.player_look(self.services).name
        draw_headline(painter, tr("ladder.champion", name=name), _GOLD)
        for place, rival in enumerate(self._rivals):
            side, rank = (-1, 1)[place % 2], (len(self._rivals) - 1 - place) // 2
            opacity = min(1.0, max(0.0, self.age / _ARRIVAL_TICKS - place / 3))
            hop = 7 * abs(sin(painter.seconds * 4 + place)) * (not rival.phases)
            at = x + side * (160 + 94 * rank), y + 62 + 9 * rank - hop
            figures.draw_rival(canvas, self.services, rival, at, 80, opacity)
        figures.draw_player(canvas, self._session, TOP_RUNG, (x, y + 20), 190)
        _draw_crown(canvas, x, y - 84 + 4 * sin(painter.seconds * 2))
        story = tr(f"ladder.ending.{self._session.difficulty}")
        painter.paragraph(Rect(190, 404, 900, 96), story, 20, TEXT, "center")
        for place, (label, value, is_record) in enumerate(self._figures()):
            rect = Rect(130 + place * 260, 516, 240, 126)
            middle, room = rect.left + rect.width / 2, rect.width - 20
            painter.panel(rect, _GOLD if is_record else FAINT, is_record)
            painter.text(middle, rect.top + 24, tr(label), 15, MUTED, room, "center")
            ink = _GOLD if is_record else TEXT_SECONDARY
            painter.text(middle, rect.top + 64, value, 28, ink, room, "center", bold=True)
            if is_record:
                painter.text(middle, rect.top + 104, tr("ladder.record"), 14, _GOLD, room, "center")
        self.draw_prompts(painter, [("confirm", "ladder")])

    def _figures(self) -> list[tuple[str, str, bool]]:
        (climb, best), tr = self._finish, self.tr
        return [
            ("ladder.difficulty", tr(f"ladder.difficulty.{self._session.difficulty}"), False),
            ("ladder.weapon", weapon_name(tr, climb.weapon), False),
            ("ladder.time", figures.clock(climb.frames), not best or climb.frames < best.frames),
            ("ladder.losses", str(climb.losses), not best or climb.losses < best.losses),
        ]


def _draw_rays(canvas: Canvas, seconds: float) -> None:
    x, y = _CENTRE
    canvas.glow(x, y, 200, additive(_GOLD, 0.16))
    for ray in range(_RAYS):
        turn = seconds * 0.1 + ray * tau / _RAYS
        end = x + 330 * cos(turn), y + 150 * sin(turn)
        canvas.line(x, y, *end, additive(_GOLD, 0.22), 2, 0, 26, CLEAR)


def _draw_crown(canvas: Canvas, x: float, y: float) -> None:
    for point in range(-2, 3):
        height, angle = 30 - 5 * abs(point), point * 0.2 - pi / 2
        canvas.kite(x + 11 * point, y, height, 2, 13, _GOLD, glow=5, angle=angle)
    canvas.line(x - 27, y + 3, x + 27, y + 3, _GOLD, 5, 6)
