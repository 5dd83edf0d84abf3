"""Lobbies, where people join, pick a weapon and get ready, each with a cursor of their own.

`couch_lobby.py` and `online/lobby.py` have the two kinds.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, TypeVar, get_args

from riftrune.bots.levels import BotLevel
from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row, cycle, draw_row, press_row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.match.setup import Setup
from riftrune.presentation import palette
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.style import Look
from riftrune.screens.looks import style_of
from riftrune.screens.profiles.picker import ProfilePicker, cycle_color
from riftrune.screens.roster import SEATS, Participant, Roster
from riftrune.screens.screen import HINT_RECT, MARGIN, LobbyServices, ProfileServices, Screen
from riftrune.screens.screens_spec import LobbyOptions, Roles
from riftrune.screens.seat_cards import SeatCard
from riftrune.screens.settings.player_options import PlayerOptionsScreen, summary

ServicesT = TypeVar("ServicesT", bound=LobbyServices, covariant=True)
ON_CARD: Final = -1  # on its weapon
ON_OWN_OPTIONS: Final = -2
ON_NAME: Final = -3
_BOT_CHOICES: Final[tuple[BotLevel | None, ...]] = (None, *get_args(BotLevel))


class BaseLobby(Screen[ServicesT]):
    """What both lobbies share. A `seat` here numbers this machine's devices, not the match's."""

    def __init__(self, services: ServicesT) -> None:
        super().__init__(services)
        self.ready: set[int] = set()
        self.cursors = [ON_CARD] * SEATS  # or the index of an option
        self.pickers: dict[int, ProfilePicker] = {}  # by seat, while its list is open
        self.seating = services.hub.seating
        self._ignores_presses_until = 0

    @property
    def mode_options(self) -> LobbyOptions:
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def participants(self) -> Sequence[Participant]:
        raise NotImplementedError

    @property
    def seat_count(self) -> int:
        return SEATS

    def options(self) -> list[Row]:
        """The mode's rows under the cards, eight at most."""
        raise NotImplementedError

    def previewed_rules(self) -> Setup | None:
        """The rules that the picture beside the options shows, if there is to be one."""

    def role_row(self, seat: int) -> Row | None:
        """The row of the seat's role, if the mode has roles. The shoulder buttons change it."""
        roles = self.mode_options.roles
        return roles.row(self.services, seat) if roles else None

    def chooses_for(self, participant: Participant) -> bool:
        """Whether this machine chooses the participant's role."""
        return True

    def draw_absent(self, card: SeatCard, participant: Participant, look: Look) -> None:
        """Draw the card of somebody without a device at this machine."""
        card.draw_bot(participant, look)

    def notice(self) -> str:
        """The mode's warning about the choices made at this machine."""
        return self.mode_options.notice(self.services)

    def hint(self) -> str:
        seat = self.seating.seat_of(self.device)
        if seat is None:
            return self.tr("lobby.join_hint")
        if seat in self.pickers:
            return self.pickers[seat].menu.row.hint
        if self.cursors[seat] == ON_CARD and (notice := self.notice()):
            return notice
        role = self.role_row(seat) if self.cursors[seat] == ON_CARD else None
        return (role or self._row_of(seat)).hint

    def prompts(self) -> list[tuple[Action, str]]:
        seat = self.seating.seat_of(self.device)
        if seat is None:
            return [("confirm", "join"), ("back", "back")]
        if seat in self.pickers:
            return [("confirm", "choose"), ("back", "back")]
        ready: Action = "confirm" if self.cursors[seat] == ON_CARD else "start"
        opens = self._row_of(seat).activate
        first: tuple[Action, str] = ("confirm", "choose") if opens else (ready, "ready")
        above: list[tuple[Action, str]] = [("up", "profile")] * (self.cursors[seat] == ON_CARD)
        return [first, ("back", "back"), *above, ("select", "moves")]

    def ignore_presses(self, ticks: int) -> None:
        self._ignores_presses_until = self.services.ticks + ticks

    def press(self, press: Press) -> None:
        seat, action = self.seating.seat_of(press.device), press.action
        if self.services.ticks < self._ignores_presses_until:
            return
        if seat is None:
            self._press_unseated(press.device, action)
        elif seat in self.pickers and action != "back":
            self.pickers[seat].menu.press("confirm" if action == "start" else action)
        elif action == "back":
            self._step_back(seat)
        elif action == "start" or (action == "confirm" and self.cursors[seat] == ON_CARD):
            self._get_ready(seat)
        elif action == "select":
            self.ready.discard(seat)
            self.router.open_moves()
        elif action in ("tab_left", "tab_right") and (role := self.role_row(seat)):
            self.ready.discard(seat)
            if role.adjust:
                press_row(self.feedback, role, "left" if action == "tab_left" else "right")
            else:
                self._open_role_picker(seat)
        elif action in ("up", "down"):
            places = range(ON_NAME, len(self.options()))
            self.cursors[seat] = cycle(places, self.cursors[seat], 1 if action == "down" else -1)
            self.ready.discard(seat)
            self.speaker.play("menu_move")
        else:
            press_row(self.feedback, self._row_of(seat), action)

    def tick(self) -> None:
        for seat in self.seating.orphans:
            self.unseat(seat)

    def seat(self, device: Device) -> int | None:
        return self.seating.join(device)

    def unseat(self, seat: int) -> None:
        self.seating.leave(seat)
        self.ready.clear()
        self.pickers.pop(seat, None)
        self.cursors[seat] = ON_CARD

    def draw(self, painter: Painter) -> None:
        participants, mode = self.participants, self.mode_options
        pairs = list(zip(participants, style_of(self.services, participants).looks, strict=True))
        taken = {each.seat: (each, look) for each, look in pairs}
        self.draw_title(painter, self.title)
        for index in range(self.seat_count):
            rect = Rect(MARGIN + index * 295, 88, 275, 300)
            card = SeatCard(painter, self.services, rect, mode.roles)
            self._draw_card(card, index, taken.get(index))
            who = taken[index][0] if index in taken else None
            if who and not (who.is_here and who.device_seat in self.pickers):
                mode.draw_on_card(self.services, painter, rect, who)
        cursors = {each.device_seat: look.identity for each, look in pairs if each.is_here}
        self._draw_options(painter, cursors)
        if rules := self.previewed_rules():
            fighters = [look.identity for _, look in pairs] if self.seating.seated else []
            mode.draw_preview(self.services, painter, Rect(1036, 414, 172, 172), rules, fighters)
        hint = self.hint()
        if hint and hint == self.notice():
            painter.paragraph(HINT_RECT, hint, 16, palette.HP_MEDIUM)
        else:
            self.draw_hint(painter, hint)
        self.draw_prompts(painter, self.prompts())

    def _press_unseated(self, device: Device, action: Action) -> None:
        if action == "back" and not (self.seating.seated and device.is_pad):
            self.leave()
        elif action in ("confirm", "start", "x", "y"):
            self.speaker.play("menu_denied" if self.seat(device) is None else "menu_join")
            self.hub.rumble(device, 40, 8)

    def _get_ready(self, seat: int) -> None:
        self.cursors[seat] = ON_CARD
        self.ready.add(seat)
        self.speaker.play("menu_confirm")

    def _step_back(self, seat: int) -> None:
        self.speaker.play("menu_back")
        if seat in self.pickers:
            del self.pickers[seat]
        elif seat in self.ready:
            self.ready.remove(seat)
        elif self.cursors[seat] != ON_CARD:
            self.cursors[seat] = ON_CARD
        else:
            self.unseat(seat)

    def _row_of(self, seat: int) -> Row:
        cursor, options = self.cursors[seat], self.options()
        if cursor == ON_NAME:
            return self._name_row(seat)
        if cursor == ON_OWN_OPTIONS:
            return self._own_options_row(seat)
        return options[cursor] if 0 <= cursor < len(options) else self.weapon_row(seat)

    def _name_row(self, seat: int) -> Row:
        profile, open_list = self.services.home.profiles.at(seat), partial(self._open_picker, seat)
        if not profile:
            return Row("", open_list, hint=self.tr("profiles.hint.pick"))
        recolor = partial(cycle_color, self.services, profile)
        return Row("", open_list, adjust=recolor, hint=self.tr("profiles.hint.picked"))

    def _open_picker(self, seat: int) -> None:
        def close() -> None:
            self.pickers.pop(seat, None)
            self.cursors[seat] = ON_CARD

        # Online, the seat may still wait for a card to show the list on.
        if any(each.is_here and each.device_seat == seat for each in self.participants):
            self.ready.discard(seat)
            self.pickers[seat] = ProfilePicker(self.services, seat, close)

    def _open_role_picker(self, seat: int) -> None:
        roles, participants = self.mode_options.roles, self.participants
        pairs = zip(participants, style_of(self.services, participants).looks, strict=True)
        party = [(each, look) for each, look in pairs if self.chooses_for(each)]
        # Online, the seat may still wait for a place.
        has_place = any(each.is_here and each.device_seat == seat for each, _ in party)
        if roles and roles.picker and has_place:
            self.speaker.play("menu_confirm")
            self.router.push(roles.picker(self.services, party, seat))

    def _own_options_row(self, seat: int) -> Row:
        text = summary(self.tr, self.services.options_of(seat))
        return Row(text, partial(self._open_own_options, seat), hint=self.tr("player_options.hint"))

    def _open_own_options(self, seat: int) -> None:
        participants = self.participants
        pairs = zip(participants, style_of(self.services, participants).looks, strict=True)
        looks = {each.device_seat: look for each, look in pairs if each.is_here}
        if seat in looks:  # online, it may still wait for a place
            self.ready.discard(seat)
            self.router.push(PlayerOptionsScreen(self.services, looks, seat))

    def weapon_row(self, seat: int) -> Row:
        weapons, tr, roles = self.services.roster.weapons, self.tr, self.mode_options.roles
        if roles and roles.is_unarmed(self.services, roles.chosen(self.services, seat)):
            return Row("", value=tr("lobby.unarmed"))

        def adjust(step: int) -> None:
            weapons[seat] = cycle(list(self.services.catalog.weapons), weapons[seat], step)
            self.ready.discard(seat)

        name, about = tr.name("weapon", weapons[seat]), tr.name("about_weapon", weapons[seat])
        return Row("", value=name, adjust=adjust, hint=about)

    def _draw_card(
        self, card: SeatCard, index: int, taken: tuple[Participant, Look] | None
    ) -> None:
        seat = taken[0].device_seat if taken and taken[0].is_here else None
        if taken and seat in self.pickers:
            self.pickers[seat].draw(card.painter, card.rect, taken[1].identity.primary)
            return
        if taken and seat in self.seating.seated:
            card.painter.hotspots.append(Hotspot(card.rect, partial(self._get_ready, seat)))
            is_focused = self.cursors[seat] == ON_CARD
            card.draw_person(*taken, self.weapon_row(seat), is_focused, seat in self.ready)
            has_cursor = self.cursors[seat] == ON_OWN_OPTIONS
            card.draw_own_options(self._own_options_row(seat), taken[1], has_cursor)
            card.draw_name_button(self._name_row(seat), taken[1], self.cursors[seat] == ON_NAME)
            if self.role_row(seat):
                card.draw_role_buttons(self.seating.seated[seat], self.press)
            return
        join = partial(self._press_unseated, KEYBOARD_1, "confirm")
        card.painter.hotspots.append(Hotspot(card.rect, join))
        if taken and seat is None:
            self.draw_absent(card, *taken)
        else:
            card.draw_free(index)

    def _draw_options(self, painter: Painter, cursors: dict[int, PlayerColors]) -> None:
        painter.panel(Rect(MARGIN, 402, 1160, 196))
        for index, row in enumerate(self.options()):
            column, line = divmod(index, 4)
            rect = Rect(MARGIN + 22 + column * 482, 408 + line * 46, 462, 46)
            here = [identity for seat, identity in cursors.items() if self.cursors[seat] == index]
            draw_row(painter, self.feedback, row, rect, 17, here[0].primary if here else None)
            for area, identity in enumerate(here):
                y = rect.top + 23 + 11 * (area - (len(here) - 1) / 2)
                painter.canvas.emblem(rect.left - 11, y, 4, identity.shape, identity.primary)


