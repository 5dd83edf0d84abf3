"""The winner's ceremony: a podium, a trophy and confetti."""

from math import sin
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade, from_hex
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import PANEL
from riftrune.modes.arena.bracket import Bracket, Duel
from riftrune.modes.arena.screens.celebration import draw_confetti, draw_rays
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.sound.moods import MENU, SILENCE
from riftrune.screens.result import ResultButtons, draw_headline
from riftrune.screens.screen import ProfileServices, Screen

_GOLD: Final = palette.COMBO_ACTIVE
# The middle, the height and the colour of each step, from the first place down.
_STEPS: Final = (640, 170, _GOLD), (330, 115, from_hex("#C8D4E8")), (950, 75, from_hex("#E08A4A"))
_FLOOR: Final = 552
_RISE_TICKS: Final = 18
_SKY: Final = Rect(0, 0, WIDTH, HEIGHT - 60)
_CONFETTI_COLORS: Final = [colors[0] for colors in palette.PROFILE_COLORS.values()]


class CeremonyScreen(Screen[ProfileServices]):
    backdrop_brightness = 0.15

    def __init__(self, services: ProfileServices, bracket: Bracket) -> None:
        super().__init__(services)
        self.buttons = ResultButtons(self, self._rows)
        assert bracket.champion is not None
        self._champion = bracket.entries[bracket.champion]
        losers = (_losers(bracket, duels) for duels in bracket.rounds()[:-3:-1])
        self.podium = [[self._champion.name], *losers]
        self.speaker.set_mood(SILENCE)
        self.speaker.play("match_won")

    def press(self, press: Press) -> None:
        self.buttons.press(press.action)

    def tick(self) -> None:
        self.buttons.tick()
        if self.age == len(_STEPS) * _RISE_TICKS:
            self.speaker.play("achievement")

    def close(self) -> None:
        self.speaker.set_mood(MENU)

    def draw(self, painter: Painter) -> None:
        canvas = painter.canvas
        draw_confetti(canvas, _SKY, _CONFETTI_COLORS, painter.seconds, min(1, self.age / 40))
        for place, names in enumerate(self.podium):
            age = self.age - (len(_STEPS) - 1 - place) * _RISE_TICKS
            if age > 0:
                self._draw_step(painter, place, names, 1 - (1 - min(1, age / _RISE_TICKS)) ** 3)
        draw_headline(painter, self.tr("bracket.champion", name=self._champion.name), _GOLD)
        self.buttons.draw(painter)
        self.draw_prompts(painter, [("confirm", "choose")])

    def _rows(self) -> list[Row]:
        tr = self.tr
        return [
            Row(tr("pause.main_menu"), self.router.go_home),
            Row(tr("main.bracket"), self.router.pop),
        ]

    def _draw_step(self, painter: Painter, place: int, names: list[str], share: float) -> None:
        (x, height, color), canvas = _STEPS[place], painter.canvas
        top, ink = _FLOOR - height * share, fade(color, share)
        if not place:
            self._draw_trophy(
                canvas, x, top - 158 + 5 * sin(painter.seconds * 2), painter.seconds, ink
            )
        canvas.rect(*Rect(x - 150, top, 300, _FLOOR - top), PANEL, ink, 2, 7, corner=4)
        canvas.text(
            x, (top + _FLOOR) / 2, str(place + 1), height * 0.5, ink, "center", True, glow=5
        )
        for line, name in enumerate(names):
            size = 22 if place else 32
            painter.text(x, top - 30 - 38 * line, name, size, ink, 290, "center", bold=True, glow=3)

    def _draw_trophy(self, canvas: Canvas, x: float, y: float, seconds: float, ink: Color) -> None:
        draw_rays(canvas, (x, y), 230, ink, seconds)
        icons.draw(canvas, x, y, 160, icons.icons_of(self.services.catalog)["trophy"], ink)


def _losers(bracket: Bracket, duels: list[Duel]) -> list[str]:
    beaten = (place for duel in duels for place in duel.sides if place != duel.winner)
    return [bracket.entries[place].name for place in beaten if place is not None]
