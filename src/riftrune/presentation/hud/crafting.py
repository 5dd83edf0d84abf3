"""Lays out and draws the crafting panel, and tells what a click on it means.

It shows the weapons, the stats and upgrade nodes of the chosen one, and prompts. In a fight it
lies beside the player's card. Between rounds the panels fill the screen.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, sin
from typing import Final, Literal

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, fade, from_hex
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.presentation import palette
from riftrune.presentation.hud import builds, icons, weapon_text, widgets
from riftrune.presentation.hud.layout import GAP, MARGIN, TUTORIAL_BAND, Scene
from riftrune.presentation.hud.node_rows import NodeRows, PanelRow
from riftrune.presentation.hud.widgets import Key
from riftrune.presentation.text.numbers import format_decimal
from riftrune.sim import buttons
from riftrune.sim.combat.builds import build_of
from riftrune.sim.commands import Close, Command
from riftrune.sim.fighter.crafting import TakeWeapon, WeaponCursor
from riftrune.sim.state import Fighter

# From the tallest to the shortest, which only names the choices of the node that comes next.
Detail = Literal["whole", "owner", "stats", "nodes", "next", "names"]

_PAD: Final = 7
_PROMPT: Final = 10.5
_MOST_WEAPONS: Final = 7
_ARROW_SHARE: Final = 0.3  # of the weapon row's height, as the width of the arrow at each end
_FILL: Final = from_hex("#070716E0")
_AMBER: Final = palette.GLYPH_OVERCHARGE

_HEAD_HEIGHT: Final = 84
_WIDTH: Final = 350  # of a panel between rounds, before scaling
_HEIGHT: Final = 260
_OPEN_FRAMES: Final = 8
_ANSWER_FRAMES: Final = 16
_DETAILS: Final[tuple[Detail, ...]] = ("stats", "nodes", "next", "names")


class CraftingPanel:
    """One fighter's panel, `width` wide, with all its lengths times `scale`."""

    def __init__(
        self, scene: Scene, fighter: Fighter, width: float, scale: float, detail: Detail
    ) -> None:
        self._scene, self._fighter, self._scale = scene, fighter, scale
        self._tr, self._look = scene.style.tr, scene.style.looks[fighter.index]
        self._color, self._icons = self._look.identity.primary, scene.icons
        self._weapon = scene.world.catalog.weapons[scene.shown_weapon(fighter)]
        self._number = list(scene.world.catalog.weapons).index(self._weapon.id)
        self._inner = width - 2 * _PAD * scale
        nodes = NodeRows(scene, fighter, self._weapon, self._inner, scale)
        has_owner, has_stats = detail in ("whole", "owner"), detail in ("whole", "stats")
        self._rows = [
            *([PanelRow(24 * scale, self._owner)] if has_owner else []),
            PanelRow(
                min(36 * scale, self._inner / 5.4), self._weapon_row, self._weapon_row_command
            ),
            PanelRow(21 * scale, self._title),
            *([PanelRow(25 * scale, self._stats)] if has_stats else []),
            *nodes.rows(only_next=detail in ("next", "names"), describes=detail != "names"),
            PanelRow(22 * scale, self._prompts, self._prompt_command),
        ]
        self.height = sum(row.height for row in self._rows) + _PAD * scale

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        fill = _FILL if self._scene.is_between_rounds else GLASS
        widgets.plate(canvas, rect, self._color, fill)
        for row, place in self._places(rect):
            row.draw(canvas, place)

    def command_at(self, rect: Rect, at: Point) -> Command | None:
        """What a click on a point means."""
        for row, place in self._places(rect):
            if place.holds(at):
                return row.command_at(place, at[0])
        return None

    def _places(self, rect: Rect) -> Iterator[tuple[PanelRow, Rect]]:
        left, top = rect.left + _PAD * self._scale, rect.top + _PAD * self._scale * 0.7
        for row in self._rows:
            yield row, Rect(left, top, self._inner, row.height)
            top += row.height

    def _owner(self, canvas: Canvas, rect: Rect) -> None:
        scale, y, right = self._scale, rect.top + rect.height * 0.42, rect.right
        widgets.emblem(canvas, rect.left + 7 * scale, y, 5 * scale, self._look.identity)
        name_at = rect.left + 18 * scale, y
        widgets.write(
            canvas, *name_at, self._look.name, 13 * scale, rect.width / 2, self._color, bold=True
        )
        materials = str(self._fighter.materials)
        right -= canvas.text(right, y, materials, 14 * scale, _AMBER, "right", bold=True)
        icons.draw(canvas, right - 10 * scale, y, 13 * scale, self._icons["materials"], _AMBER)
        label, room = self._tr("hud.craft.materials"), rect.width * 0.22
        at = right - 21 * scale, y
        widgets.write(canvas, *at, label, 9 * scale, room, palette.TEXT_SECONDARY, "right")

    def _weapon_row(self, canvas: Canvas, rect: Rect) -> None:
        fighter, listed = self._fighter, list(self._scene.world.catalog.weapons.values())
        weapons = [listed[number] for number in self._shown_weapons()]
        y, end = rect.top + rect.height / 2, rect.height * _ARROW_SHARE
        for x, direction in ((end / 2, buttons.LEFT), (rect.width - end / 2, buttons.RIGHT)):
            angle = icons.heading(direction)
            canvas.polygon(rect.left + x, y, end * 0.42, 3, palette.TEXT_SECONDARY, angle=angle)
        pitch = (rect.width - 2 * end) / len(weapons)
        size = min(pitch, rect.height) - 3
        for index, weapon in enumerate(weapons):
            x = rect.left + end + (index + 0.5) * pitch
            color = self._color if weapon.id == fighter.weapon else palette.TEXT_SECONDARY
            if weapon is self._weapon:
                canvas.box(x, y, pitch - 4, size, fade(self._color, 0.12), self._color, 1.3, 7, 3)
                color = self._color if weapon.id == fighter.weapon else palette.TEXT
            icons.draw(
                canvas, x, y - size * 0.09, size * 0.6, self._icons[f"weapon.{weapon.id}"], color
            )
            count, pip = len(weapon.nodes), size * 0.6 / max(3, len(weapon.nodes))
            owned = fighter.nodes.get(weapon.id, 0)
            widgets.pips(
                canvas, x - pip * count / 2, y + size * 0.35, pip, owned, count, self._color
            )

    def _shown_weapons(self) -> range:
        """The page of them that the cursor is on."""
        count = len(self._scene.world.catalog.weapons)
        first = max(0, min(self._number // _MOST_WEAPONS * _MOST_WEAPONS, count - _MOST_WEAPONS))
        return range(first, min(count, first + _MOST_WEAPONS))

    def _weapon_row_command(self, rect: Rect, x: float) -> Command | None:
        """An arrow browses. A weapon is taken, but never forged: that would cost materials."""
        weapons, end = list(self._scene.world.catalog.weapons), rect.height * _ARROW_SHARE
        shown = self._shown_weapons()
        index = int((x - rect.left - end) * len(shown) // (rect.width - 2 * end))
        if 0 <= index < len(shown):
            return TakeWeapon(shown[index])
        return WeaponCursor((self._number + (-1 if index < 0 else 1)) % len(weapons))

    def _title(self, canvas: Canvas, rect: Rect) -> None:
        tr, y = self._tr, rect.top + rect.height * 0.55
        name = tr.name("weapon", self._weapon.id).upper()
        used = widgets.write(
            canvas, rect.left, y, name, 13 * self._scale, rect.width * 0.5, bold=True
        )
        special, size = tr.name("special", self._weapon.id), 10 * self._scale
        right, room = rect.right, rect.width - used - 2.2 * size
        right -= widgets.write(
            canvas, right, y, special, size, room, palette.TEXT_SECONDARY, "right"
        )
        icons.draw(canvas, right - 0.8 * size, y, size, self._icons["special"], self._color)

    def _stats(self, canvas: Canvas, rect: Rect) -> None:
        catalog, scale = self._scene.world.catalog, self._scale
        stats = weapon_text.stats_of(
            catalog, self._weapon, build_of(catalog, self._fighter, self._weapon.id)
        )
        fully_upgraded = [
            weapon_text.stats_of(catalog, weapon, build)
            for weapon in catalog.weapons.values()
            for build in product(*map(catalog.choices_of, weapon.nodes))
        ]
        gap = 7 * scale
        width = (rect.width + gap) / len(stats) - gap
        for index, (name, value) in enumerate(stats._asdict().items()):
            left, y = rect.left + index * (width + gap), rect.top + 8 * scale
            text = format_decimal(self._tr, value, 1)
            size = fitted(text, 10 * scale, width * 0.4)
            used = canvas.text(left, y, text, size, bold=True) + 3 * scale
            label = self._tr(f"hud.craft.{name}")
            widgets.write(
                canvas, left + used, y, label, 9 * scale, width - used, palette.TEXT_SECONDARY
            )
            track = Rect(left, y + 8 * scale, width, 2.5 * scale)
            canvas.rect(*track, palette.SLOT_EMPTY)
            widgets.bar(
                canvas,
                track,
                value / (max(best[index] for best in fully_upgraded) or 1),
                self._color,
                3,
            )

    def _prompts(self, canvas: Canvas, rect: Rect) -> None:
        confirm, leave = self._prompt_parts()
        at = rect.left + rect.width / 2, rect.top + rect.height * 0.56
        widgets.phrase(
            canvas, *at, confirm + leave, _PROMPT * self._scale, rect.width, palette.TEXT
        )

    def _prompt_command(self, rect: Rect, x: float) -> Command | None:
        confirm, leave = self._prompt_parts()
        whole = widgets.phrase_width(confirm + leave, 1.0)
        size = min(_PROMPT * self._scale, rect.width / whole)
        from_end = whole / 2 - (x - rect.left - rect.width / 2) / size
        if not 0 <= from_end <= whole:
            return None
        return Close() if from_end <= widgets.phrase_width(leave, 1.0) else TakeWeapon(self._number)

    def _prompt_parts(self) -> tuple[list[str | Key], list[str | Key]]:
        fighter, label = self._fighter, self._look.label
        confirm: list[str | Key] = []
        if self._weapon.id != fighter.weapon:
            is_tapped = self._scene.tapped_buttons(fighter.index) & buttons.B
            verb = self._tr("hud.stop_tapping" if is_tapped else "hud.craft.take")
            confirm = [Key(label(buttons.B)), verb, ""]
        leave = "ready" if self._scene.is_between_rounds else "close"
        return confirm, [Key(label(buttons.A)), self._tr(f"hud.craft.{leave}")]


class PanelAnimation:
    """When a person's panel opened, and when and how it last answered a press."""

    def __init__(self) -> None:
        self.opened = self.answered = -1000
        self.refused = False


def _lay_out(scene: Scene, fighter: Fighter) -> tuple[CraftingPanel, Rect]:
    if scene.is_between_rounds and fighter.index in scene.layout.people:
        return _between_rounds(scene, fighter)
    seat, scale = scene.layout.seats[fighter.index], scene.layout.scale
    for detail in _DETAILS:
        panel = CraftingPanel(scene, fighter, seat.card.width, scale, detail)
        # The choices' descriptions are worth covering the card for.
        if panel.height <= seat.room.height + (GAP + seat.card.height) * (detail == "next"):
            break
    while panel.height > seat.room.height + GAP + seat.card.height:
        scale *= 0.95
        panel = CraftingPanel(scene, fighter, seat.card.width, scale, "names")
    return panel, seat.docked(panel.height)


def placed(scene: Scene, fighter: Fighter) -> tuple[CraftingPanel, Rect]:
    """The cached result of `place`."""
    return scene.drawings.remember(
        ("place", fighter.index), _shown(scene, fighter), lambda: _lay_out(scene, fighter)
    )


def draw_panel(canvas: Canvas, scene: Scene, fighter: Fighter, animation: PanelAnimation) -> None:
    panel, rect = placed(scene, fighter)
    drawing = scene.drawings.get(
        ("panel", fighter.index), _shown(scene, fighter), lambda blank: panel.draw(blank, rect)
    )
    color = scene.color_of(fighter.index)
    left, top, width, height = rect
    if not fighter.is_crafting:
        widgets.plate(canvas, rect, color, _FILL)
        _draw_ready(canvas, scene, fighter, rect)
        return
    answer = max(0.0, 1 - (scene.now - animation.answered) / _ANSWER_FRAMES)
    rattle = 5 * answer * sin(scene.now * 1.9) if animation.refused else 0.0
    canvas.extend(
        drawing, rattle, opacity=min(1.0, (scene.now - animation.opened + 1) / _OPEN_FRAMES)
    )
    if answer:
        rim = fade(palette.COMBO_ERROR if animation.refused else palette.COMBO_ACTIVE, answer)
        canvas.rect(left + rattle, top, width, height, CLEAR, rim, 2, 10)
    scan = top + scene.now * 1.2 % height
    canvas.glow(left + width / 2, scan, 3, additive(color, 0.16), width / 6)


def _shown(scene: Scene, fighter: Fighter) -> object:
    weapon = (
        fighter.weapon,
        fighter.materials,
        *fighter.nodes.items(),
        *fighter.node_choices.items(),
    )
    cursor = fighter.is_crafting, scene.shown_weapon(fighter)
    return scene.is_between_rounds, cursor, weapon, scene.tapped_buttons(fighter.index)


def _between_rounds(scene: Scene, fighter: Fighter) -> tuple[CraftingPanel, Rect]:
    people = scene.layout.people
    columns, rows = min(2, len(people)), ceil(len(people) / 2)
    bottom = TUTORIAL_BAND.top if rows == 1 else HEIGHT - MARGIN
    room_width = (WIDTH - MARGIN) / columns - MARGIN
    room_height = (bottom - _HEAD_HEIGHT + MARGIN) / rows - MARGIN
    scale = min(scene.layout.scale * (1.6 if rows == 1 else 1.25), room_height / _HEIGHT)
    width = min(room_width, _WIDTH * scale * (1 if rows == 1 else 1.45))
    detail: Detail = "whole" if rows == 1 else "owner"
    while (panel := CraftingPanel(scene, fighter, width, scale, detail)).height > room_height:
        scale *= 0.95
    row, column = divmod(people.index(fighter.index), 2)
    left = WIDTH / 2 + (column - columns / 2) * (width + MARGIN) + MARGIN / 2
    # The top edge stays put while weapons with longer descriptions are browsed.
    slack = max(0.0, room_height - max(panel.height, _HEIGHT * scale))
    top = _HEAD_HEIGHT + row * (room_height + MARGIN) + slack * (0.7 if rows == 1 else 1 - row)
    return panel, Rect(left, top, width, panel.height)


def _draw_ready(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
    color, scale = scene.color_of(fighter.index), scene.layout.scale
    width = min(rect.width - 40, 360)
    place = Rect(x - width / 2, y - 86, width, 108)
    builds.draw_build(canvas, place, scene.style.tr, scene.world.catalog, fighter, color)
    text = scene.style.tr("hud.craft.ready").upper()
    canvas.text(x, y + 66, text, 26 * scale, palette.HP_FULL, "center", True, spacing=4, glow=4)
