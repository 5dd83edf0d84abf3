"""Draws the spell guide by a player's card: the motions of the held magic mode's spells."""

from collections.abc import Sequence
from math import ceil, cos, sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.motion_chain import Chain, motion_of
from riftrune.presentation.hud.weapon_text import can_upgrade
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Spell
from riftrune.sim.fighter import charging, magic
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

# A guide's pages are the three modes, this one, and the hints.
ELEMENTS: Final = "elements"

MOST_ROWS: Final = 16
TURN_FRAMES: Final = 120  # for which each part of a list shows, if it does not fit

_SHOULDERS: Final = {"R": (buttons.R,), "L": (buttons.L,), "B": (buttons.L, buttons.R)}
_HINTS: Final = ("cast", "craft")
_PAD: Final = 6
_COMPASS_HEIGHT: Final = 92
_TIGHT_ROW: Final = 19
_TIGHT_COLUMNS: Final = 3
_FEWEST_TIGHT_ROWS: Final = 2
_ALWAYS_FIT: Final = _FEWEST_TIGHT_ROWS * _TIGHT_COLUMNS
_ARROW: Final = 14
_ICON: Final = 17


class GuideState:
    """Which page a player's guide shows. It stays after a quick cast, so that it can be read."""

    LINGER_FRAMES: Final = 50
    FADE_FRAMES: Final = 8

    def __init__(self) -> None:
        self.page = ""
        self.opacity = 0.0
        self.age = 0  # frames since the page opened
        self._frames_left = 0
        self._tried: set[str] = set()

    def is_shown(self, scene: Scene) -> bool:
        """The grid of elements has a button of its own, so it shows even if the guide is off."""
        is_wanted = scene.style.settings.spell_guide != "off" or self.page == ELEMENTS
        return is_wanted and self.opacity > 0

    def height(self, scene: Scene, player: int) -> float:
        """The greatest height that the page can take, or 0 for a hint."""
        if not self.is_shown(scene) or self.page in _HINTS:
            return 0.0
        spells = scene.world.catalog.spells_of_mode["L" if self.page == ELEMENTS else self.page]
        head, row = _heights(scene.layout.scale)
        compass = _COMPASS_HEIGHT * (self.page == ELEMENTS)
        height = head + compass + row * min(len(spells), MOST_ROWS) + _PAD
        card, room = scene.layout.seats[player]
        if len(spells) > _ALWAYS_FIT:
            return min(height, room.height)
        if not compass and (height > room.height or _is_nameless(scene, self.page)):
            columns = _tight_columns(card, max((len(one.directions) for one in spells), default=0))
            return _TIGHT_ROW * ceil(len(spells) / columns) + _PAD
        return height

    def follow(self, world: World, fighter: Fighter, gives_hints: bool) -> None:
        input_state, before = fighter.input_state, self.page
        if "cast" not in self._tried and any(slot.frames_left for slot in fighter.slots):
            self._tried.add("cast")
        if fighter.nodes:
            self._tried.add("craft")
        self._frames_left = max(0, self._frames_left - 1)
        if input_state.bits & buttons.LT and buttons.shortcut_in(input_state.bits) is None:
            self.page, self._frames_left = ELEMENTS, 1
        elif input_state.mode:
            self.page, self._frames_left = input_state.mode, self.LINGER_FRAMES
        elif (
            gives_hints
            and (self.page in _HINTS or not self.opacity)
            and (hint := self._hint(world, fighter))
            and (self.page == hint or not self.opacity)
        ):
            self.page, self._frames_left = hint, 1
        self.age = self.age + 1 if self.opacity and self.page == before else 0
        step = (1 if self._frames_left else -1) / self.FADE_FRAMES
        self.opacity = min(1.0, max(0.0, self.opacity + step))

    def _hint(self, world: World, fighter: Fighter) -> str:
        """What this person could do now, and has not done yet."""
        if "cast" not in self._tried and not fighter.magic_locked:
            return "cast"
        is_due = "craft" not in self._tried and can_upgrade(world, fighter, fighter.weapon)
        return "craft" if is_due else ""


class GuideRow(NamedTuple):
    spell: Spell
    motion: tuple[int, ...]
    entered: int  # how many of its directions
    is_ready: bool
    matched: int  # as `entered`, but also once the directions make another spell
    charge: str  # the element that it would spend


