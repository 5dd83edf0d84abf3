"""The host's side of the handshake: send a challenge, check the `Hello`, and send the mods."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from riftrune.content.mods import Mods, fingerprint
from riftrune.engine.transport.link import Link
from riftrune.online import messages
from riftrune.online.authenticator import Authenticator
from riftrune.online.messages import BadMessageError, Challenge, Hello, Reason
from riftrune.sim.units import FPS

HELLO_TICKS: Final = 10 * FPS

Admit = Callable[[Link, Hello], Reason | None]  # takes the link over, or says why not


@dataclass
class _PendingGuest:
    challenge: Challenge
    asked_tick: int
    has_mods: bool = False


class Handshake:
    def __init__(self, authenticator: Authenticator, mods: Mods, admit: Admit) -> None:
        self._authenticator = authenticator
        self._mods = mods
        self._fingerprint = fingerprint(mods)
        self._admit = admit
        self._pending: dict[Link, _PendingGuest] = {}

    def accept(self, link: Link, mode: str, now: int) -> None:
        challenge = self._authenticator.challenge(mode, link.is_local)
        self._pending[link] = _PendingGuest(challenge, now)
        link.send(messages.encode(challenge), reliable=True)

    def tick(self, now: int) -> None:
        for link, pending in list(self._pending.items()):
            try:
                reason = self._receive(link, pending, now)
            except BadMessageError:
                reason = "bad_peer"
            if reason:
                self._refuse(link, reason)

    def close(self) -> None:
        for link in list(self._pending):
            self._refuse(link, "host_left")

    def _receive(self, link: Link, pending: _PendingGuest, now: int) -> Reason | None:
        arrivals = [arrival for arrival in link.receive() if arrival.kind != "opened"]
        if not arrivals:
            return "bad_peer" if now - pending.asked_tick > HELLO_TICKS else None
        hello = messages.decode_to_host(arrivals[0].data)
        if not isinstance(hello, Hello) or arrivals[-1].kind == "closed":
            raise BadMessageError("expected a greeting")
        if reason := self._authenticator.refusal(pending.challenge, hello, link.address, now):
            return reason
        if hello.mods != self._fingerprint:
            self._send_mods(link, pending, now)
        elif not (reason := self._admit(link, hello)):
            del self._pending[link]
        return reason

    def _send_mods(self, link: Link, pending: _PendingGuest, now: int) -> None:
        if pending.has_mods:
            raise BadMessageError("the mods were sent already")
        pending.has_mods, pending.asked_tick = True, now
        link.send(messages.encode(messages.UseMods(self._mods)), reliable=True)

    def _refuse(self, link: Link, reason: Reason) -> None:
        del self._pending[link]
        link.send(messages.encode(messages.Goodbye(reason)), reliable=True)
        link.close()
