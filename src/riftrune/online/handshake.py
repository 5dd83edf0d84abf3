"""The host's side of the handshake: it checks a new guest's versions and password, bans addresses
that keep guessing, and sends its mods.
"""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from riftrune.content.mods import Mods, fingerprint
from riftrune.engine.transport.link import Link
from riftrune.online import messages
from riftrune.online.messages import BadMessageError, Challenge, Hello, Reason, Versions
from riftrune.sim.units import FPS

MAX_PASSWORD_LENGTH: Final = 64
KICK_TICKS: Final = 5 * 60 * FPS
GUESSES: Final = 5  # then the address must wait
GUESS_TICKS: Final = 30 * FPS

_HASH_ITERATIONS: Final = 100_000
_MAX_ADDRESSES: Final = 1000
HELLO_TICKS: Final = 10 * FPS
_SLOWEST_BYTES_PER_SECOND: Final = 32 << 10

Admit = Callable[[Link, Hello], Reason | None]  # takes the link over, or says why not


def transfer_ticks(challenge: Challenge) -> int:
    """How much longer a handshake may take while the host's mods are sent and loaded."""
    return challenge.mod_bytes * FPS // _SLOWEST_BYTES_PER_SECOND


def key_of(password: str, salt: bytes) -> bytes:
    typed = unicodedata.normalize("NFC", password).encode(errors="backslashreplace")
    return hashlib.pbkdf2_hmac("sha256", typed, salt, _HASH_ITERATIONS)


def proof_of(key: bytes, challenge: Challenge) -> bytes:
    """Proves that the guest knows the password. It is valid for this challenge only."""
    return hmac.digest(key, challenge.nonce, "sha256")


class Authenticator:
    def __init__(self, versions: Versions, password: str) -> None:
        self._versions = versions
        self._salt = secrets.token_bytes(16) if password else b""
        self._key = key_of(password, self._salt) if password else b""
        self._banned_until: dict[str, int] = {}
        self._wrong_guesses: dict[str, int] = {}

    @property
    def has_password(self) -> bool:
        return bool(self._key)

    def challenge(self, mode: str, is_own: bool) -> Challenge:
        salt = b"" if is_own else self._salt
        return Challenge(self._versions, mode, salt, secrets.token_bytes(16))

    def refusal(self, challenge: Challenge, hello: Hello, address: str, now: int) -> Reason | None:
        """Why the guest is refused, or None. Wrong passwords count toward a ban."""
        if difference := self._versions.first_difference(hello.versions):
            return difference
        if now < self._banned_until.get(address, 0):
            return "barred"
        if not challenge.salt or hmac.compare_digest(hello.proof, proof_of(self._key, challenge)):
            return None
        _remember(self._wrong_guesses, address, self._wrong_guesses.get(address, 0) + 1)
        if self._wrong_guesses[address] % GUESSES == 0:
            self.ban(address, now + GUESS_TICKS)
        return "password"

    def ban(self, address: str, until: int) -> None:
        _remember(self._banned_until, address, until)


def _remember(table: dict[str, int], address: str, value: int) -> None:
    table[address] = value
    if len(table) > _MAX_ADDRESSES:
        del table[next(iter(table))]


@dataclass
class _PendingGuest:
    challenge: Challenge
    asked_tick: int
    has_mods: bool = False


class Handshake:
    def __init__(self, authenticator: Authenticator, mods: Mods, admit: Admit) -> None:
        self._authenticator = authenticator
        self._use_mods = messages.encode(messages.UseMods(mods))
        self._fingerprint = fingerprint(mods)
        self._admit = admit
        self._pending: dict[Link, _PendingGuest] = {}

    def accept(self, link: Link, mode: str, now: int) -> None:
        challenge = self._authenticator.challenge(mode, link.is_local)
        challenge = replace(challenge, mod_bytes=len(self._use_mods))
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
        events = [event for event in link.receive() if event.kind != "opened"]
        if not events:
            return "bad_peer" if now - pending.asked_tick > HELLO_TICKS else None
        hello = messages.decode_to_host(events[0].data)
        if not isinstance(hello, Hello) or events[-1].kind == "closed":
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
        pending.has_mods, pending.asked_tick = True, now + transfer_ticks(pending.challenge)
        link.send(self._use_mods, reliable=True)

    def _refuse(self, link: Link, reason: Reason) -> None:
        del self._pending[link]
        link.send(messages.encode(messages.Goodbye(reason)), reliable=True)
        link.close()
