"""What a host announces to the list of games, and how that is encoded."""

from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct, msgpack

from riftrune.online.messages import Id, Name, Versions, sanitize_name

MAX_INFO_BYTES: Final = 512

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
