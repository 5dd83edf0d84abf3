"""Looks a host's name up without stopping the picture."""

import threading
from collections.abc import Callable
from math import tau

from riftrune.net import addresses
from riftrune.net.addresses import Address, NetworkError
from riftrune.ui.game import Game
from riftrune.ui.online.message import MessageScreen
from riftrune.ui.screen import Screen
from riftrune.ui.widgets.pen import ACCENT, FAINT, Pen
from riftrune.view.gl.frame import WIDTH


class ConnectingScreen(Screen):
    def __init__(self, game: Game, typed: Address, then: Callable[[Address], object]) -> None:
        super().__init__(game)
        self._typed = typed
        self._then = then
        self._answer: Address | NetworkError | None = None
        threading.Thread(target=self._look_up, name="name lookup", daemon=True).start()

    def tick(self) -> None:
        game, answer = self.game, self._answer
        if answer is None:
            return
        game.pop()
        if isinstance(answer, NetworkError):
            game.push(MessageScreen(game, answer.reason, **answer.values))
        else:
            self._then(answer)

    def draw(self, pen: Pen) -> None:
        draw_calling(self, pen, str(self._typed))

    def _look_up(self) -> None:
        try:
            self._answer = addresses.resolve(self._typed)
        except NetworkError as error:
            self._answer = error


def draw_calling(screen: Screen, pen: Pen, address: str) -> None:
    x, y = WIDTH / 2, 290
    pen.canvas.ring(x, y, 70, FAINT, 4)
    pen.canvas.arc(x, y, 70, pen.seconds * 4, tau / 4, ACCENT, 4, 8)
    text = screen.game.words("online.calling", address=address[:60])
    pen.text(x, 440, text, 24, room=1100, align="center", bold=True)
    screen.draw_prompts(pen, [("back", "back")])
