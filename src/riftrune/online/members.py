"""The host's record of one guest. It outlives a dropped connection for a while."""

import secrets
from dataclasses import dataclass, field

from riftrune.engine.transport.link import Link
from riftrune.engine.transport.rate_limiter import Throttle
from riftrune.online.messages import Message, PlayerPrefs, encode


@dataclass(eq=False)
class Member:
    id: int
    link: Link | None
    name: str
    prefs: tuple[PlayerPrefs, ...]  # none for a spectator
    heard_tick: int
    token: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    throttle: Throttle = field(default_factory=Throttle)

    def send(self, message: Message) -> None:
        if self.link:
            self.link.send(encode(message), reliable=True)
