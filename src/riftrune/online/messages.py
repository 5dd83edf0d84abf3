"""The reliable messages and the host's announcement, in MessagePack, type-checked when decoded."""

import unicodedata
from functools import cache
from typing import Annotated, Any, Final, Generic, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct, msgpack

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import MAX_BYTES, Mods
from riftrune.engine.rollback.packets import MAX_SEATS, MAX_TICK
from riftrune.engine.transport.identity import Fingerprint
from riftrune.match.mode_specs import RULES_VERSION, setup_union
from riftrune.match.setup import Setup
from riftrune.sim.definitions.catalog import Catalog

PROTOCOL: Final = 4
MAX_NAME_LENGTH: Final = 16
MAX_SPECTATORS: Final = 8
MAX_CHAT_LENGTH: Final = 120

M = TypeVar("M")
S = TypeVar("S", bound=Setup, covariant=True)
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Id = Annotated[str, Meta(max_length=60)]
Secret = Annotated[bytes, Meta(max_length=32)]
Share = Annotated[bytes, Meta(max_length=64)]
Tick = Annotated[int, Meta(ge=0, le=MAX_TICK)]
Seat = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Reason = Literal[
    "protocol",
    "rules",
    "content",
    "password",
    "full",
    "running",
    "barred",
    "kicked",
    "bad_peer",
    "host_left",
    "invite",
    "invite_expired",
    "busy",
    "declined",
    "unanswered",
    "altered",
    "reserved",
]
SecretKind = Literal["", "password", "invite"]
ChatText = Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]
Phrase = Literal[
    "hello",
    "yes",
    "no",
    "thanks",
    "sorry",
    "nice",
    "help",
    "wait",
    "go",
    "back_soon",
    "good_game",
    "again",
]
PingKind = Literal["look", "come", "enemy"]
PortNumber = Annotated[int, Meta(ge=0, le=65535)]
Coordinate = Annotated[int, Meta(ge=0, lt=1 << 40)]
MAX_INFO_BYTES: Final = 512

_MAGIC: Final = b"riftrune"


class BadMessageError(ValueError):
    pass


class Versions(Struct, frozen=True):
    """Every later protocol keeps this struct, and its place in the first message."""

    protocol: Tick
    rules: Tick
    content: Id

    @classmethod
    def of(cls, catalog: Catalog) -> "Versions":
        """Mods do not count: the host sends its own."""
        built_in = built_in_catalog() if catalog.mods else catalog
        return cls(PROTOCOL, RULES_VERSION, built_in.digest)

    def first_difference(self, other: "Versions") -> Reason | None:
        names: tuple[Reason, ...] = ("protocol", "rules", "content")
        return next((name for name in names if getattr(self, name) != getattr(other, name)), None)


class PlayerPrefs(Struct, frozen=True):
    """One person's choices."""

    name: Name = ""
    weapon: Id = "blade"
    outfit: Annotated[tuple[Id, ...], Meta(max_length=8)] = ()  # unlocks, the title among them
    ready: bool = False
    loadout: Any = None  # the mode's own
    role: Id = ""  # in a mode that has roles


class LobbySlot(Struct, frozen=True):
    """One seat of the lobby or the match, as the host reports it."""

    member: Tick | None = None  # the connection; None for a bot or an empty seat
    name: Name = ""
    weapon: Id = ""
    outfit: Annotated[tuple[Id, ...], Meta(max_length=8)] = ()
    team: Seat | None = None
    bot: BotLevel | None = None
    ready: bool = False
    is_away: bool = False  # a bot holds it for them
    role: Id = ""
    is_kept: bool = False  # its fighter is a person's from earlier, and stays as it is
    owner: Fingerprint = ""  # that person's key; empty in a run saved before there were keys


class Spectator(Struct, frozen=True):
    member: Tick
    name: Name


Slots = Annotated[tuple[LobbySlot, ...], Meta(max_length=MAX_SEATS)]
PrefsList = Annotated[tuple[PlayerPrefs, ...], Meta(max_length=MAX_SEATS)]


class Message(Struct, frozen=True, tag=True):
    pass


# From a guest.


class PakeStart(Message, frozen=True):
    """From a guest who has a password or an invite code."""

    share: Share


class Hello(Message, frozen=True):
    versions: Versions
    proof: Secret = b""  # of the password
    token: Secret = b""  # from the last `Welcome`, if this running copy of the game had one
    name: Name = ""
    prefs: PrefsList = ()  # empty for a spectator
    mods: Id = ""  # the fingerprint of the mods that the guest has loaded


class Choose(Message, frozen=True):
    prefs: PrefsList


class AskForSnapshot(Message, frozen=True):
    pass


class Done(Message, frozen=True):
    """The guest has reached the match's end, with the host's checksum."""

    match: Tick


class Leave(Message, frozen=True):
    pass


class Say(Message, frozen=True):
    text: ChatText = ""
    phrase: Phrase | None = None  # in place of the text; each reader translates it
    seat: Seat | None = None  # which of the guest's own players speaks


class CanHost(Message, frozen=True):
    """Where the guest would listen if the host were lost. With neither, it would rather not."""

    port: PortNumber = 0
    code: Id = ""


class MapPing(Message, frozen=True):
    """The host passes it on to everybody."""

    seat: Seat
    kind: PingKind
    x: Coordinate
    y: Coordinate


# From the host.