def draw(canvas: Canvas, scene: Scene, fighter: Fighter, state: GuideState, chain: Chain) -> None:
    if not state.is_shown(scene):
        return
    page, player = state.page, fighter.index
    if page in _HINTS:
        name = "guide", player
        hint = scene.drawings.get(
            name, page, lambda blank: _page(blank, scene, player, page, (), 0)
        )
        canvas.extend(hint, opacity=state.opacity)
        return
    cooling = [slot.spell for slot in fighter.slots if slot.frames_left]
    is_live = chain.frames_left(scene.world.state.tick) > 0
    options = fighter.input_state.bits & (buttons.COMBO_ASSIST | buttons.MIRROR_MOTIONS)
    how_cast = options, fighter.input_state.faced_left, fighter.input_state.assist_spells
    entries = scene.drawings.remember(
        ("entries", player),
        (page, cooling, fighter.magic_locked, fighter.charge, how_cast, is_live and chain),
        lambda: entries_of(scene, fighter, page, chain),
    )
    turn = state.age // TURN_FRAMES if len(entries) > _ALWAYS_FIT else 0
    drawing = scene.drawings.get(
        ("guide", player),
        (page, entries, turn, options),
        lambda blank: _page(blank, scene, player, page, entries, turn),
    )
    canvas.extend(drawing, opacity=state.opacity)


def entries_of(scene: Scene, fighter: Fighter, page: str, chain: Chain) -> list[GuideRow]:
    mode = "L" if page == ELEMENTS else page
    is_live = chain.outcome == "open" and chain.mode == mode
    is_live = is_live and chain.frames_left(scene.world.state.tick) > 0
    made = tuple(rune.direction for rune in chain.runes) if is_live else ()
    entries = []
    for spell in scene.world.catalog.spells_of_mode[mode]:
        motion = motion_of(spell, fighter.input_state, _is_assisted(fighter))
        if not motion:  # it is on no assist arrow
            continue
        entered = matched = max(n for n in range(len(motion)) if not n or made[-n:] == motion[:n])
        if is_live and chain.spell:
            entered = len(motion) * (spell is chain.spell)
        is_ready = not magic.refusal(fighter, spell)
        charge = charging.charge_for(fighter, spell)
        entries.append(GuideRow(spell, motion, entered, is_ready, max(entered, matched), charge))
    return entries


def _is_assisted(fighter: Fighter) -> bool:
    return bool(fighter.input_state.bits & buttons.COMBO_ASSIST)


def _narrowed(entries: Sequence[GuideRow]) -> list[GuideRow]:
    """Those that go on from the directions so far, with the nearest to done first."""
    begun = (entry for entry in entries if entry.matched)
    return sorted(begun, key=lambda entry: (-entry.matched, len(entry.motion)))


def _is_nameless(scene: Scene, page: str) -> bool:
    return scene.style.settings.spell_guide == "motions" and page in _SHOULDERS


def _tight_columns(card: Rect, arrows: int) -> int:
    widest = _ICON + 4 + arrows * (_ARROW + 1)
    return max(1, min(_TIGHT_COLUMNS, int((card.width - _PAD) / widest)))


def _heights(scale: float) -> tuple[float, float]:
    """The height of a page's heading, and that of a row."""
    return 10 + 17 * scale, 9 + 12 * scale


def _page(
    canvas: Canvas, scene: Scene, player: int, page: str, entries: Sequence[GuideRow], turn: int
) -> None:
    """Rows with names if they fit, or else a grid without. A grid that is too long takes turns."""
    seat, scale = scene.layout.seats[player], scene.layout.scale
    head, row = _heights(scale)
    compass = _COMPASS_HEIGHT * (page == ELEMENTS)
    room = seat.room.height - min(compass, _TIGHT_ROW) - _PAD
    most_named = min(MOST_ROWS, int((room - head) / row))
    if len(entries) > max(most_named, _ALWAYS_FIT) and (begun := _narrowed(entries)):
        entries, turn = begun, 0
    arrows = max((len(entry.motion) for entry in entries), default=0)
    rows, columns, counter = row * len(entries) + _PAD * bool(entries), 1, ""
    if head + compass + rows > seat.room.height:
        compass = min(compass, _TIGHT_ROW)
    is_too_long = len(entries) > MOST_ROWS or head + compass + rows > seat.room.height
    if is_tight := is_too_long or _is_nameless(scene, page):
        columns = _tight_columns(seat.card, arrows)
        most = columns * max(_FEWEST_TIGHT_ROWS, min(MOST_ROWS, int(room / _TIGHT_ROW)))
        if len(entries) > most:
            turns = ceil(len(entries) / (most - 1))
            entries = entries[turn % turns * (most - 1) :][: most - 1]
            counter = f"{turn % turns + 1}/{turns}"
        head, rows = 0, _TIGHT_ROW * ceil((most if counter else len(entries)) / columns) + _PAD
    height = head + compass + rows
    left, top, width, _ = rect = seat.docked(height)
    canvas.rect(*rect, GLASS, fade(widgets.VIOLET, 0.35 * bool(entries)), 1.0, corner=2)
    if head:
        parts = _instruction(scene, player, page)
        at = left + width / 2, top + head / 2
        widgets.phrase(canvas, *at, parts, 11 * scale, width - 2 * _PAD)
    if compass:
        draw_elements = _element_compass if compass == _COMPASS_HEIGHT else draw_legend
        draw_elements(canvas, scene, Rect(left, top + head, width, compass))
    top += head + compass
    cell = (width - _PAD) / columns
    for index, entry in enumerate(entries):
        line, column = divmod(index, columns)
        if is_tight:
            at = left + _PAD / 2 + column * cell, top + _PAD / 2 + line * _TIGHT_ROW
            _entry(canvas, scene, Rect(*at, cell, _TIGHT_ROW), entry)
        else:
            _row(canvas, scene, Rect(left + 3, top + line * row, cell, row), entry, arrows, page)
    if counter:
        at = left + width - _PAD, top + rows - (_PAD + _TIGHT_ROW) / 2
        widgets.write(canvas, *at, counter, 12, cell - 8, palette.TEXT_SECONDARY, "right")


