"""The open screens, from the main menu at the bottom to the one that gets input."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from riftrune.engine.render.frame import Frame
from riftrune.screens.screen import Screen

if TYPE_CHECKING:
    from riftrune.sim.definitions.catalog import Catalog


class ScreenStack(list[Screen]):
    def replace(self, screens: Sequence[Screen]) -> None:
        """Make `screens` the stack, and close those that leave it, from the top down."""
        gone, self[:] = [screen for screen in self if screen not in screens], screens
        for screen in reversed(gone):
            screen.close()
        self[-1].age = 0

    def content(self) -> "Catalog | None":
        """The content of the topmost screen that brings its own."""
        return next(filter(None, (screen.content for screen in reversed(self))), None)

    def scene(self, between: float) -> Frame | None:
        """The background of the topmost screen that has one."""
        return next(filter(None, (screen.scene(between) for screen in reversed(self))), None)

    def tick_covered(self) -> None:
        for covered in self[:-1]:
            if covered in self:  # a screen under it may just have closed it
                covered.tick_covered()
