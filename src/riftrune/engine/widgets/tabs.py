"""A row of tabs, switched with the shoulder buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from riftrune.engine.input.menu import Action
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.key_cap import button_prompt, prompt_width
from riftrune.engine.widgets.menu import Feedback, cycle
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED, TEXT

_GAP = 34


class Tabs:
    def __init__(
        self, feedback: Feedback, names: Sequence[str], changed: Callable[[], object] = lambda: None
    ) -> None:
        self.name = names[0]
        self._names = names
        self._feedback = feedback
        self._changed = changed

    def press(self, action: Action) -> None:
        if action in ("tab_left", "tab_right"):
            self.choose(cycle(self._names, self.name, 1 if action == "tab_right" else -1))

    def choose(self, name: str) -> None:
        self.name = name
        self._feedback("switch_tab")
        self._changed()

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        title: Callable[[str], str],
        key: Callable[[Action], str],
    ) -> None:
        left, top, width, height = rect
        y, cap = top + height / 2, 22 * painter.scale
        caps = sum(prompt_width(key(action), cap) for action in ("tab_left", "tab_right"))
        titles = [title(name).upper() for name in self._names]
        size = painter.fitted("".join(titles), 19, width - caps - _GAP * (len(titles) + 1))
        x = left + button_prompt(painter.canvas, left, y, key("tab_left"), cap, MUTED) + _GAP
        for name, text in zip(self._names, titles, strict=True):
            extent, is_open = text_width(text, size), name == self.name
            painter.canvas.text(x, y, text, size, TEXT if is_open else MUTED, bold=is_open)
            if is_open:
                painter.canvas.line(x, y + size, x + extent, y + size, ACCENT, 2.5, 6)
            place = Rect(x - _GAP / 2, top, extent + _GAP, height)
            painter.hotspots.append(Hotspot(place, partial(self.choose, name)))
            x += extent + _GAP
        button_prompt(painter.canvas, x, y, key("tab_right"), cap, MUTED)