class Challenge(Message, frozen=True):
    """The first message. It is in clear, so that every release can read it."""

    versions: Versions


class Terms(Message, frozen=True):
    """What a guest must know in order to greet the host."""

    mode: Id
    secret: SecretKind = ""


class PakeReply(Message, frozen=True):
    share: Share
    proof: Secret


class Knocked(Message, frozen=True):
    """The host is being asked whether the guest may come in."""


class ModsFollow(Message, frozen=True):
    """So that a guest waits for them."""

    size: Annotated[int, Meta(ge=0, le=2 * MAX_BYTES)]


class UseMods(Message, frozen=True):
    """The answer to a guest who may come in, but has other mods. It greets again."""

    mods: Mods


class Welcome(Message, frozen=True):
    member: Tick
    token: Secret  # tells apart two copies of the game that share a key
    match_id: Secret = b""  # of the running match, if there is one


class Goodbye(Message, frozen=True):
    reason: Reason


class Lobby(Message, Generic[S], frozen=True):
    rules: S  # without entrants
    slots: Slots
    spectators: Annotated[tuple[Spectator, ...], Meta(max_length=MAX_SPECTATORS)]
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    is_playing: bool
    is_paused: bool = False  # a run waits, since none of its players is there


class Pings(Message, frozen=True):
    milliseconds: Annotated[dict[Tick, Tick], Meta(max_length=2 * MAX_SEATS + MAX_SPECTATORS)]


class Start(Message, Generic[S], frozen=True):
    match: Tick
    setup: S
    slots: Slots
    own_seats: Annotated[tuple[Seat, ...], Meta(max_length=MAX_SEATS)]
    last_tick: Tick
    snapshot: bytes  # empty at the very beginning
    match_id: Secret = b""  # random, whereas a restarted host counts `match` from 1 again


class Resync(Message, frozen=True):
    match: Tick
    tick: Tick
    snapshot: bytes


class EndMatch(Message, frozen=True):
    match: Tick
    tick: Tick
    checksum: Id


class ChatLine(Message, frozen=True):
    member: Tick
    key: Fingerprint
    seat: Seat | None  # None for a spectator
    name: Name
    text: ChatText = ""
    phrase: Phrase | None = None


class Successor(Message, frozen=True):
    """Who hosts the run if the host is lost. It is empty if this guest could reach nobody."""

    key: Fingerprint = ""
    seat: Seat | None = None
    address: Id = ""
    port: PortNumber = 0
    code: Id = ""
    # For the successor alone: how many guests will call, and the heroes' owners who were kicked.
    followers: Seat = 0
    barred: Annotated[tuple[Fingerprint, ...], Meta(max_length=MAX_SEATS)] = ()


class ChatRefused(Message, frozen=True):
    """The guest's line or ping came too soon after the last."""


ToHost: TypeAlias = (
    PakeStart | Hello | Choose | AskForSnapshot | Done | Leave | Say | MapPing | CanHost
)
ToGuest: TypeAlias = (
    Challenge
    | Terms
    | PakeReply
    | Knocked
    | ModsFollow
    | UseMods
    | Welcome
    | Goodbye
    | Lobby[S]
    | Pings
    | Start[S]
    | Resync
    | EndMatch
    | ChatLine
    | ChatRefused
    | Successor
    | MapPing
)

_TO_HOST: Final[msgpack.Decoder[ToHost]] = msgpack.Decoder(ToHost)


def encode(message: Message) -> bytes:
    return msgpack.encode(message)


def decode_to_host(data: bytes) -> ToHost:
    return _decode(_TO_HOST, data)


@cache
def _guest_decoder(setups: Any) -> "msgpack.Decoder[ToGuest[Setup]]":
    generic: Any = ToGuest
    return msgpack.Decoder(generic[setups])


def decode_to_guest(data: bytes) -> ToGuest[Setup]:
    return _decode(_guest_decoder(setup_union()), data)


def _decode(decoder: "msgpack.Decoder[M]", data: bytes) -> M:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, ValueError, OverflowError, RecursionError, TypeError) as error:
        raise BadMessageError(str(error)) from None


def sanitize_name(name: str) -> str:
    """The name as one line of printable characters, cut to the length limit."""
    words = unicodedata.normalize("NFC", name).split()
    return "".join(char for char in " ".join(words) if char.isprintable())[:MAX_NAME_LENGTH].strip()


class ServerInfo(Struct, frozen=True):
    """What a host announces to the list of games, on the LAN or in its Steam lobby."""

    versions: Versions
    port: Annotated[int, Meta(ge=0, le=65535)]  # 0 on a network without ports
    name: Name
    mode: Id
    taken: Annotated[int, Meta(ge=0, le=99)]
    seats: Annotated[int, Meta(ge=0, le=99)]
    has_password: bool
    is_playing: bool
    host_id: int = 0  # the same on each of a host's networks; 0 if it has none


def encode_server_info(info: ServerInfo) -> bytes:
    return _MAGIC + msgpack.encode(info)


def decode_server_info(data: bytes) -> ServerInfo | None:
    if len(data) > MAX_INFO_BYTES or not data.startswith(_MAGIC):
        return None
    try:
        info = msgpack.decode(data.removeprefix(_MAGIC), type=ServerInfo)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    name, mode = sanitize_name(info.name), sanitize_name(info.mode)
    return msgspec.structs.replace(info, name=name, mode=mode)
