"""Toasts: short messages that slide in at the top of the screen, one after another."""

from collections import deque
from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.timing import TICK_RATE
from riftrune.engine.widgets.painter import Painter

_MAX_QUEUED: Final = 12
_MAX_TEXT_LENGTH: Final = 240
_SLIDE_TICKS: Final = 10


class Toast(NamedTuple):
    title: str
    text: str
    color: Color
    sound: str = ""  # played as it appears


class Toasts:
    def __init__(self) -> None:
        self.waiting: deque[Toast] = deque()
        self.postponed: deque[Toast] = deque()
        self._age = 0
        self._is_showing_postponed = False

    def show(self, title: str, text: str, color: Color) -> None:
        toast = Toast(title, text[:_MAX_TEXT_LENGTH], color)
        if toast not in self.waiting and len(self.waiting) < _MAX_QUEUED:
            self.waiting.append(toast)

    def postpone(self, toast: Toast) -> None:
        """For news that can wait until the player is not busy."""
        if toast not in self.postponed:
            self.postponed.append(toast)

    def tick(self, is_busy: bool = False) -> str:
        """Returns the sound of a toast that appears, if any."""
        if self._is_showing_postponed and (is_busy or not self.waiting):
            self._withdraw()
        if self.postponed and not (self.waiting or is_busy):
            self.waiting.append(self.postponed.popleft())
            self._is_showing_postponed, self._age = True, 0
        if not self.waiting:
            return ""
        self._age += 1
        sound = self.waiting[0].sound if self._age == 1 else ""
        if self._age >= _ticks_to_read(self.waiting[0]):
            self.waiting.popleft()
            self._is_showing_postponed, self._age = False, 0
        return sound

    def _withdraw(self) -> None:
        """The player is busy again. A toast that they had no time to read comes back later."""
        if self.waiting:
            toast = self.waiting.popleft()
            if 2 * self._age < _ticks_to_read(toast):
                self.postponed.appendleft(toast)
        self._is_showing_postponed, self._age = False, 0

    def draw(self, painter: Painter, in_play: bool) -> None:
        if not self.waiting:
            return
        title, text, color, _ = toast = self.waiting[0]
        width = (300 + min(len(text), 120)) * min(painter.scale, 1.3)
        lines = 1 + int(len(text) * 9.5 * painter.scale / (width - 32))
        height = (38 + 21 * lines) * painter.scale
        out = 1 - min(_SLIDE_TICKS, self._age, _ticks_to_read(toast) - self._age) / _SLIDE_TICKS
        # In play the corners belong to the players' cards.
        left = (WIDTH - width) / 2 if in_play else WIDTH - width - 16
        top = (84 if in_play else 14) - out * out * (height + 90)
        painter.panel(Rect(left, top, width, height), color, lit=True)
        painter.text(left + 16, top + 18 * painter.scale, title, 15, color, width - 32, bold=True)
        body = Rect(left + 16, top + 30 * painter.scale, width - 32, 21.5 * lines * painter.scale)
        painter.paragraph(body, text, 14)


def _ticks_to_read(toast: Toast) -> int:
    return 3 * TICK_RATE + 2 * len(toast.text)
