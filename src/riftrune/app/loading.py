"""Shown while the kernels compile or load."""

from collections.abc import Callable
from math import tau

from riftrune.app.preparation import Preparation
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.screens.screen import Screen, Ui


class LoadingScreen(Screen):
    backdrop_brightness = 0.15

    def __init__(self, ui: Ui, preparation: Preparation, then: Callable[[], object]) -> None:
        super().__init__(ui)
        self._preparation = preparation
        self._then = then

    def press(self, press: Press) -> None:
        """There is nothing to choose."""

    def tick(self) -> None:
        if self._preparation.is_done:
            self.router.pop()
            self._then()

    def draw(self, painter: Painter) -> None:
        x, y, share, tr = WIDTH / 2, 290, self._preparation.share, self.tr
        painter.canvas.ring(x, y, 70, FAINT, 4)
        painter.canvas.arc(x, y, 70, -tau / 4, tau * share, ACCENT, 4, 8)
        painter.canvas.ring(x, y, 88, palette.RUNE_VIOLET, 2, 5, dashes=9, angle=painter.seconds)
        painter.text(x, y, f"{share:.0%}", 24, align="center", bold=True)
        painter.text(x, 440, tr("loading.title"), 24, align="center", bold=True)
        painter.text(x, 490, tr("loading.once"), 16, MUTED, align="center")
