"""The screen on which the players choose their characters, and a character on a lobby's card."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import pi
from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import ListCursor, Row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.engine.widgets.theme import FAINT, MUTED, TEXT
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.builds.characters import is_unarmed
from riftrune.modes.survival.screens import character_choice as choice
from riftrune.modes.survival.screens.character_sheet import draw_sheet
from riftrune.modes.survival.view.characters import portrait
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.style import Look
from riftrune.screens.roster import SEATS, Participant
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.screens.screens_spec import Roles

_GRID: Final = Rect(MARGIN, 88, 1160, 124)
_SHEET: Final = Rect(MARGIN + 276, 222, 884, 376)
_PARTY: Final = Rect(MARGIN, 222, 266, 376)
_MOST_TILES: Final = 10


@dataclass(eq=False)
class Chooser:
    """A person's or a bot's place in the party."""

    participant: Participant
    look: Look
    key: str  # under which the choice is stored
    chosen: int
    cursor: int


class CharacterPicker(Screen[ProfileServices]):
    """Each person has a cursor, and can choose for the bots. It closes once nobody is choosing."""

    def __init__(
        self, services: ProfileServices, party: Sequence[tuple[Participant, Look]], opener: int
    ) -> None:
        """`party` are those for whom this machine chooses, and `opener` is a device's seat."""
        super().__init__(services)
        self.names = list(services.catalog[CHARACTERS])
        sounds_of(services.catalog).load_into(self.speaker)  # so that a mod's are rendered in time
        self._locked = choice.locked(services)
        self.choosers: list[Chooser] = []
        for each, look in party:
            bots = sum(bool(other.participant.bot) for other in self.choosers)
            seat = each.device_seat
            key = choice.key_of_bot(bots) if each.bot else choice.key_of_seat(services, seat)
            index = self.names.index(each.role) if each.role in self.names else 0
            self.choosers.append(Chooser(each, look, key, index, index))
        self._own = {c.participant.device_seat: c for c in self.choosers if not c.participant.bot}
        self._opener = opener
        self._choosing = {opener: self._own[opener]}  # for whom each seat is choosing now
        self.shown, self._shown_since = self._own[opener], 0
        self._tiles = ListCursor(services.feedback)

    def press(self, press: Press) -> None:
        if (seat := self._seat_of(press.device)) is None:
            return
        action, chooser = press.action, self._choosing.get(seat, self._own[seat])
        if action in ("left", "right", "tab_left", "tab_right"):
            step = 1 if action in ("right", "tab_right") else -1
            self._point(seat, chooser, (chooser.cursor + step) % len(self.names))
        elif action in ("up", "down"):
            self._turn_to_next(seat, chooser, 1 if action == "down" else -1)
        elif action in ("confirm", "start"):
            self._confirm(seat, chooser)
        elif action == "back":
            self.speaker.play("menu_back")
            chooser.cursor = chooser.chosen
            self._finish(seat)

    def tick(self) -> None:
        """A pad that is unplugged keeps nobody waiting."""
        for seat in [seat for seat in self._choosing if seat in self.hub.seating.orphans]:
            self._finish(seat)

    def draw(self, painter: Painter) -> None:
        shown, name = self.shown, self.names[self.shown.cursor]
        self.draw_title(painter, self.tr("characters.title"))
        self._draw_tiles(painter)
        self._draw_party(painter)
        weapon, ticks = shown.participant.weapon, self.age - self._shown_since
        challenge = self._locked.get(name)
        draw_sheet(self.services, painter, _SHEET, name, shown.look, weapon, ticks, challenge)
        skill = self.services.catalog[CHARACTERS][name].skill
        about = self.tr.name("about_skill", skill)
        self.draw_hint(
            painter, self.tr("characters.about", name=self.tr.name("skill", skill), about=about)
        )
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("back", "back")]
        has_bots = len(self.choosers) > len(self._own)
        self.draw_prompts(painter, [*prompts, ("down", "for_bot")] if has_bots else prompts)

    def _seat_of(self, device: Device) -> int | None:
        """A keyboard or a mouse without a seat acts for whoever opened the screen."""
        seat = self.hub.seating.seat_of(device)
        return seat if seat in self._own else None if device.is_pad else self._opener

    def _point(self, seat: int, chooser: Chooser, index: int) -> None:
        if (chooser, index) != (self.shown, self.shown.cursor):
            self.speaker.play("menu_move")
            self._shown_since = self.age
        self._choosing[seat] = self.shown = chooser
        chooser.cursor = index

    def _turn_to_next(self, seat: int, chooser: Chooser, step: int) -> None:
        """To a bot, or back to oneself. The character under the cursor is kept, if it is open."""
        places = [self._own[seat], *(c for c in self.choosers if c.participant.bot)]
        if len(places) > 1:
            if chooser.cursor != chooser.chosen and not self._keep(chooser):
                chooser.cursor = chooser.chosen
            following = places[(places.index(chooser) + step) % len(places)]
            self._point(seat, following, following.cursor)

    def _keep(self, chooser: Chooser) -> bool:
        if (name := self.names[chooser.cursor]) in self._locked:
            return False
        chooser.chosen = chooser.cursor
        self.services.home.progress.choose(chooser.key, name)
        self.services.save_soon()
        sounds = sounds_of(self.services.catalog)
        sounds.load_into(self.speaker)
        if voice := sounds.of(f"character.{name}", "pick"):
            self.speaker.play(voice)
        return True

    def _confirm(self, seat: int, chooser: Chooser) -> None:
        if self._keep(chooser):
            self._finish(seat)
        else:
            self.speaker.play("menu_denied")

    def _finish(self, seat: int) -> None:
        self._choosing.pop(seat, None)
        if self._choosing:
            self.shown = next(iter(self._choosing.values()))
        else:
            self.router.pop()

    def _draw_tiles(self, painter: Painter) -> None:
        self._tiles.index = self.shown.cursor
        visible = self._tiles.scroll(len(self.names), _MOST_TILES)
        pitch, catalog = (_GRID.width + 8) / _MOST_TILES, self.services.catalog
        for side, has_more in ((-1, visible.start > 0), (1, visible.stop < len(self.names))):
            if has_more:
                x = _GRID.left + _GRID.width / 2 + side * (_GRID.width / 2 + 18)
                painter.canvas.polygon(x, _GRID.top + 62, 9, 3, TEXT, angle=pi * (side < 0))
        for place, index in enumerate(visible):
            name, tile = self.names[index], _GRID._replace(width=pitch - 8)
            tile = tile._replace(left=_GRID.left + place * pitch)
            here = [chooser for chooser in self.choosers if chooser.cursor == index]
            active = [chooser for chooser in here if chooser in self._choosing.values()]
            look, is_locked = (active or [self.shown])[0].look, name in self._locked
            painter.panel(tile, look.identity.primary if active else FAINT, bool(active))
            at = tile.left + tile.width / 2, tile.top + 52
            light = look.identity.primary if active else MUTED
            painter.canvas.glow(*at, 62, additive(light, 0.4 if is_locked or active else 0.1))
            ticks = self.age + 17 * index
            portrait(painter.canvas, catalog, at, 76, name, look, "", ticks, is_locked=is_locked)
            text, ink = self.tr.name("character", name), MUTED if is_locked else TEXT
            painter.paragraph(
                Rect(tile.left + 3, tile.top + 90, tile.width - 6, 33), text, 13, ink, "center"
            )
            for number, chooser in enumerate(here):
                (color, _, shape), y = chooser.look.identity, tile.top + 14 + 16 * number
                painter.canvas.emblem(tile.left + 13, y, 6, shape, color, BLACK, 1)
            seat = self._seat_of(KEYBOARD_1)
            if seat is not None:
                chooser = self._choosing.get(seat, self._own[seat])
                hover = partial(self._point, seat, chooser, index)
                painter.hotspots.append(Hotspot(tile, partial(self._confirm, seat, chooser), hover))

    def _draw_party(self, painter: Painter) -> None:
        pitch = (_PARTY.height + 8) / SEATS
        for number, chooser in enumerate(self.choosers):
            rect = _PARTY._replace(top=_PARTY.top + number * pitch, height=pitch - 8)
            look, name = chooser.look, self.names[chooser.cursor]
            color, is_active = look.identity.primary, chooser in self._choosing.values()
            painter.panel(rect, color if is_active else fade(color, 0.4), is_active)
            at, is_locked = (rect.left + 46, rect.top + rect.height / 2), name in self._locked
            catalog, weapon = self.services.catalog, chooser.participant.weapon
            portrait(
                painter.canvas, catalog, at, 68, name, look, weapon, self.age, False, is_locked
            )
            left, room = rect.left + 96, rect.width - 104
            painter.text(left, rect.top + 28, look.name, 15, color, room, bold=True)
            ink = TEXT if is_active else MUTED
            painter.text(left, rect.top + 60, self.tr.name("character", name), 16, ink, room)
            if chooser.participant.bot or chooser is self._own[self._opener]:
                click = partial(self._point, self._opener, chooser, chooser.cursor)
                painter.hotspots.append(Hotspot(rect, click))


def _row(services: ProfileServices, seat: int) -> Row:
    tr, name = services.tr, choice.chosen(services, seat)
    if not name:
        return Row("")
    about = f"{tr.name('about_character', name)} {tr.name('about_price', name)}"
    return Row("", hint=tr("characters.about", name=tr.name("character", name), about=about))


def _draw_on_card(
    services: ProfileServices, painter: Painter, card: Rect, participant: Participant, look: Look
) -> None:
    name, catalog, x = participant.role, services.catalog, card.left + card.width / 2
    ink, text = icons_of(catalog)[f"character.{name}"].color, services.tr.name("character", name)
    painter.text(x, card.top + 61, text, 17, ink, card.width - 140, "center", bold=True)
    at, ticks = (x, card.top + 134), painter.seconds * 60
    portrait(painter.canvas, catalog, at, 98, name, look, participant.weapon, ticks)


def _is_unarmed(services: ProfileServices, name: str) -> bool:
    return bool(name) and is_unarmed(services.catalog, name)


CHARACTER_CHOICE: Final = Roles(
    choice.chosen, _row, choice.for_bots, _draw_on_card, "character", CharacterPicker, _is_unarmed
)
