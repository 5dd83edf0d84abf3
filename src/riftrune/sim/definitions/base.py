"""The base class of all definitions. They are read-only; all that changes is in the world."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from riftrune.sim import rows


class Definition(Struct, frozen=True, kw_only=True):
    id: str
    looks_like: str = ""  # in a mod, the built-in entry whose picture and sound it borrows


@cache
def flag_bits(names: Iterable[str]) -> int:
    """The bits in `rows` that lower-case names stand for."""
    bits = 0
    for name in names:
        bits |= getattr(rows, name.upper())
    return bits
