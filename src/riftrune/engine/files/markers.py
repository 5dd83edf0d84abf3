"""Markers for `Annotated[...]` that tell the decoder in `schema.py` how to check a value."""

from typing import NamedTuple


class Number(NamedTuple):
    """The range that a number may have in a file, and the factor that scales it to an integer."""

    low: int
    high: int
    factor: int = 1


class Id(NamedTuple):
    """A string that must be one of the ids in `Place.known[what]`."""

    what: str