def bot_rows(
    services: ProfileServices, roster: Roster, participants: Sequence[Participant]
) -> list[Row]:
    """The options that add bots, for a mode to put among its own."""
    people = sum(not each.bot for each in participants)
    return [_bot_row(services, roster, people, number) for number in range(SEATS - 1)]


def _bot_row(services: ProfileServices, roster: Roster, people: int, number: int) -> Row:
    tr, bots = services.tr, roster.bots(people)

    def adjust(step: int) -> None:
        bots[number] = cycle(_BOT_CHOICES, bots[number], step)
        roster.chosen_bots = bots

    level = bots[number]
    has_no_seat = people + sum(map(bool, bots[:number])) >= SEATS
    return Row(
        tr("lobby.bot", number=number + 1),
        value=tr.name("level", level) if level else tr("value.off"),
        adjust=adjust,
        hint=tr(f"lobby.about_bot.{'no_seat' if has_no_seat else level or 'off'}"),
        dimmed=has_no_seat,
    )


def line_up(
    services: LobbyServices, roster: Roster, seats: Collection[int], roles: Roles | None = None
) -> list[Participant]:
    """The people in `seats` with their chosen weapons and roles, and the bots of `roster`."""
    everyone = replace(roster, weapons=services.roster.weapons).participants(seats)
    if not roles:
        return everyone
    taken = [roles.chosen(services, seat) for seat in seats]
    for_bots = roles.for_bots(services, taken, len(everyone))
    return [
        each._replace(role=for_bots.pop(0) if each.bot else roles.chosen(services, each.seat))
        for each in everyone
    ]
