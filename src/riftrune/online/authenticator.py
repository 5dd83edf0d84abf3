"""Checks a new guest's versions and password, and keeps the list of banned addresses."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import Final

from riftrune.online.messages import Challenge, Hello, Reason, Versions
from riftrune.sim.units import FPS

MAX_PASSWORD_LENGTH: Final = 64
KICK_TICKS: Final = 5 * 60 * FPS
GUESSES: Final = 5  # then the address must wait
GUESS_TICKS: Final = 30 * FPS

_HASH_ITERATIONS: Final = 100_000
_MAX_ADDRESSES: Final = 1000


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
        self._barred_until: dict[str, int] = {}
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
        if now < self._barred_until.get(address, 0):
            return "barred"
        if not challenge.salt or hmac.compare_digest(hello.proof, proof_of(self._key, challenge)):
            return None
        _remember(self._wrong_guesses, address, self._wrong_guesses.get(address, 0) + 1)
        if self._wrong_guesses[address] % GUESSES == 0:
            self.bar(address, now + GUESS_TICKS)
        return "password"

    def bar(self, address: str, until: int) -> None:
        _remember(self._barred_until, address, until)


def _remember(table: dict[str, int], address: str, value: int) -> None:
    table[address] = value
    if len(table) > _MAX_ADDRESSES:
        del table[next(iter(table))]
