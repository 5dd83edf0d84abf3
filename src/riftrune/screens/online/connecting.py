"""The screens that wait for a name lookup or Steam, and say why a connection failed or ended."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from math import tau
from typing import Generic, TypeVar

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.transport import addresses
from riftrune.engine.transport.addresses import Address, NetworkError
from riftrune.engine.transport.identity import readable
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.text.faults import describe_fault
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS, Screen, Ui

T = TypeVar("T")


class ConnectingScreen(Screen[Ui], Generic[T]):
    """Waits for `answer` and hands it to `then`. A `NetworkError` from either is shown."""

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
            self.router.push(MessageScreen(self.services, error.reason, **error.values))

    def close(self) -> None:
        self._answer.cancel()

    def draw(self, painter: Painter) -> None:
        draw_connecting(self, painter, self._address)


def wait_for(
    ui: Ui,
    label: str,
    request: Callable[[], Future[T]],
    then: Callable[[T], object],
    modes: Iterable[str],
) -> None:
    """Load `modes`, send the request, and call `then` with the answer."""
    router = ui.router
    router.when_loaded(lambda: router.push(ConnectingScreen(ui, label, request(), then)), *modes)


def look_up(typed: Address) -> Future[Address]:
    """Resolve a name in a daemon thread. An executor's thread would delay the game's exit."""
    found: Future[Address] = Future()
    found.set_running_or_notify_cancel()

    def work() -> None:
        try:
            found.set_result(addresses.resolve(typed))
        except NetworkError as error:
            found.set_exception(error)

    threading.Thread(target=work, name="name lookup", daemon=True).start()
    return found


def draw_connecting(screen: Screen[Ui], painter: Painter, address: str) -> None:
    _draw_waiting(painter, screen.tr("online.calling", address=address[:60]))
    screen.draw_prompts(painter, [("back", "back")])


def draw_knocking(screen: Screen[Ui], painter: Painter, key: str, offers_password: bool) -> None:
    _draw_waiting(painter, screen.tr("online.knocking"))
    painter.text(
        WIDTH / 2,
        490,
        screen.tr("online.own_key", fingerprint=readable(key)),
        16,
        MUTED,
        1100,
        "center",
    )
    password: list[tuple[Action, str]] = [("confirm", "password")] if offers_password else []
    screen.draw_prompts(painter, [*password, ("back", "back")])


def _draw_waiting(painter: Painter, text: str) -> None:
    x, y = WIDTH / 2, 290
    painter.canvas.ring(x, y, 70, FAINT, 4)
    painter.canvas.arc(x, y, 70, painter.seconds * 4, tau / 4, ACCENT, 4, 8)
    painter.text(x, 440, text, 24, room=1100, align="center", bold=True)


class MessageScreen(Screen[Ui]):
    def __init__(self, ui: Ui, reason: str, /, **values: object) -> None:
        super().__init__(ui)
        self.reason = reason
        if reason == "bad_mod":
            values["host"] = describe_fault(ui.tr, str(values["host"]))
        self._text = ui.tr(f"online.error.{reason}", **values)[:300]
        ui.speaker.play("menu_denied")

    def press(self, press: Press) -> None:
        if self.age >= INPUT_LOCKOUT_TICKS // 2 and press.action in ("confirm", "back", "start"):
            self.leave()

    def draw(self, painter: Painter) -> None:
        painter.panel(Rect(240, 210, 800, 280), palette.HP_MEDIUM, lit=True)
        painter.canvas.text(WIDTH / 2, 266, "⚠", 48, palette.HP_MEDIUM, "center", glow=5)
        painter.paragraph(Rect(272, 312, 736, 156), self._text, 20, align="center")
        self.draw_prompts(painter, [("confirm", "next")])
