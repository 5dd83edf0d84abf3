"""Chat and map pings: the host checks and forwards them, and each guest keeps a short log.

Neither is an input, so the simulation and the replays never see them.
"""

import unicodedata
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.engine.transport.rate_limiter import TokenBucket
from riftrune.online.lobby import Member
from riftrune.online.messages import (
    MAX_CHAT_LENGTH,
    ChatLine,
    ChatRefused,
    LobbySlot,
    MapPing,
    Message,
    Phrase,
    Say,
    sanitize_name,
)
from riftrune.sim.units import FPS

BURST: Final = 5  # lines, and pings, that a member may send at once
CHAT_INTERVAL_TICKS: Final = 2 * FPS
PING_INTERVAL_TICKS: Final = FPS
LOG_LINES: Final = 50

_MAX_MARKS: Final = 2  # combining ones on one character
# Unicode counts these fillers as printable, but they show as blanks.
_BLANKS: Final = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0"), " ")
# What a guest takes from its host: more than a full game may send.
_RECEIVED_PER_TICK: Final = 15 / FPS
_RECEIVED_BURST: Final = 100


def sanitize_chat(text: str) -> str:
    """One line of printable characters: no control, escape, direction or zero-width codes."""
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_BLANKS).split())
    return " ".join("".join(_visible(spaced)).split())[:MAX_CHAT_LENGTH]


def _visible(text: str) -> Iterator[str]:
    marks = _MAX_MARKS  # a mark at the start would join whatever stands before the text
    for char in filter(str.isprintable, text):
        marks = marks + 1 if unicodedata.category(char) in ("Mn", "Me") else 0
        if marks <= _MAX_MARKS:
            yield char


class ChatRelay:
    """The host's side. It names each line's speaker itself, so that nobody speaks for another."""

    def __init__(self) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=LOG_LINES)  # a dedicated host prints them
        # By key, so that joining again does not refill them.
        self._buckets: dict[tuple[str, int], TokenBucket] = {}

    def say(
        self,
        speaker: Member,
        said: Say,
        slots: Sequence[LobbySlot],
        members: Sequence[Member],
        now: int,
    ) -> None:
        text = "" if said.phrase else sanitize_chat(said.text)
        if not (text or said.phrase) or not self._allows(speaker, CHAT_INTERVAL_TICKS, now):
            return
        own = [seat for seat, slot in enumerate(slots) if slot.member == speaker.id]
        seat = said.seat if said.seat in own else next(iter(own), None)
        name = speaker.name if seat is None else slots[seat].name
        self.lines.append(line := ChatLine(speaker.id, speaker.key, seat, name, text, said.phrase))
        for member in members:
            member.send(line)

    def ping(
        self,
        sender: Member,
        ping: MapPing,
        own_seats: Sequence[int],
        members: Sequence[Member],
        now: int,
    ) -> None:
        if ping.seat in own_seats and self._allows(sender, PING_INTERVAL_TICKS, now):
            for member in members:
                member.send(ping)

    def _allows(self, member: Member, interval_ticks: int, now: int) -> bool:
        used = {name: one for name, one in self._buckets.items() if one.tokens(now) < BURST}
        self._buckets = used
        bucket = used.setdefault(
            (member.key, interval_ticks), TokenBucket(1 / interval_ticks, BURST, now)
        )
        if bucket.tokens(now) < 1:
            member.send(ChatRefused())
            return False
        return bucket.spend(1, now)


class ChatClient:
    """A guest's side. Its owner takes what has arrived out of `lines` and `pings`."""

    def __init__(self, send: Callable[[Message], None]) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=LOG_LINES)
        self.pings: deque[MapPing] = deque(maxlen=LOG_LINES)
        self.was_refused = False  # for sending too fast; the owner clears it
        self._send = send
        self._bucket = TokenBucket(_RECEIVED_PER_TICK, _RECEIVED_BURST)

    def say(self, text: str = "", phrase: Phrase | None = None, seat: int | None = None) -> None:
        """`seat` tells apart the players of one couch."""
        if (text := sanitize_chat(text)) or phrase:
            self._send(Say(text, phrase, seat))

    def ping(self, ping: MapPing) -> None:
        self._send(ping)

    def receive(self, message: ChatLine | MapPing | ChatRefused, now: int) -> None:
        """The host may be hostile too, so its text is cleaned and its rate limited once more."""
        if self._bucket.tokens(now) < 1:
            return
        self._bucket.spend(1, now)
        match message:
            case ChatLine(name=name, text=text):
                clean_name = sanitize_name(sanitize_chat(name))
                self.lines.append(replace(message, name=clean_name, text=sanitize_chat(text)))
            case MapPing():
                self.pings.append(message)
            case ChatRefused():
                self.was_refused = True
