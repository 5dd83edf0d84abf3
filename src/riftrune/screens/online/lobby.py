"""The online lobby. It owns the connection: that lasts for as long as this is on the stack."""

from collections.abc import Callable
from functools import partial
from typing import Final

from pygame.event import Event

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.transport.identity import readable
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.match.setup import Setup, mode_of
from riftrune.online.authenticator import MAX_PASSWORD_LENGTH
from riftrune.online.connection import OnlineSession, PrefsSource
from riftrune.online.guest_handshake import Disconnect
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.messages import Lobby, PlayerPrefs
from riftrune.online.steam.port import SteamPort
from riftrune.presentation import palette
from riftrune.presentation.style import Look
from riftrune.screens.lobby import BaseLobby
from riftrune.screens.looks import outfit_ids
from riftrune.screens.online import status
from riftrune.screens.online.chat import ChatScreen, SelectHold, is_chat_key
from riftrune.screens.online.chat_log import ChatLog
from riftrune.screens.online.connecting import MessageScreen, draw_connecting, draw_knocking
from riftrune.screens.online.driver import OnlineDriver, participants_of
from riftrune.screens.online.host_lost import HostLostOffer
from riftrune.screens.online.invite_code import InviteCodeScreen
from riftrune.screens.online.match_chat import MatchChat
from riftrune.screens.online.people import InviteScreen, PeopleScreen, can_invite
from riftrune.screens.online.requests import HostRequests
from riftrune.screens.online.status import AddressPanel
from riftrune.screens.pause import PauseScreen
from riftrune.screens.play import PlayScreen
from riftrune.screens.question import QuestionScreen
from riftrune.screens.roster import SEATS, Participant, Roster
from riftrune.screens.screen import HINT_RECT, OnlineServices
from riftrune.screens.screens_spec import LobbyOptions, online_screens
from riftrune.screens.seat_cards import SeatCard
from riftrune.screens.text_entry import TextEntryScreen
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

_CONFIRM_TICKS: Final = 3 * FPS
_CHAT_RECT: Final = Rect(720, 602, 500, 64)