def _instruction(scene: Scene, player: int, page: str) -> list[str | Key]:
    tr, label = scene.style.tr, scene.style.looks[player].label
    if page == "cast":
        keys: list[str | Key] = [Key(label(buttons.R)), tr("hud.guide.or"), Key(label(buttons.L))]
        return [tr("hud.guide.hold"), *keys, tr("hud.guide.cast")]
    if page == "craft":
        return [tr("hud.guide.hold"), Key(label(buttons.X)), tr("hud.guide.craft")]
    shoulders = [Key(label(button)) for button in _SHOULDERS.get(page, _SHOULDERS["L"])]
    what = "direction" if _is_assisted(scene.world.state.fighters[player]) else "motion"
    return [*shoulders, tr(f"hud.guide.{what}"), Key(label(buttons.B))]


def _entry(canvas: Canvas, scene: Scene, rect: Rect, entry: GuideRow) -> None:
    """The icon and the arrows. Those already pressed are gold."""
    left, y = rect.left + 4, rect.top + rect.height / 2
    icon = scene.icons[f"spell.{entry.spell.id}"]
    color = icons.element_color(entry.charge) if entry.charge else icon.color
    if entry.is_ready and entry.entered:
        lit = 0.3 if entry.entered == len(entry.motion) else 0.1
        canvas.box(
            rect.left + rect.width / 2, y, rect.width, rect.height - 1, fade(color, lit), corner=2
        )
    icons.draw(canvas, left + _ICON / 2, y, _ICON, icon, color if entry.is_ready else widgets.DIM)
    for index, direction in enumerate(entry.motion):
        tint = palette.COMBO_ACTIVE if index < entry.entered else palette.TEXT
        x = left + _ICON + 11 + index * (_ARROW + 1)
        icons.arrow(canvas, x, y, _ARROW, direction, tint if entry.is_ready else widgets.DIM)


def _row(canvas: Canvas, scene: Scene, rect: Rect, entry: GuideRow, arrows: int, page: str) -> None:
    _entry(canvas, scene, rect, entry)
    left, y = rect.left + _ICON + 14 + arrows * (_ARROW + 1), rect.top + rect.height / 2
    right = rect.right - 3
    if page == ELEMENTS:
        for direction in reversed(entry.spell.directions):
            icons.draw(canvas, right - 7, y, 13, scene.icons[ELEMENT_BY_DIRECTION[direction]])
            right -= 16
    name = scene.style.tr.name("spell", entry.spell.id)
    color = palette.TEXT if entry.is_ready else widgets.DIM
    widgets.write(canvas, left, y, name, 12 * scene.layout.scale, right - left - 2, color)


def _element_compass(canvas: Canvas, scene: Scene, rect: Rect) -> None:
    """Draws each element in the direction that selects it."""
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2 - 1
    for direction, element in ELEMENT_BY_DIRECTION.items():
        dx, dy = cos(icons.heading(direction)), sin(icons.heading(direction))
        icons.arrow(canvas, x + dx * 16, y + dy * 16, 11, direction, icons.element_color(element))
        icons.draw(canvas, x + dx * 38, y + dy * 35, 18, scene.icons[element])


def draw_legend(canvas: Canvas, scene: Scene, rect: Rect, marked: str = "") -> None:
    """A row of the elements with their directions, with a mark behind the one named."""
    pitch, y = (rect.width - _PAD) / len(ELEMENT_BY_DIRECTION), rect.top + rect.height / 2 + 2
    for index, (direction, element) in enumerate(ELEMENT_BY_DIRECTION.items()):
        x = rect.left + _PAD / 2 + (index + 0.5) * pitch
        if element == marked:
            color = icons.element_color(element)
            canvas.box(x + 1, y, pitch - 1, rect.height, fade(color, 0.2), color, 1, corner=3)
        icons.arrow(canvas, x - 7, y, 11, direction, icons.element_color(element))
        icons.draw(canvas, x + 7, y, 14, scene.icons[element])
