"""The screen that is shown while a name lookup or Steam has not answered yet."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from math import tau
from typing import Generic, TypeVar

from riftrune.engine.render.frame import WIDTH
from riftrune.engine.transport import addresses
from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT
from riftrune.screens.online.message import MessageScreen
from riftrune.screens.screen import Screen, Ui

T = TypeVar("T")


class ConnectingScreen(Screen, Generic[T]):
    """Both `answer` and `then` may fail with a `NetworkError`, which is shown."""

    def __init__(
        self, ui: Ui, address: str, answer: Future[T], then: Callable[[T], object]
    ) -> None:
        super().__init__(ui)
        self._address = address
        self._answer = answer
        self._then = then

    def tick(self) -> None:
        if not self._answer.done():
            return
        self.router.pop()
        try:
            self._then(self._answer.result())
        except NetworkError as error:
            self.router.push(MessageScreen(self.ui, error.reason, **error.values))

    def close(self) -> None:
        self._answer.cancel()

    def draw(self, painter: Painter) -> None:
        draw_connecting(self, painter, self._address)


def look_up(typed: Address) -> Future[Address]:
    """In a daemon thread: an executor's would keep the game from ending until it is done."""
    found: Future[Address] = Future()
    found.set_running_or_notify_cancel()

    def work() -> None:
        try:
            found.set_result(addresses.resolve(typed))
        except NetworkError as error:
            found.set_exception(error)

    threading.Thread(target=work, name="name lookup", daemon=True).start()
    return found


def draw_connecting(screen: Screen, painter: Painter, address: str) -> None:
    x, y = WIDTH / 2, 290
    painter.canvas.ring(x, y, 70, FAINT, 4)
    painter.canvas.arc(x, y, 70, painter.seconds * 4, tau / 4, ACCENT, 4, 8)
    text = screen.tr("online.calling", address=address[:60])
    painter.text(x, 440, text, 24, room=1100, align="center", bold=True)
    screen.draw_prompts(painter, [("back", "back")])
