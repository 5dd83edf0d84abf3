"""Follows the mods' files while somebody practises."""

from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.presentation import palette
from riftrune.screens.services import ProfileServices
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

LOOK_TICKS: Final = FPS // 2

_PLACE: Final = Rect(310, 460, 660, 130)


class ModWatch:
    """While a save has broken a mod, its fault shows and the last good content plays on."""

    def __init__(self, services: ProfileServices) -> None:
        self.fault = ""
        self._services = services
        self._mods = services.home.mods

    def saved_catalog(self) -> Catalog | None:
        """Call on each tick."""
        mods = self._mods
        if self._services.ticks % LOOK_TICKS:
            return None
        before = mods.faults
        if not mods.refresh():
            return None
        # A mod that was broken all along must not hold up the work on another.
        new = (fault for fault in mods.faults if fault == self.fault or fault not in before)
        self.fault = next(new, "")
        if self.fault:
            self._services.speaker.play("menu_denied")
            if not self._services.router.top.is_play:  # the lab's own panel is hidden
                self._services.warn("notice.mod_broken", detail=self.fault)
        return None if self.fault else mods.catalog

    def draw(self, painter: Painter) -> None:
        if self.fault:
            (left, top, width, height), color = _PLACE, palette.HP_MEDIUM
            painter.panel(_PLACE, color, lit=True)
            title = self._services.tr("mods.not_reloaded")
            painter.text(left + 18, top + 24, title, 16, color, width - 36, bold=True)
            painter.paragraph(Rect(left + 18, top + 44, width - 36, height - 54), self.fault, 15)
