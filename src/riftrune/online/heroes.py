"""Who gets which hero of a run. A hero belongs to a key, until the host hands it over."""

from collections.abc import Sequence
from typing import Final, Protocol

from msgspec.structs import replace

from riftrune.online import lobby
from riftrune.online.hosted_match import HostedMatch
from riftrune.online.lobby import HostOptions, Member
from riftrune.online.messages import LobbySlot

_NO_OWNER: Final = ""  # in a run that was saved before there were keys


class HostState(Protocol):
    options: HostOptions
    match: HostedMatch | None


class Heroes:
    """Of the running co-op run, or of the one that the host is about to resume."""

    def __init__(self, host: HostState, own_key: str, has_password: bool) -> None:
        self.can_ask_host = False  # a person sits at it, with a window
        self._own_key = own_key
        self._has_password = has_password
        self._host = host
        self._newcomers: set[str] = set()

    @property
    def slots(self) -> Sequence[LobbySlot]:
        """Empty if there is no such run."""
        if match := self._host.match:
            return match.slots if match.is_open_run else ()
        return resumed.slots if (resumed := self._host.options.resumed) else ()

    @property
    def absent(self) -> list[int]:
        """The seats whose heroes wait for their players."""
        return [seat for seat, s in enumerate(self.slots) if s.is_kept and s.member is None]

    @property
    def unowned(self) -> list[int]:
        return [seat for seat in self.absent if self.slots[seat].owner == _NO_OWNER]

    def hand_over(self, seat: int, member: Member) -> None:
        """To the first of the member's players who has no hero yet, or else to their first."""
        if seat in self.absent and member.prefs:
            owned = [self.slots[each].name for each in self._owned_by(member)]
            names = [player.name for player in member.prefs]
            self._give(seat, member.key, next((n for n in names if n not in owned), names[0]))

    def mark_as_new(self, member: Member) -> None:
        """The host says that none of the heroes without an owner is theirs."""
        self._newcomers.add(member.key)

    def is_unidentified(self, member: Member) -> bool:
        """Whether the host has yet to say if a hero without an owner is theirs."""
        lacks_hero = len(self._owned_by(member)) < len(member.prefs)
        is_open = self.can_ask_host and member.key not in self._newcomers
        return bool(is_open and lacks_hero and self.unowned)

    def place(self, members: Sequence[Member]) -> None:
        """Sets who must wait for the host, and drops a couch's players who get no seat."""
        placed: list[Member] = []
        for member in members if self.slots else ():
            self._claim_by_name(member)
            seats = self._seats_left_for(member, placed)
            member.is_waiting = bool(member.prefs) and (not seats or self.is_unidentified(member))
            if not member.is_waiting:
                member.prefs = member.prefs[:seats]
                placed.append(member)

    def _seats_left_for(self, member: Member, placed: Sequence[Member]) -> int:
        member.is_waiting = False
        seats = lobby.assign_seats(self.slots, lobby.player_slots([*placed, member]))
        return len(member.prefs) - seats.count(None)

    def _owned_by(self, member: Member) -> list[int]:
        return [seat for seat in self.absent if self.slots[seat].owner == member.key]

    def _claim_by_name(self, member: Member) -> None:
        """The host's own players get their heroes without an owner by name.

        If nobody can be asked, so do guests who know the password or are on this machine, where
        only one hero has the name.
        """
        is_own = member.key == self._own_key
        is_near = member.link is not None and member.link.address.startswith("127.")
        if not is_own and (self.can_ask_host or not (self._has_password or is_near)):
            return
        for player in member.prefs[len(self._owned_by(member)) :]:
            namesakes = [seat for seat in self.unowned if self.slots[seat].name == player.name]
            if namesakes and (is_own or len(namesakes) == 1):
                self._give(namesakes[0], member.key, player.name)

    def _give(self, seat: int, key: str, name: str) -> None:
        slots, options = list(self.slots), self._host.options
        slots[seat] = replace(slots[seat], owner=key, name=name)
        if self._host.match:
            self._host.match.slots = slots
        elif options.resumed:
            options.resumed = options.resumed._replace(slots=tuple(slots))
