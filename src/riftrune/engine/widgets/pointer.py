"""The mouse in menus: it hovers, clicks and drags the hotspots of the last drawn frame."""

from collections.abc import Callable

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Press
from riftrune.engine.input.mouse import Mouse
from riftrune.engine.render.frame import Point
from riftrune.engine.widgets.painter import Hotspot


class Pointer:
    def __init__(self, mouse: Mouse) -> None:
        self.hotspots: list[Hotspot] = []
        self.to_logical: Callable[[Point], Point] = lambda point: point
        self._mouse = mouse
        self._dragged: Hotspot | None = None

    @property
    def position(self) -> Point:
        return self.to_logical(self._mouse.position)

    def update(self, device: Device, in_play: bool) -> list[Press]:
        """Hover, click and drag. The wheel and the right button come back as `device`'s presses."""
        moved, click, right_click, wheel = self._mouse.take()
        if in_play:
            return []
        at = self.to_logical(click) if click else self.position
        under = [spot for spot in self.hotspots if spot.rect.holds(at)] if moved or click else []
        for spot in under:
            if spot.hover:
                spot.hover()
        if click:
            self._dragged = under[-1] if under else None
            if under and under[-1].click:
                under[-1].click()
        if self._dragged and self._dragged.drag and (moved or click):
            left, _, width, _ = self._dragged.rect
            self._dragged.drag(min(1, max(0, (at[0] - left) / width)))
        if not self._mouse.held:
            self._dragged = None
        if right_click:
            return [Press(device, "back")]
        return [Press(device, "up" if wheel > 0 else "down")] if wheel else []
