"""The handshake, from a new connection to a greeting that may be let in."""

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
class _Caller:
    challenge: Challenge
    asked_tick: int
    has_mods: bool = False


class Handshake:
    def __init__(self, door: Authenticator, mods: Mods, admit: Admit) -> None:
        self._door = door
        self._mods = mods
        self._fingerprint = fingerprint(mods)
        self._admit = admit
        self._callers: dict[Link, _Caller] = {}

    def accept(self, link: Link, mode: str, now: int) -> None:
        challenge = self._door.challenge(mode, link.is_local)
        self._callers[link] = _Caller(challenge, now)
        link.send(messages.encode(challenge), reliable=True)

    def tick(self, now: int) -> None:
        for link, caller in list(self._callers.items()):
            try:
                reason = self._hear(link, caller, now)
            except BadMessageError:
                reason = "bad_peer"
            if reason:
                self._refuse(link, reason)

    def close(self) -> None:
        for link in list(self._callers):
            self._refuse(link, "host_left")

    def _hear(self, link: Link, caller: _Caller, now: int) -> Reason | None:
        arrivals = [arrival for arrival in link.receive() if arrival.kind != "opened"]
        if not arrivals:
            return "bad_peer" if now - caller.asked_tick > HELLO_TICKS else None
        hello = messages.decode_to_host(arrivals[0].data)
        if not isinstance(hello, Hello) or arrivals[-1].kind == "closed":
            raise BadMessageError("expected a greeting")
        if reason := self._door.refusal(caller.challenge, hello, link.address, now):
            return reason
        if hello.mods != self._fingerprint:
            self._send_mods(link, caller, now)
        elif not (reason := self._admit(link, hello)):
            del self._callers[link]
        return reason

    def _send_mods(self, link: Link, caller: _Caller, now: int) -> None:
        if caller.has_mods:
            raise BadMessageError("the mods were sent already")
        caller.has_mods, caller.asked_tick = True, now
        link.send(messages.encode(messages.UseMods(self._mods)), reliable=True)

    def _refuse(self, link: Link, reason: Reason) -> None:
        del self._callers[link]
        link.send(messages.encode(messages.Goodbye(reason)), reliable=True)
        link.close()
