"""Turns the mouse and the shortcut keys into Survival's button presses."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from riftrune.engine.render.frame import Point
from riftrune.modes.survival.rules.levels import DEAF_FRAMES
from riftrune.modes.survival.rules.state import Survivor
from riftrune.presentation.input.hub import Hub
from riftrune.sim import buttons


class SurvivalMouseInput:
    """The number keys, the Ultimate's key, the right button, and pointing at level-up cards."""

    def __init__(self, hub: Hub, is_online: bool) -> None:
        self._hub = hub
        self._is_online = is_online
        self._hovered: int | None = None
        self._clicked: int | None = None
        self._spent: set[int] = set()  # held since a choice of cards, so not meant for the hotbar

    def handle_event(self, event: Event, card_at: Callable[[Point], int | None]) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._hovered = card_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._clicked = card_at(event.pos)

    def add_to(self, bits: int, survivor: Survivor) -> int:
        held, clicked, self._clicked = self._hub.take_shortcuts(), self._clicked, None
        self._hub.mouse.attacks &= not survivor.offer
        if survivor.offer:
            self._spent = set(held)
            numbers = [
                number for number in (clicked, *held) if number in range(len(survivor.offer))
            ]
            bits |= self._toward_hovered(survivor)
        else:
            self._spent, self._hovered = self._spent & {*held}, None
            numbers = [number for number in held if number not in self._spent]
        shortcut = next(iter(numbers), None)
        return bits if shortcut is None else buttons.with_shortcut(bits, shortcut)

    def _toward_hovered(self, survivor: Survivor) -> int:
        """Press toward the hovered card. Not online, where the delayed cursor would overshoot."""
        if self._hovered is None or self._hovered == survivor.cursor or self._is_online:
            self._hovered = None
            return 0
        if survivor.choice_frames < DEAF_FRAMES or survivor.bits & buttons.HORIZONTAL:
            return 0
        return buttons.RIGHT if self._hovered > survivor.cursor else buttons.LEFT
