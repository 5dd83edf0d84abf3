"""What a host asks of newcomers, whom it has barred, and how often strangers may try.

Keys cost nothing to make, so strangers are counted by address and all together. A key that has a
seat or a hero is counted by itself, and nobody else can use up its share.
"""

from dataclasses import dataclass, field
from typing import Final, TypeVar

from riftrune.engine.transport.rate_limiter import TokenBucket
from riftrune.sim.units import FPS

MAX_PASSWORD_LENGTH: Final = 64
KICK_TICKS: Final = 5 * 60 * FPS
QUOTA_TICKS: Final = 30 * FPS  # in which a quota fills up again
GUESSES: Final = 5
GUESSES_PER_HOST: Final = 20
CALLS: Final = 16
CALLS_PER_HOST: Final = 64

_MAX_REMEMBERED: Final = 1000

T = TypeVar("T")


@dataclass
class Invite:
    """An invite code. It takes the password's place on the links that came by it."""

    code: str = field(repr=False)  # in the one spelling that guests prove too
    is_expired: bool = False  # then it only serves keys that the host knows


class Quota:
    """How often something may happen for each caller, and for all strangers together."""

    def __init__(self, each: int, together: int) -> None:
        self._each = each
        self._callers: dict[str, TokenBucket] = {}
        self._together = TokenBucket(together / QUOTA_TICKS, together)

    def take(self, caller: str, is_stranger: bool, now: int) -> bool:
        buckets = self._buckets(caller, is_stranger)
        is_allowed = all(bucket.tokens(now) >= 1 for bucket in buckets)
        for bucket in buckets if is_allowed else ():
            bucket.spend(1, now)
        return is_allowed

    def give_back(self, caller: str, is_stranger: bool, now: int) -> None:
        for bucket in self._buckets(caller, is_stranger):
            bucket.spend(-1, now)

    def _buckets(self, caller: str, is_stranger: bool) -> list[TokenBucket]:
        own = self._callers.get(caller) or TokenBucket(self._each / QUOTA_TICKS, self._each)
        _remember(self._callers, caller, own)
        return [own, self._together] if is_stranger else [own]


class Authenticator:
    def __init__(self, password: str) -> None:
        self.password = password
        self.lets_strangers_knock = False  # otherwise they come in, or need the password
        self.are_addresses_accounts = False  # as on Steam; then a kick bars the account too
        self.calls = Quota(CALLS, CALLS_PER_HOST)
        self.guesses = Quota(GUESSES, GUESSES_PER_HOST)
        self._barred_until: dict[str, int] = {}
        self._is_welcome: dict[str, bool] = {}

    @property
    def has_password(self) -> bool:
        return bool(self.password)

    def welcome(self, key: str) -> None:
        """That key need not knock again."""
        _remember(self._is_welcome, key, True)

    def is_welcome(self, key: str) -> bool:
        return self._is_welcome.get(key, False)

    def must_knock(self, key: str, has_seat: bool) -> bool:
        """For one who proved no password. A hero from an earlier day does not replace that."""
        is_welcome = self._is_welcome.get(key, has_seat and not self.password)
        return self.lets_strangers_knock and not is_welcome

    def bar(self, key: str, address: str, now: int) -> None:
        for name in (key, address) if self.are_addresses_accounts else (key,):
            _remember(self._barred_until, name, now + KICK_TICKS)
        _remember(self._is_welcome, key, False)

    def is_barred(self, key: str, address: str, now: int) -> bool:
        return any(now < self._barred_until.get(name, 0) for name in (key, address))


def _remember(table: dict[str, T], key: str, value: T) -> None:
    table.pop(key, None)
    table[key] = value
    if len(table) > _MAX_REMEMBERED:
        del table[next(iter(table))]
