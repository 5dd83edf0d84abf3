"""The panel of brushes, tools and kinds of mirroring, and which of each is chosen."""

from collections.abc import Callable, Container
from functools import partial
from typing import Final, NamedTuple, get_args

from msgspec import structs

from riftrune.engine.input.menu import Action
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import cycle
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT, TEXT_SECONDARY
from riftrune.modes.arena.screens.editor import swatches
from riftrune.modes.arena.screens.editor.brushes import Brush
from riftrune.modes.arena.screens.editor.edits import Edits
from riftrune.modes.arena.screens.editor.shapes import STEPS, Mirror, Tool
from riftrune.presentation.floor.themes import FloorColors
from riftrune.presentation.style import identities
from riftrune.screens.screen import Ui
from riftrune.sim.definitions.tiles import PHASES

COLUMNS: Final = 8

_SETTINGS: Final = ("facing", "phase")  # of a device; its link is chosen as it is painted
_PITCH: Final = 37
_HEADING: Final = 24
TOOLBOX_WIDTH: Final = COLUMNS * _PITCH + 20


class Item(NamedTuple):
    name: str
    description: str
    is_chosen: bool
    choose: Callable[[], object]
    picture: Callable[[FloorColors], Canvas]


class Toolbox:
    def __init__(self, ui: Ui, edits: Edits, mirror: Mirror) -> None:
        self._ui, self._catalog, self._brushes = ui, edits.catalog, edits.brushes
        self.brush = self._brushes.groups["heights"][0]
        self.tool: Tool = "pen"
        self.mirror = mirror
        self.focus: tuple[int, int] | None = None  # a column and a row, while it has the buttons
        self.hovered: tuple[int, int] | None = None

    @property
    def settings(self) -> tuple[str, ...]:
        """Those of the brush's device."""
        device = self._catalog.devices.get(self.brush.cell.device or "")
        return device.settings if device else ()

    @property
    def described(self) -> Item:
        """The item that is pointed at, or else the brush."""
        rows, at = self.rows(), self.focus or self.hovered
        if at and at[1] < len(rows) and at[0] < len(items := rows[at[1]][1]):
            return items[at[0]]
        return self._brush_item(self.brush)

    def open(self) -> None:
        """With the cursor on the brush."""
        self.focus = self._place_of_choice(self._brushes.groups) or (0, 0)

    def press(self, action: Action) -> None:
        """A choice closes it, but for a device that has settings to choose next."""
        assert self.focus
        (column, row), rows = self.focus, self.rows()
        if action in STEPS:
            across, down = STEPS[action]
            row = (row + down) % len(rows)
            length = len(rows[row][1])
            self.focus = min(column, length - 1) if down else (column + across) % length, row
            self._ui.feedback("move")
        elif action == "confirm":
            heading, items = rows[row]
            self._choose(items[column])
            self.focus = self._place_of_choice(_SETTINGS) if heading == "devices" else None
        elif action in ("back", "x"):
            self.focus = None
            self._ui.speaker.play("menu_back")

    def next_tool(self) -> None:
        self.tool = cycle(get_args(Tool), self.tool, 1)

    def next_brush(self, step: int) -> None:
        self.brush = cycle(self._brushes.all, self._plain_brush(), step)

    def draw(self, painter: Painter, rect: Rect, colors: FloorColors) -> None:
        painter.panel(rect, ACCENT if self.focus else FAINT, lit=bool(self.focus))
        top, last = rect.top + 4, ""
        for row, (heading, items) in enumerate(self.rows()):
            if heading != last:
                title = self._ui.tr(f"editor.group.{heading}").upper()
                size = 11 / max(1, painter.scale / 1.25)
                painter.text(rect.left + 12, top + 15, title, size, MUTED, rect.width - 24)
                top, last = top + _HEADING, heading
            for column, item in enumerate(items):
                area = Rect(rect.left + 10 + column * _PITCH, top, _PITCH, _PITCH)
                self._draw_item(painter, area, item, (column, row), colors)
            top += _PITCH
        self._draw_description(painter, rect.grown(-12), max(top + 10, rect.bottom - 150), colors)

    def _draw_description(
        self, painter: Painter, rect: Rect, top: float, colors: FloorColors
    ) -> None:
        item, left, width = self.described, rect.left, rect.width
        painter.canvas.line(left, top, rect.right, top, FAINT, 1)
        painter.canvas.extend(item.picture(colors), left + 16, top + 26)
        painter.text(left + 44, top + 26, item.name, 17, ACCENT, width - 44, bold=True)
        body = Rect(left, top + 46, width, rect.bottom - top - 42)
        painter.paragraph(body, item.description, 14, TEXT_SECONDARY)

    def _draw_item(
        self, painter: Painter, area: Rect, item: Item, at: tuple[int, int], colors: FloorColors
    ) -> None:
        canvas, x, y = painter.canvas, area.left + _PITCH / 2, area.top + _PITCH / 2
        canvas.extend(item.picture(colors), x, y)
        if item.is_chosen:
            canvas.box(x, y, _PITCH - 2, _PITCH - 2, fade(ACCENT, 0.1), ACCENT, 2, 3, corner=3)
        if at == (self.focus or self.hovered):
            canvas.box(x, y, _PITCH + 3, _PITCH + 3, CLEAR, TEXT, 2.5, 6, corner=5)
        painter.hotspots.append(Hotspot(area, partial(self._click, item), partial(self._hover, at)))

    def _place_of_choice(self, headings: Container[str]) -> tuple[int, int] | None:
        places = (
            (column, row)
            for row, (heading, items) in enumerate(self.rows())
            for column, item in enumerate(items)
            if item.is_chosen and heading in headings
        )
        return next(places, None)

    def _hover(self, at: tuple[int, int]) -> None:
        self.focus, self.hovered = None, at

    def _click(self, item: Item) -> None:
        self._choose(item)
        self.focus = None

    def _choose(self, item: Item) -> None:
        item.choose()
        self._ui.feedback("confirm")

    def rows(self) -> list[tuple[str, list[Item]]]:
        """The settings follow the devices, so the rows above them never move."""
        brushes = {
            name: list(map(self._brush_item, group)) for name, group in self._brushes.groups.items()
        }
        devices = brushes.pop("devices")
        groups = {
            "tool": [self._option("tool", one, swatches.tool_swatch) for one in get_args(Tool)],
            "mirror": [
                self._option("mirror", one, swatches.mirror_swatch) for one in get_args(Mirror)
            ],
            **brushes,
            "devices": devices,
            "facing": [self._setting("facing", one, swatches.facing_swatch) for one in STEPS],
            "phase": [self._setting("phase", one, _phase_swatch) for one in range(PHASES)],
        }
        return [
            (name, items[start : start + COLUMNS])
            for name, items in groups.items()
            if name not in _SETTINGS or name in self.settings
            for start in range(0, len(items), COLUMNS)
        ]

    def _plain_brush(self) -> Brush:
        """The chosen one without its settings."""
        address = self.brush.address
        return next((one for one in self._brushes.all if address == one.address != ""), self.brush)

    def _brush_item(self, brush: Brush) -> Item:
        tr, (section, _, name) = self._ui.tr, brush.address.partition(".")
        if name:
            texts = tr.name(section, name), tr.name(f"about_{section}", name)
        else:
            key = f"editor.brush.{brush.kind}"
            texts = tr(key, number=brush.number), tr(f"{key}_hint")
        is_chosen = brush in (self.brush, self._plain_brush())
        shown = self.brush if is_chosen else brush
        choose = partial(setattr, self, "brush", shown)
        return Item(*texts, is_chosen, choose, partial(self._brush_picture, shown))

    def _brush_picture(self, brush: Brush, colors: FloorColors) -> Canvas:
        if brush.kind != "spawn":
            return swatches.brush_swatch(self._catalog, brush, colors)
        canvas = Canvas()
        swatches.paint_spawn(canvas, 0, 0, 10, identities(self._ui.settings)[brush.number - 1])
        return canvas

    def _option(self, kind: str, value: str, picture: Callable[..., Canvas]) -> Item:
        tr, is_chosen = self._ui.tr, getattr(self, kind) == value
        hint = tr.get(f"editor.{kind}.{value}_hint") or tr(f"editor.{kind}.hint")
        choose = partial(setattr, self, kind, value)
        return Item(tr(f"editor.{kind}.{value}"), hint, is_chosen, choose, lambda _: picture(value))

    def _setting(self, kind: str, value: object, picture: Callable[..., Canvas]) -> Item:
        def choose() -> None:
            self.brush = self.brush._replace(cell=structs.replace(self.brush.cell, **{kind: value}))

        tr, is_chosen = self._ui.tr, getattr(self.brush.cell, kind) == value
        name = tr(f"editor.group.{kind}") + (f" {value}/{PHASES}" if kind == "phase" else "")
        return Item(name, tr(f"editor.{kind}_hint"), is_chosen, choose, lambda _: picture(value))


def _phase_swatch(phase: int) -> Canvas:
    canvas = Canvas()
    swatches.paint_phase(canvas, 0, 0, 11, phase)
    return canvas
