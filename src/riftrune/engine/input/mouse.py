"""The mouse, in the window's own coordinates."""

from typing import Final, NamedTuple

import pygame
from pygame.event import Event

Point = tuple[int, int]

EVENTS: Final = frozenset(
    (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
)


class MouseInput(NamedTuple):
    """What the mouse did since it was last asked."""

    moved: bool = False
    click: Point | None = None
    right_click: bool = False
    wheel: int = 0  # notches; up is positive


class Mouse:
    def __init__(self) -> None:
        self.position: Point = (0, 0)
        self.held = False  # the left button, for dragging a slider
        self.right_held = False
        self.attacks = True  # whether clicks in play attack, rather than operate an overlay
        # An idle pointer must not aim: true from a click in play until a key attacks instead.
        self.aiming = False
        self._input = MouseInput()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._input = self._input._replace(wheel=self._input.wheel + event.y)
            return
        self.position = event.pos
        down = event.type == pygame.MOUSEBUTTONDOWN
        if event.type == pygame.MOUSEMOTION:
            self._input = self._input._replace(moved=True)
        elif event.button == pygame.BUTTON_LEFT:
            self.held = down
            if down:
                self._input = self._input._replace(click=event.pos)
        elif event.button == pygame.BUTTON_RIGHT:
            self.right_held = down
            if down:
                self._input = self._input._replace(right_click=True)

    def take(self) -> MouseInput:
        taken, self._input = self._input, MouseInput()
        return taken

    def release(self) -> None:
        self.held = self.right_held = False
        self._input = MouseInput()