class OnlineLobby(BaseLobby[OnlineServices]):
    is_online = True

    def __init__(
        self,
        services: OnlineServices,
        connect: Callable[[PrefsSource], OnlineSession],
        watches: bool = False,
        with_password: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(services)
        self.roster = Roster(services.roster.arena, chosen_bots=[None] * (SEATS - 1))
        # Started from the command line, somebody has a seat before they have touched a device.
        self._holds_seat = not watches and not self.seating.seated
        self._steam = services.steam
        self._with_password = with_password
        self._driver: OnlineDriver | None = None
        self._leave_until = 0
        self._modes = online_screens()
        self.online = connect(self._player_prefs)
        assert self.online.guest
        self.guest = self.online.guest
        self._requests = None
        if hosting := self.online.hosting:
            hosting.host.heroes.can_ask_host = True
            self._requests = HostRequests(services, hosting.host)
        self._address_panel = AddressPanel(self.online)
        self.chat_log = ChatLog(services, self.guest)
        self._select_hold: SelectHold | None = None
        self.ready_at = 0  # if not 0, the players here get ready once so many games have seats
        self._host_lost = HostLostOffer(services, self.online, partial(_replace_lobby, services))

    @property
    def content(self) -> Catalog:
        return self.guest.catalog

    @property
    def lobby(self) -> Lobby[Setup]:
        assert self.guest.lobby
        return self.guest.lobby

    @property
    def mode_options(self) -> LobbyOptions:
        return self._modes[self.guest.mode].lobby

    @property
    def title(self) -> str:
        return self.tr("online.title", mode=self.tr.name("mode", self.guest.mode))

    @property
    def participants(self) -> list[Participant]:
        slots = self.lobby.slots
        own = [seat for seat, slot in enumerate(slots) if slot.member == self.guest.member]
        return participants_of(slots, own, list(self.seating.seated))

    @property
    def seat_count(self) -> int:
        return max(self.lobby.seats, len(self.lobby.slots))

    def options(self) -> list[Row]:
        mode = self.mode_options
        if self.online.hosting and not self.online.hosting.host.options.resumed:
            return mode.host_rows(self.services, self.roster, self._line_up())
        return mode.guest_rows(self.services, self.lobby.rules)

    def notice(self) -> str:
        return super().notice() if self.online.hosting else ""

    def weapon_row(self, seat: int) -> Row:
        if kept := self._kept_at(seat):
            weapon = self.tr.name("weapon", kept.weapon)
            return Row("", value=weapon, hint=self.tr("online.as_before"))
        return super().weapon_row(seat)

    def role_row(self, seat: int) -> Row | None:
        return None if self._kept_at(seat) else super().role_row(seat)

    def chooses_for(self, participant: Participant) -> bool:
        hosting = self.online.hosting
        if participant.bot:
            return bool(hosting and not (hosting.host.match or hosting.host.options.resumed))
        return participant.is_here and not participant.is_kept

    def press(self, press: Press) -> None:
        if self.guest.lobby is None:
            if press.action == "back":
                super().leave()
            elif press.action == "confirm" and self._offers_password:
                self._end(Disconnect("password"))
        elif press.action == "select":
            self._select_hold = SelectHold(self.hub, press.device)
        elif press.action == "y":
            self.router.push(PeopleScreen(self.services, self.online, self._steam))
        elif press.action == "x" and can_invite(self._steam):
            self.router.push(InviteScreen(self.services, self._steam))
        elif press.action == "x" and self.online.hosting:
            self.router.push(InviteCodeScreen(self.services, self.online.hosting.invites))
        else:
            super().press(press)

    def handle_event(self, event: Event) -> bool:
        if is_opening := self.guest.lobby is not None and is_chat_key(self.services, event):
            self._open_chat(KEYBOARD_1)
        return is_opening

    def leave(self) -> None:
        """A host who leaves ends the game for everyone, so it asks twice."""
        hosting = self.online.hosting
        if hosting and len(hosting.host.members) > 1 and self.services.ticks > self._leave_until:
            self._leave_until = self.services.ticks + _CONFIRM_TICKS
            self.speaker.play("menu_denied")
        else:
            super().leave()

    def seat(self, device: Device) -> int | None:
        others = sum(slot.member not in (None, self.guest.member) for slot in self.lobby.slots)
        if others + len(self.seating.seated) >= self.lobby.seats or self._must_sit_out:
            return None
        self._holds_seat = False
        return super().seat(device)

    def tick(self) -> None:
        super().tick()
        self.chat_log.pass_time()
        self._follow_select()
        self._get_ready_with_the_others()
        self.tick_covered()

    def tick_covered(self) -> None:
        online, guest = self.online, self.guest
        self._update_host_plan()
        before, was_playing = guest.catalog, guest.is_playing
        pending_events = online.tick()
        self.chat_log.tick()
        self._host_lost.tick()
        if guest.catalog is not before and guest.catalog.mods:
            names = ", ".join(mod.folder for mod in guest.catalog.mods)
            self.services.warn("notice.host_mods", names=names[:80])
        if self._driver:
            self._driver.pending_events += pending_events
        while online.failures:
            self.services.warn("notice.no_replay", detail=online.failures.pop(0))
        while online.reports:
            self.services.warn("notice.desync", file=online.reports.pop(0) or "–")
        top = self.router.top
        if self._requests:
            self._requests.tick(may_ask=top is self or isinstance(top, PauseScreen))
        if guest.ending:
            self._end(guest.ending)
        elif guest.changed_host_key and top is self:
            self._ask_about_host_key()
        elif guest.match and not (self._driver and self._driver.match is guest.match):
            self._play(guest.match)
        elif was_playing and guest.match and guest.match.is_abandoned:
            self.services.warn("notice.match_gone")
            self.router.go_back_to(self)

    def close(self) -> None:
        self.online.close()

    def hint(self) -> str:
        tr = self.tr
        if self.services.ticks < self._leave_until:
            return tr("online.leave_again")
        if self._must_sit_out:
            return tr("online.wait_for_match")
        has_place = any(each.is_here for each in self.participants)
        if not has_place and self._is_full:
            return tr("online.wait_for_seat")
        if not has_place and self._has_players and any(s.is_kept for s in self.lobby.slots):
            return tr("online.wait_for_hero")
        if self.ready and self.ready == set(self.seating.seated):
            return tr("online.wait_for_others")
        if not self._has_players:
            return tr("online.watching")
        return tr("online.come_in") if self.lobby.is_playing else super().hint()

    def prompts(self) -> list[tuple[Action, str]]:
        others = (prompt for prompt in super().prompts() if prompt[0] != "select")
        prompts: list[tuple[Action, str]] = [*others, ("select", "moves_or_chat"), ("y", "people")]
        invites = can_invite(self._steam) or self.online.hosting
        return [*prompts, ("x", "invite")] if invites else prompts

    def draw(self, painter: Painter) -> None:
        if self.guest.is_knocking:
            draw_knocking(self, painter, self.guest.identity.fingerprint, self._offers_password)
            return
        if self.guest.lobby is None:
            draw_connecting(self, painter, self.online.label)
            return
        super().draw(painter)
        self._address_panel.draw(painter, self.tr)

    def draw_hint(self, painter: Painter, hint: str) -> None:
        """The latest chat takes the right half of the hint's room."""
        if not (lines := self.chat_log.recent):
            super().draw_hint(painter, hint)
            return
        painter.paragraph(HINT_RECT._replace(width=640), hint, 16, palette.TEXT_SECONDARY)
        self.chat_log.draw(painter, _CHAT_RECT, lines, min(14, 16 / painter.scale))
        painter.hotspots.append(Hotspot(_CHAT_RECT, lambda: self._open_chat(KEYBOARD_1)))

    def previewed_rules(self) -> Setup | None:
        return None if any(map(self._kept_at, self.seating.seated)) else self.lobby.rules

    def draw_absent(self, card: SeatCard, participant: Participant, look: Look) -> None:
        slot = self.lobby.slots[participant.seat]
        if participant.bot:
            card.draw_bot(participant, look)
        elif slot.member is None and slot.is_kept:
            card.draw_reserved(participant, look)
        elif slot.member is None or not slot.weapon:
            card.draw_free(participant.seat)
        else:
            weapon = Row("", value=self.tr.name("weapon", slot.weapon))
            card.draw_person(participant, look, weapon, focused=False, ready=slot.ready)
            ping = self.guest.pings.get(slot.member) or self.guest.ping_ms
            status.draw_ping(card.painter, card.rect.left + 14, card.rect.top + 188, ping)

    @property
    def _must_sit_out(self) -> bool:
        """Whoever has not been in the running match yet is a latecomer, and may still choose."""
        has_been_in = self._driver is not None and not self._driver.match.is_abandoned
        return self.lobby.is_playing and has_been_in

    @property
    def _has_players(self) -> bool:
        return bool(self.seating.seated) or self._holds_seat

    @property
    def _offers_password(self) -> bool:
        return self.guest.is_knocking and self.guest.can_use_password and bool(self._with_password)

    @property
    def _is_full(self) -> bool:
        return sum(slot.member is not None for slot in self.lobby.slots) >= self.lobby.seats

    def _get_ready_with_the_others(self) -> None:
        games = {slot.member for slot in self.guest.lobby.slots} if self.guest.lobby else set()
        if 0 < self.ready_at <= len(games - {None}):
            self.ready_at = 0
            self.ready.update(self.seating.seated or [0])

    def _follow_select(self) -> None:
        if hold := self._select_hold:
            state = hold.tick()
            self._select_hold = hold if state == "down" and not hold.is_long else None
            if hold.is_long:
                self._open_chat(hold.device)
            elif state == "tapped":
                self.ready.discard(self.seating.seat_of(hold.device))
                self.router.open_moves()

    def _open_chat(self, device: Device) -> None:
        """Nobody here is ready then, or a match could begin under the typing fingers."""
        if self.guest.lobby:
            self.ready.clear()
            here, seat = (p for p in self.participants if p.is_here), self.seating.seat_of(device)
            speaker = next((each.seat for each in here if each.device_seat == seat), None)
            self.router.push(ChatScreen(self.services, self.chat_log, speaker))

    def _kept_at(self, seat: int) -> Participant | None:
        own = (each for each in self.participants if each.is_here and each.device_seat == seat)
        return next((each for each in own if each.is_kept), None)

    def _line_up(self) -> list[Participant]:
        """Who would fight by the host's choices, of which the lobby's slots are a moment behind."""
        assert self.online.hosting
        names = [
            prefs.name for member in self.online.hosting.host.members for prefs in member.prefs
        ]
        return [
            each if each.bot else each._replace(name=names[each.seat], is_remote=True)
            for each in self.roster.participants(range(min(SEATS, len(names))))
        ]

    def _player_prefs(self, mode: str) -> list[PlayerPrefs]:
        self.services.reset_missing_choices()  # the host's content may have come in this very tick
        options = self._modes[mode].lobby
        return [
            PlayerPrefs(
                self._name_of(number, seat),
                self.services.roster.weapons[seat],
                outfit_ids(self.services, seat),
                seat in self.ready,
                options.loadout(self.services),
                options.roles.chosen(self.services, seat) if options.roles else "",
            )
            for number, seat in enumerate(self.seating.seated or [0] * self._holds_seat)
        ]

    def _name_of(self, number: int, seat: int) -> str:
        """The profile's, or else this machine's."""
        name, profile = self.guest.name, self.services.home.profiles.at(seat)
        if profile and profile.data.name:
            return profile.name
        return f"{name[:14]} {number + 1}" if name and number else name

    def _update_host_plan(self) -> None:
        hosting = self.online.hosting
        if hosting is None or hosting.host.match or hosting.host.options.resumed:
            return
        options, line_up = hosting.host.options, self._line_up()
        mode = self._modes[mode_of(options.rules)].lobby
        options.rules = mode.rules(self.services, self.roster, line_up)
        options.bots = [each.bot for each in line_up if each.bot]
        taken = [prefs.role for member in hosting.host.members for prefs in member.prefs]
        roles = mode.roles
        options.bot_roles = roles.for_bots(self.services, taken, len(options.bots)) if roles else ()
        options.teams = [each.team for each in line_up] + [None] * (SEATS - len(line_up))

    def _play(self, match: JoinedMatch) -> None:
        if not match.own_seats and self._has_players:
            self.services.warn("notice.watching")
        self.ready.clear()
        if self.online.hosting:
            self.mode_options.match_began(self.services, self.roster, match.setup)
        self._driver = OnlineDriver(self, self.online, match)
        screen = self._modes[self._driver.mode].new_screen(self.services, self._driver)
        if isinstance(screen, PlayScreen):
            screen.overlay = MatchChat(screen, self.chat_log)
        self._select_hold = None
        self.router.go_back_to(self, screen)

    def _ask_about_host_key(self) -> None:
        tr, guest, leave = self.tr, self.guest, self.router.pop
        keys = {"old": readable(guest.host_key), "new": readable(guest.changed_host_key)}
        text = tr("online.host_changed", address=self.online.label[:60], **keys)
        answers = [(tr("prompt.back"), leave), (tr("online.host_key.trust"), guest.trust_host)]
        title = tr("online.host_key.title")
        self.speaker.play("menu_denied")
        self.router.push(QuestionScreen(self.services, title, text, answers, on_back=leave))

    def _end(self, ending: Disconnect) -> None:
        tr = self.tr
        under = self.router.screens[self.router.screens.index(self) - 1]
        if ending.reason == "password" and self._with_password:
            title, hint = tr("online.password.label"), tr("online.error.password")
            again = TextEntryScreen(
                self.services, title, "", MAX_PASSWORD_LENGTH, self._with_password, hint
            )
            self.router.go_back_to(under, again)
        else:
            values = {"address": self.online.label, "host": ending.host, "own": ending.own}
            # The advice about ports is of no use to somebody who connected through Steam.
            is_relayed = ending.reason == "no_answer" and isinstance(self.online.port, SteamPort)
            reason = "steam_no_answer" if is_relayed else self.online.explain(ending.reason)
            self.router.go_back_to(under, MessageScreen(self.services, reason, **values))
            if ending.reason == "lost":
                self._host_lost.ask_again()


def _replace_lobby(
    services: OnlineServices, connect: Callable[[PrefsSource], OnlineSession], ready_at: int
) -> None:
    new = OnlineLobby(services, connect)
    new.ready_at = ready_at
    services.router.go_home(new)
