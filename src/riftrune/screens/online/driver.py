"""The driver of an online match. The lobby runs the connection; this hands on its events."""

from collections.abc import Mapping, Sequence
from functools import partial

from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Player, Witness
from riftrune.match.setup import mode_of
from riftrune.online.connection import OnlineSession
from riftrune.online.joined_match import JoinedMatch
from riftrune.online.messages import LobbySlot, sanitize_name
from riftrune.screens.lobby import BaseLobby
from riftrune.screens.online import status
from riftrune.screens.online.invite_code import InviteCodeScreen
from riftrune.screens.online.people import PeopleScreen
from riftrune.screens.online.requests import HostRequests
from riftrune.screens.roster import SEATS, Participant
from riftrune.screens.screen import OnlineServices
from riftrune.sim.events import Event


def participants_of(
    slots: Sequence[LobbySlot], own: Sequence[int], local_seats: Sequence[int]
) -> list[Participant]:
    """`own` are the places of this machine's people, who sit at `local_seats` in that order."""
    free = (seat for seat in range(SEATS) if seat not in local_seats)
    device_seat = dict(zip(own, [*local_seats, *free], strict=False))
    return [
        Participant(
            seat,
            slot.weapon,
            None if seat in own else slot.bot,
            slot.team if slot.team in (0, 1) else None,
            device_seat.get(seat),
            is_remote=seat not in own,
            name=sanitize_name(slot.name),
            outfit=slot.outfit,
            role=slot.role,
            is_kept=slot.is_kept,
            owner=slot.owner,
        )
        for seat, slot in enumerate(slots)
    ]


class OnlineDriver:
    is_online = True

    def __init__(
        self, lobby: BaseLobby[OnlineServices], online: OnlineSession, match: JoinedMatch
    ) -> None:
        self.match = match
        self.mode = mode_of(match.setup)
        self.world = match.world
        self.pending_events: list[Event] = []  # queued while the view is frozen
        hosted = online.hosting.host.match if online.hosting else None
        self.is_in_charge = hosted is not None
        self.resumed_run = hosted.run_id if hosted else ""
        self._requests = online.hosting and HostRequests(lobby.services, online.hosting.host)
        self._lobby = lobby
        self._online = online
        self._services = lobby.services
        self._local_seats = list(lobby.seating.seated)
        self._names: Sequence[str] = ()
        # After a restart only one device has a seat. The pause menu asks for the others.
        own = [each.device_seat for each in self.participants if each.is_here]
        for seat in own if len(own) > 1 else ():
            lobby.seating.reserve(seat)

    @property
    def participants(self) -> list[Participant]:
        return participants_of(self.match.slots, self.match.own_seats, self._local_seats)

    @property
    def is_over(self) -> bool:
        match = self.match
        return match.is_finished and MODE_SPECS[self.mode].is_over(match.sync_layer.confirmed)

    def begin(self, people: Mapping[int, Player], names: Sequence[str], witness: Witness) -> None:
        self.match.players, self._names = people, names
        self.match.sync_layer.listeners.append(witness)

    def advance(self) -> list[Event]:
        if self.match.is_finished and not self.is_over:  # cut short, so there is no result
            self._services.router.go_back_to(self._lobby)
        pending_events, self.pending_events = self.pending_events, []
        return pending_events

    def draw(self, painter: Painter) -> None:
        guest, tr = self._online.guest, self._services.tr
        assert guest
        status.draw_connection_problem(painter, tr, guest, self.match, self._names)
        if self._requests and (pending := self._requests.pending):
            status.draw_request(painter, tr("online.request.in_match", request=pending[0].title))
        if self._services.home.contacts.now.overlay:
            status.draw_overlay(painter, tr, guest, self.match)

    def exit_rows(self) -> list[Row]:
        services, contacts = self._services, self._services.home.contacts
        tr, is_on = services.tr, contacts.now.overlay
        overlay = tr("online.hide_overlay" if is_on else "online.show_overlay")
        people = partial(PeopleScreen, services, self._online, services.steam)
        return [
            Row(overlay, partial(contacts.change, overlay=not is_on)),
            Row(tr("prompt.people"), lambda: services.router.push(people())),
            *self._invite_rows(),
            self._leave_row(),
        ]

    def result_rows(self) -> list[Row]:
        services, lobby = self._services, self._lobby

        def again() -> None:
            lobby.ready.update(lobby.seating.seated)
            services.router.go_back_to(lobby)

        return [
            Row(services.tr("score.rematch"), again),
            Row(services.tr("prompt.lobby"), partial(services.router.go_back_to, lobby)),
            self._leave_row(),
        ]

    def close(self) -> None:
        """The lobby owns the connection."""

    def _invite_rows(self) -> list[Row]:
        services, hosting = self._services, self._online.hosting
        if not hosting:
            return []
        screen = partial(InviteCodeScreen, services, hosting.invites)
        return [Row(services.tr("invite.host.label"), lambda: services.router.push(screen()))]

    def _leave_row(self) -> Row:
        key = "online.stop_hosting" if self._online.hosting else "online.leave"
        return Row(self._services.tr(key), self._services.router.go_home)
