"""Typed commands: what a player does in a menu. They travel beside the buttons of an input.

A command is defined beside the rule that carries it out, with a tag that no other has. Its bytes
may come from a stranger or a damaged file: what does not decode is ignored, and the rule checks
that the rest names something and is allowed now.
"""

from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Final, TypeVar

from msgspec import DecodeError, Meta, Raw, Struct, msgpack

from riftrune.engine.inputs import CommandInput, Input

# A place in a list, such as a weapon's in the catalog. Ids would be too long to send.
Index = Annotated[int, Meta(ge=0, lt=1 << 16)]

_PARTS: Final = msgpack.Decoder(Annotated[list[Raw], Meta(max_length=2)])


class Command(Struct, array_like=True, frozen=True):
    """An input has at most two: a cursor, and an action."""


class Cursor(Command, frozen=True):
    """Where a menu's cursor has gone, for sounds and replays. The rules do not remember it."""


class Close(Command, tag=0, frozen=True):
    """Close the open menu."""


C = TypeVar("C", bound=Command)


def input_with(bits: int, *commands: Command) -> Input:
    return CommandInput(bits, msgpack.encode(commands)) if commands else bits


def decode(encoded: bytes, *kinds: type[C]) -> C | None:
    """The first of the encoded commands that is of one of these kinds."""
    for part in _decoded(_PARTS, encoded) or ():
        if command := _decoded(_decoder_of(kinds), part):
            found: C = command
            return found
    return None


@cache
def _decoder_of(kinds: tuple[type[Command], ...]) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(reduce(or_, kinds))


def _decoded(decoder: msgpack.Decoder[Any], encoded: bytes) -> Any:
    try:
        return decoder.decode(encoded)
    except DecodeError:
        return None
