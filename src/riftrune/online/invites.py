"""A host's invite codes: each has a port on a relay, and lets newcomers in for a short time."""

from typing import Final, Literal

from riftrune.engine.transport import relays
from riftrune.engine.transport.invite_codes import InviteCode, new_code
from riftrune.engine.transport.link import Link
from riftrune.engine.transport.relay_port import Path, RelayPort, RelayStatus
from riftrune.online.authenticator import Invite
from riftrune.sim.units import FPS

LIFE_MINUTES: Final = 30
# A replaced code stays reachable for this long after its last guest, who may have to rejoin.
LINGER_TICKS: Final = 5 * 60 * FPS

_MINUTE_TICKS: Final = 60 * FPS


class OpenInvite:
    def __init__(self, relay: str, code: InviteCode | None = None) -> None:
        """Contacts `relay`, or the public relays if it is empty. Raises `NetworkError`."""
        self.code = code or new_code(has_own_relay=bool(relay.strip()))
        self.relay = relay
        self.port: RelayPort = relays.open_port(self.code, relay, listens=True)
        self.terms = Invite(str(self.code))
        self.ticks_left = LIFE_MINUTES * _MINUTE_TICKS
        self.linger_ticks = 0

    @property
    def minutes_left(self) -> int:
        return -(-self.ticks_left // _MINUTE_TICKS)

    @property
    def state(self) -> RelayStatus | Literal["expired"]:
        return "expired" if self.terms.is_expired else self.port.relay_status

    def expire(self) -> None:
        self.ticks_left, self.terms.is_expired = 0, True

    def tick(self) -> None:
        self.linger_ticks = LINGER_TICKS if self.port.paths else max(0, self.linger_ticks - 1)
        self.ticks_left -= 1
        if self.ticks_left <= 0:
            self.expire()


class Invites:
    """Until the first `add`, nothing is loaded or contacted."""

    def __init__(self) -> None:
        self._open: list[OpenInvite] = []  # the newest is last
        self._closed_bytes_sent = 0

    @property
    def current(self) -> OpenInvite | None:
        return self._open[-1] if self._open else None

    @property
    def bytes_sent(self) -> int:
        return self._closed_bytes_sent + sum(each.port.bytes_sent for each in self._open)

    @property
    def paths(self) -> dict[str, Path]:
        return {key: path for each in self._open for key, path in each.port.paths.items()}

    def add(self, invite: OpenInvite) -> None:
        """It replaces the current code, which expires."""
        if self.current:
            self.current.expire()
        self._open.append(invite)

    def tick(self) -> list[tuple[Link, Invite]]:
        """Returns the links that guests have opened, each with the code that it must prove."""
        for invite in list(self._open):
            invite.tick()
            if invite is not self.current and not invite.linger_ticks:
                self._open.remove(invite)
                self._closed_bytes_sent += invite.port.bytes_sent
                invite.port.begin_closing()
        return [(link, each.terms) for each in self._open for link in each.port.accept()]

    def close(self) -> None:
        for invite in self._open:
            invite.port.begin_closing()
        for invite in self._open:
            invite.port.close()
