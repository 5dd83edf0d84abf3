"""Logs the presses that led from the main menu to the present screen, for a crash report."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.profile.crash_reports import MOST_PRESSES, MenuPress
from riftrune.screens.screen import Screen, Ui

# What is pressed there can spell a name or a password, or would reach other machines again.
_PRIVATE: Final = (
    "riftrune.screens.online.",
    "riftrune.screens.text_entry",
    "riftrune.screens.profiles.naming",
)


class MenuLog:
    def __init__(self) -> None:
        self.presses: list[MenuPress] = []

    def note(self, stack: Sequence[Screen[Ui]], press: Press) -> None:
        """Call before the top screen gets `press`."""
        top = stack[-1]
        name, age = type(top).__name__, min(top.age, MenuPress.LONGEST_AGE)
        if len(stack) == 1 and press.action in ("confirm", "start"):
            self.presses.clear()
        if len(self.presses) < MOST_PRESSES and not is_private(stack):
            row = menu.index if (menu := getattr(top, "menu", None)) else None
            self.presses.append(MenuPress(name, age, row, press.action))


def is_private(stack: Sequence[Screen[Ui]]) -> bool:
    return any(type(screen).__module__.startswith(_PRIVATE) for screen in stack)
