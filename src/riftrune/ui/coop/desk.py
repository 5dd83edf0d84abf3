"""What a keyboard and a mouse can do in a run that a pad does otherwise."""

from typing import Final

import pygame
from pygame.event import Event

from riftrune.devices.device import KEYBOARD_2
from riftrune.devices.hub import Hub
from riftrune.sim import buttons

_MENU_KEYS: Final = {
    pygame.KSCAN_UP: buttons.UP,
    pygame.KSCAN_DOWN: buttons.DOWN,
    pygame.KSCAN_LEFT: buttons.LEFT,
    pygame.KSCAN_RIGHT: buttons.RIGHT,
    pygame.KSCAN_RETURN: buttons.B,
}


class MenuKeys:
    """Somebody alone at the keyboard can work a panel in the field like any menu."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._bits = 0

    def hear(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and self._hub.seating.seat_of(KEYBOARD_2) is None:
            self._bits |= _MENU_KEYS.get(event.scancode, 0)

    def take(self) -> int:
        bits, self._bits = self._bits, 0
        return bits
