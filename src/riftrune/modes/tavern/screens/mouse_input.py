"""Turns the mouse and the shortcut keys into the Tavern's button presses."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from riftrune.engine.render.frame import Point
from riftrune.modes.tavern.rules.heroes.state import Menu
from riftrune.presentation.input.hub import Hub
from riftrune.sim import buttons

Cell = tuple[int, int]  # row and column


class TavernMouseInput:
    """The number keys, the Ultimate's key, the right button, and pointing at the inventory."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._target_cell: Cell | None = None  # where the cursor is still to go
        self._is_clicked = False
        self._stepped_from: Cell | None = None

    def handle_event(self, event: Event, cell_at: Callable[[Point], Cell | None]) -> None:
        if event.type == pygame.MOUSEMOTION and not self._is_clicked:
            self._target_cell = cell_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._target_cell = cell_at(event.pos)
            self._is_clicked = self._target_cell is not None
        elif event.type == pygame.KEYDOWN:
            self._target_cell, self._is_clicked, self._stepped_from = None, False, None

    def add_to(self, bits: int, menu: Menu | None) -> int:
        shortcut = next(iter(self._hub.take_shortcuts()), None)
        self._hub.mouse.attacks &= menu is None
        if menu:
            return bits | self._follow_pointer(menu)
        self._target_cell, self._is_clicked, self._stepped_from = None, False, None
        return bits if shortcut is None else buttons.with_shortcut(bits, shortcut)

    def _follow_pointer(self, menu: Menu) -> int:
        """Each step waits for the last one to show, as online that takes a few frames."""
        at = menu.row, menu.column
        if self._target_cell is None or at == self._stepped_from:
            return 0
        self._stepped_from = None
        if menu.bits & (buttons.DIRECTIONS | buttons.B):
            return 0
        row, column = self._target_cell
        if at == self._target_cell:
            is_clicked, self._is_clicked, self._target_cell = self._is_clicked, False, None
            return buttons.B * is_clicked
        self._stepped_from = at
        if row != menu.row:
            return buttons.DOWN if row > menu.row else buttons.UP
        return buttons.RIGHT if column > menu.column else buttons.LEFT
