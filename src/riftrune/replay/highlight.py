"""The moment that an instant replay or a saved clip is about."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from riftrune.replay.track.schema import MAX_PLAYERS, Name
from riftrune.sim.rows import NOBODY

HighlightKind = Literal["knockout", "double", "ring_out", "mishap", "goal", "point"]
_Player = Annotated[int, Meta(ge=NOBODY, lt=MAX_PLAYERS)]
_Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
_Coordinate = Annotated[int, Meta(ge=-(1 << 31), lt=1 << 31)]
LEAD_FRAMES: Final = 70  # of a clip before its highlight


class Highlight(Struct, frozen=True, kw_only=True):
    frame: Annotated[int, Meta(ge=0, lt=1 << 16)]  # of the blow, from the clip's start
    delay: Annotated[int, Meta(ge=0, lt=1 << 16)] = 0  # frames from the blow to a fall
    kind: HighlightKind
    at: tuple[_Coordinate, _Coordinate]  # where it ends
    player: _Player = NOBODY  # who struck or scored
    victim: _Player = NOBODY
    # Others whom `player` brings down in the clip, even after the round is decided.
    more_victims: Annotated[tuple[_Seat, ...], Meta(max_length=MAX_PLAYERS)] = ()
    move: Name = ""
