"""`Scene` is the context that every HUD part draws from. `Drawings` caches what they draw."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.presentation.hud.layout import Layout
from riftrune.presentation.style import Style
from riftrune.sim.world import World

Kept = TypeVar("Kept")


class Drawings:
    """Canvases that are drawn again only when what they show has changed."""

    def __init__(self, record_text: bool) -> None:
        self._record_text = record_text
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def get(self, name: Hashable, shows: object, draw: Callable[[Canvas], object]) -> Canvas:
        def drawn() -> Canvas:
            canvas = Canvas(self._record_text)
            draw(canvas)
            return canvas

        return self.remember(name, shows, drawn)

    def remember(self, name: Hashable, shows: object, make: Callable[[], Kept]) -> Kept:
        kept = self._kept.get(name)
        if kept is None or kept[0] != shows:
            kept = self._kept[name] = shows, make()
        value: Kept = kept[1]
        return value


class Scene(NamedTuple):
    world: World
    style: Style
    layout: Layout
    drawings: Drawings
    now: int  # frames of real time
    panels: Sequence[Rect] = ()  # the cards, guides and crafting panels that cover the field
    is_between_rounds: bool = False  # then the crafting panels fill the screen
    # By player: the buttons that do nothing on the crafting panel until they stop tapping them.
    blocked_buttons: Sequence[int] = ()

    def tapped_buttons(self, player: int) -> int:
        return self.blocked_buttons[player] if self.is_between_rounds else 0

    def color_of(self, player: int) -> Color:
        return self.style.looks[player].identity.primary
