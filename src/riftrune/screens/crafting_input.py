"""The mouse at the crafting panel: a click becomes the presses that a pad would make."""

from collections.abc import Callable, Sequence

import pygame
from pygame.event import Event

from riftrune.engine.render.frame import Point
from riftrune.sim import buttons


class CraftingInput:
    def __init__(self) -> None:
        self._owed: list[int] = []

    def handle_event(self, event: Event, presses_at: Callable[[Point], Sequence[int]]) -> None:
        if event.type != pygame.MOUSEBUTTONDOWN or self._owed:
            return
        if event.button == pygame.BUTTON_LEFT:
            self._owed = [bits for press in presses_at(event.pos) for bits in (press, 0)]
        elif event.button == pygame.BUTTON_RIGHT:
            self._owed = [buttons.A]

    def next_bits(self, is_open: bool) -> int:
        """The next queued press. The queue is dropped when the panel closes, or it would attack."""
        if not is_open:
            self._owed = []
        return self._owed.pop(0) if self._owed else 0
