"""What a list of games shows of one, before anybody has connected to it."""

from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct, msgpack

from riftrune.online.messages import Id, Name, Versions, plain_name

MOST_POSTER_BYTES: Final = 512

_MAGIC: Final = b"riftrune"


class ServerInfo(Struct, frozen=True):
    versions: Versions
    port: Annotated[int, Meta(ge=0, le=65535)]  # 0 on a network without ports
    name: Name
    mode: Id
    taken: Annotated[int, Meta(ge=0, le=99)]
    seats: Annotated[int, Meta(ge=0, le=99)]
    has_password: bool
    is_playing: bool
    host_id: int = 0  # the same on each of a host's networks; 0 if it has none


def write_poster(poster: ServerInfo) -> bytes:
    return _MAGIC + msgpack.encode(poster)


def read_poster(data: bytes) -> ServerInfo | None:
    if len(data) > MOST_POSTER_BYTES or not data.startswith(_MAGIC):
        return None
    try:
        poster = msgpack.decode(data.removeprefix(_MAGIC), type=ServerInfo)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    name, mode = plain_name(poster.name), plain_name(poster.mode)
    return msgspec.structs.replace(poster, name=name, mode=mode)
