"""Follows the mods' files while somebody practises."""

from typing import Final

from riftrune.app.game import Game
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.presentation import palette
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

LOOK_TICKS: Final = FPS // 2

_PLACE: Final = Rect(310, 460, 660, 130)


class ModWatch:
    """While a save has broken a mod, its fault shows and the last good content plays on."""

    def __init__(self, game: Game) -> None:
        self.fault = ""
        self._game = game
        self._shelf = game.home.mods

    def saved_catalog(self) -> Catalog | None:
        """Call on each tick."""
        shelf = self._shelf
        if self._game.ticks % LOOK_TICKS:
            return None
        before = shelf.faults
        if not shelf.refresh():
            return None
        # A mod that was broken all along must not hold up the work on another.
        new = (fault for fault in shelf.faults if fault == self.fault or fault not in before)
        self.fault = next(new, "")
        if self.fault:
            self._game.speaker.play("menu_denied")
            if not self._game.top.is_play:  # the lab's own panel is hidden
                self._game.warn("notice.mod_broken", detail=self.fault)
        return None if self.fault else shelf.catalog

    def draw(self, pen: Painter) -> None:
        if self.fault:
            (left, top, width, height), color = _PLACE, palette.HP_MEDIUM
            pen.panel(_PLACE, color, lit=True)
            title = self._game.words("mods.not_reloaded")
            pen.text(left + 18, top + 24, title, 16, color, width - 36, bold=True)
            pen.paragraph(Rect(left + 18, top + 44, width - 36, height - 54), self.fault, 15)
