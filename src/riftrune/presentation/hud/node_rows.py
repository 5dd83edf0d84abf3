"""The crafting panel's rows for a weapon's nodes: those owned, the next one's choices, the rest."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import builds, icons, weapon_text, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim.combat.builds import build_of
from riftrune.sim.commands import Command
from riftrune.sim.definitions.moves import NodeChoice, Weapon
from riftrune.sim.fighter.crafting import CHOICE_BUTTONS, Craft, TakeWeapon
from riftrune.sim.state import Fighter

_NAME: Final = 11.5
_TEXT: Final = 10
_SMALLEST_NAME: Final = 9.2  # below this, a later node shows only its icons
_LEGIBLE: Final = 7  # at any scale
_LINE: Final = 11.5
_ROW: Final = 20
_AMBER: Final = palette.GLYPH_OVERCHARGE


class PanelRow(NamedTuple):
    height: float
    draw: Callable[[Canvas, Rect], None]
    command_at: Callable[[Rect, float], Command | None] = lambda rect, x: None


class NodeRows:
    """For a panel that is `width` wide inside, with all its lengths times `scale`."""

    def __init__(
        self, scene: Scene, fighter: Fighter, weapon: Weapon, width: float, scale: float
    ) -> None:
        self._scene, self._fighter, self._weapon = scene, fighter, weapon
        self._catalog, self._tr, self._scale = scene.world.catalog, scene.style.tr, scale
        self._build = build_of(self._catalog, fighter, weapon.id)
        self._is_in_hand = weapon.id == fighter.weapon
        self._icon_room = min(34 * scale, width / 7.5)
        self._text_room = width - self._icon_room - 4 * scale

    def rows(self, only_next: bool, describes: bool = True) -> Iterator[PanelRow]:
        """Once the weapon is whole, its three choices take the room of the next node's two."""
        height, owned = _ROW * self._scale, len(self._build)
        if owned == len(self._weapon.nodes) and not only_next:
            yield from map(self._card, self._build)
            return
        for index, node in enumerate(self._weapon.nodes):
            if index == owned:
                yield PanelRow(height, partial(self._heading, index))
                for place, choice in enumerate(self._catalog.choices_of(node)):
                    yield self._card(choice, place, describes)
            elif index < owned and (not only_next or owned == len(self._weapon.nodes)):
                yield PanelRow(height, partial(self._owned, self._build[index]))
            elif not only_next:
                yield PanelRow(height, partial(self._later, index))

    def _card(
        self, choice: NodeChoice, place: int | None = None, describes: bool = True
    ) -> PanelRow:
        """`place` is that of a choice on offer."""
        text = weapon_text.describe(self._tr, choice) if choice.id and describes else ""
        lines = widgets.wrapped(text, _TEXT * self._scale, self._text_room)
        number, command = list(self._catalog.weapons).index(self._weapon.id), None
        if place is not None:
            command = Craft(number, place) if self._is_in_hand else TakeWeapon(number)
        height = (26 + _LINE * len(lines)) * self._scale
        draw = partial(self._draw_card, choice, place, lines)
        return PanelRow(height, draw, lambda rect, x: command)

    def _draw_card(
        self, choice: NodeChoice, place: int | None, lines: list[str], canvas: Canvas, rect: Rect
    ) -> None:
        scale, icon = self._scale, builds.icon_of(self._catalog, choice)
        middle, left, right = rect.top + rect.height / 2, rect.left + self._icon_room, rect.right
        name_left, y = left, rect.top + 12.5 * scale
        if place is not None:
            is_lit = self._is_in_hand and self._can_pay(len(self._build))
            color = icon.color if is_lit else widgets.DIM
            x, box = rect.left + rect.width / 2, (rect.width + 4, rect.height - 3 * scale)
            canvas.box(x, middle, *box, fade(color, 0.1), fade(color, 0.6), 1.0, corner=3)
            if is_lit:
                name_left += self._prompt(canvas, left, y, rect.width * 0.45, place) + 5 * scale
                right -= self._tap_warning(canvas, rect, y, place)
        size = min(self._icon_room * 0.68, rect.height * 0.7)
        icons.draw(canvas, rect.left + self._icon_room * 0.47, middle, size, icon)
        name, room = weapon_text.name_of(self._tr, choice), right - name_left - 3 * scale
        widgets.write(canvas, name_left, y, name, _NAME * scale, room, icon.color, bold=True)
        for number, line in enumerate(lines):
            line_y = y + (15 + number * _LINE) * scale
            widgets.write(canvas, left, line_y, line, _TEXT * scale, self._text_room)

    def _prompt(self, canvas: Canvas, left: float, y: float, room: float, place: int) -> float:
        """The button that buys a choice. Returns its width."""
        player, button = self._fighter.index, CHOICE_BUTTONS[place]
        parts: list[str | Key] = [Key(self._scene.style.looks[player].label(button))]
        size = 10 * self._scale
        width = min(room, widgets.phrase_width(parts, size))
        widgets.phrase(canvas, left + width / 2, y, parts, size, room, palette.TEXT)
        return width

    def _tap_warning(self, canvas: Canvas, rect: Rect, y: float, place: int) -> float:
        """At the far end of the row, or it would read as a part of the name. Returns its width."""
        if not self._scene.tapped_buttons(self._fighter.index) & CHOICE_BUTTONS[place]:
            return 0
        scale, text = self._scale, self._tr("hud.stop_tapping")
        right, room = rect.right - 4 * scale, rect.width * 0.3
        width = widgets.write(canvas, right, y, text, _TEXT * scale, room, _AMBER, "right")
        sign = self._scene.icons["warning"]
        icons.draw(canvas, right - width - 9 * scale, y, 11 * scale, sign, _AMBER)
        return width + 22 * scale

    def _owned(self, choice: NodeChoice, canvas: Canvas, rect: Rect) -> None:
        scale, y, left = self._scale, rect.top + rect.height / 2, rect.left + self._icon_room
        x = rect.left + self._icon_room * 0.47
        builds.draw_socket(canvas, x, y, 18 * scale, self._catalog, choice)
        name = weapon_text.name_of(self._tr, choice)
        widgets.write(canvas, left, y, name, 10.5 * scale, self._text_room - 16 * scale)
        color = self._scene.color_of(self._fighter.index)
        icons.draw(canvas, rect.right - 8 * scale, y, 11 * scale, self._scene.icons["ready"], color)

    def _heading(self, index: int, canvas: Canvas, rect: Rect) -> None:
        node, y = self._weapon.nodes[index], rect.top + rect.height * 0.55
        color = _AMBER if self._can_pay(index) else palette.COMBO_ERROR
        room = self._price(canvas, rect, y, index, color) - rect.left
        text = weapon_text.kind_of(self._tr, node, index).upper()
        text = self._tr("hud.node.needs_magic", effect=text) if node.needs_magic else text
        widgets.write(canvas, rect.left, y, text, 10 * self._scale, room, _AMBER, bold=True)

    def _later(self, index: int, canvas: Canvas, rect: Rect) -> None:
        scale, y, tint = self._scale, rect.top + rect.height / 2, palette.TEXT_SECONDARY
        choices = self._catalog.choices_of(self._weapon.nodes[index])
        names = [weapon_text.name_of(self._tr, choice) for choice in choices]
        x, gaps = rect.left + 2 * scale, 26 * scale * len(names)
        room = self._price(canvas, rect, y, index, tint) - x - gaps
        size = min(_TEXT * scale, room / max(1.0, text_width("".join(names), 1.0)))
        if size < max(_SMALLEST_NAME * scale, _LEGIBLE):
            names = [""] * len(names)
        for choice, name in zip(choices, names, strict=True):
            icon = builds.icon_of(self._catalog, choice)
            icons.draw(canvas, x + 7 * scale, y, 12 * scale, icon, fade(icon.color, 0.7))
            x += widgets.write(canvas, x + 17 * scale, y, name, size, room, tint) + 26 * scale

    def _price(self, canvas: Canvas, rect: Rect, y: float, index: int, color: Color) -> float:
        """Returns where the room to its left ends."""
        scale, cost = self._scale, str(self._weapon.nodes[index].cost)
        right = rect.right - 3
        right -= widgets.write(canvas, right, y, cost, 12 * scale, 30 * scale, color, "right", True)
        icons.draw(canvas, right - 8 * scale, y, 11 * scale, self._scene.icons["materials"], color)
        return right - 17 * scale

    def _can_pay(self, index: int) -> bool:
        return self._weapon.nodes[index].cost <= self._fighter.materials
