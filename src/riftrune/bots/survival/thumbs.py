"""The presses that only Survival has: hops, the hotbar and the Ultimate."""

from collections import deque

from riftrune.bots.hands import Pad
from riftrune.sim import buttons
from riftrune.sim.controls import ULTIMATE_FRAMES


class Thumbs(Pad):
    def hop(self, way: int) -> None:
        self._chord(buttons.A, [way])

    def use_slot(self, slot: int) -> None:
        """The slot's direction must be pressed anew, even if the bot is walking that way."""
        way = buttons.HOTBAR_DIRECTIONS[slot]
        across = buttons.VERTICAL if way & buttons.HORIZONTAL else buttons.HORIZONTAL
        self._chord(buttons.Y, [self.walking & ~way, self.walking & across | way])
        self._presses[0] = 0

    def use_ultimate(self) -> None:
        """A change of direction meanwhile would use the hotbar."""
        self._chord(buttons.Y, [self.walking] * (ULTIMATE_FRAMES + 1))
        self._presses[0] = 0

    def _chord(self, button: int, ways: list[int]) -> None:
        self._motion = deque(ways)
        self.press(button, len(ways))
