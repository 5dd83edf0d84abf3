"""A replay's header, which is its first chunk: the date, the players and the schema."""

from typing import Annotated, Final

from msgspec import Meta, Struct, field

from riftrune.replay.track.schema import MAX_PLAYERS, Name, ReplaySchema

LONGEST_NAME: Final = 24
_YEAR_3000: Final = 32_503_680_000


class Header(Struct, frozen=True):
    date: Annotated[int, Meta(ge=0, le=_YEAR_3000)]  # seconds since 1970, UTC
    place: Name  # the first floor's layout
    names: Annotated[list[Name], Meta(min_length=1, max_length=MAX_PLAYERS)]
    people: Annotated[list[int], Meta(max_length=MAX_PLAYERS)]  # who played at this screen
    online: bool
    schema: ReplaySchema = field(name="legend")


def sanitize_name(name: str) -> str:
    """The name without control characters, cut to the length limit."""
    return "".join(letter for letter in name if letter.isprintable())[:LONGEST_NAME]
