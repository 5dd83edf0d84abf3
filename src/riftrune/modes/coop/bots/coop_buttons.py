"""The presses that the Arena lacks: hops, the hotbar, items and the Ultimate."""

from collections import deque

from riftrune.bots.button_output import ButtonOutput
from riftrune.sim import buttons
from riftrune.sim.fighter.controls import ULTIMATE_FRAMES


class CoopButtons(ButtonOutput):
    def hop(self, way: int) -> None:
        self._motion = deque([way])
        self.press(buttons.A)

    def use_slot(self, slot: int) -> None:
        """The slot's direction must be pressed anew, even if the bot is walking that way."""
        way = buttons.HOTBAR_DIRECTIONS[slot]
        across = buttons.VERTICAL if way & buttons.HORIZONTAL else buttons.HORIZONTAL
        self._hold_y([self.walking & ~way, self.walking & across | way])

    def use_item(self) -> None:
        self._hold_y([self.walking])

    def use_ultimate(self) -> None:
        """A change of direction meanwhile would use the hotbar."""
        self._hold_y([self.walking] * ULTIMATE_FRAMES)

    def _hold_y(self, ways: list[int]) -> None:
        """One frame without Y leads in, so that the walk is not read as a slot."""
        self._motion = deque([self.walking, *ways])
        self._presses = deque([0] + [buttons.Y] * len(ways))
