"""The keys of a figure's look, and the notation of its motions: `CHANNEL numbers, ...`."""

from typing import Annotated, Any, Final, Literal, NamedTuple

from msgspec import Struct, structs

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Number, Place, as_id, decode_struct
from riftrune.presentation.asset_reader import numbers_in

MOST_PARTS: Final = 40
MOST_MOTIONS: Final = 6  # of one part in one clip
CHANNELS: Final = ("turn", "x", "y", "size", "fade", "spin")

_Length = Annotated[float, Number(-400, 400, 1000)]
_Count = Annotated[int, Number(1, 32)]
_Degrees = Annotated[float, Number(-360, 360, 1000)]
_Scale = Annotated[float, Number(0, 2, 1000)]


class Clips(Struct, kw_only=True):
    """How a part, or the whole figure, moves."""

    # A wave: its height and its phase. `spin` turns steadily instead.
    idle: str = ""
    walk: str = ""
    # The value when wound up, and when striking.
    attack: str = ""
    cast: str = ""
    # States: a held value, and a wave's height and phase. An enemy's:
    asleep: str = ""
    leap: str = ""
    shell: str = ""
    # A boss's:
    armour: str = ""
    away: str = ""
    dash: str = ""
    enraged: str = ""
    flight: str = ""
    stunned: str = ""
    # A structure's:
    barricaded: str = ""
    battered: str = ""
    burning: str = ""
    cracked: str = ""
    hurt: str = ""
    open: str = ""
    # A building's, from that rank on:
    rank_2: str = ""
    rank_3: str = ""


class PartDef(Clips, kw_only=True):
    draw: str
    at: tuple[_Length, _Length] = (0, 0)  # the point about which it turns
    on: str = ""  # the part that it hangs on
    twin: Annotated[float, Number(0, 1, 1000)] | None = None  # the lag of its mirror image
    copies: tuple[_Count, _Length, _Length, _Degrees, _Scale] = (1, 0, 0, 0, 1)  # as in a tail
    around: _Count = 1  # repeats it in a circle
    depth: _Length = 0  # shifts it towards where the figure faces
    hidden: bool = False  # until a motion fades it in


class FigureDef(Clips, kw_only=True):
    """The keys of a figure besides `inherits`, and a boss's `biome`."""

    color: str
    radius: Annotated[float, Number(4, 200, 1000)]  # of the body that it was drawn for
    parts: dict[str, PartDef]  # painted in order
    accent: str = ""
    view: Literal["front", "top"] = "front"
    period: Annotated[int, Number(1, 1200)] = 60  # frames of the idle loop
    shoots: bool = False  # in the viewer


class Motion(NamedTuple):
    clip: str
    channel: int
    first: float
    second: float = 0.0
    third: float = 0.0


def figure_def(values: dict[str, Any], place: Place) -> FigureDef:
    """Raises PlacedError."""
    if isinstance(values.get("parts"), dict) and len(values["parts"]) > MOST_PARTS:
        raise place.at("parts").error(f"has over {MOST_PARTS} entries")
    figure = decode_struct(values, FigureDef, place)
    for name, part in figure.parts.items():
        part.on = as_id(part.on)
        if part.on and part.on not in figure.parts:
            raise place.at("parts", name, "on").error(unknown("part", part.on, figure.parts))
    for name in figure.parts:
        chain = [name]
        while parent := figure.parts[chain[-1]].on:
            if parent in chain:
                raise place.at("parts", name, "on").error("goes in a circle")
            chain.append(parent)
    return figure


def motions_of(clips: Clips, place: Place) -> list[Motion]:
    """Raises PlacedError."""
    motions = []
    for clip in _CLIPS:
        if text := getattr(clips, clip):
            try:
                motions += _parse(clip, text)
            except ValueError as error:
                raise place.at(clip).error(str(error)) from None
    return motions


def _parse(clip: str, text: str) -> list[Motion]:
    motions: list[Motion] = []
    for channel, *words in filter(None, map(str.split, text.lower().split(","))):
        if channel not in CHANNELS:
            raise ValueError(unknown("channel", channel, CHANNELS))
        if not 1 <= len(words) <= 3:
            raise ValueError(f"expected 1 to 3 numbers after {channel!r}, found {len(words)}")
        if len(motions) == MOST_MOTIONS:
            raise ValueError(f"has over {MOST_MOTIONS} motions")
        motions.append(Motion(clip, CHANNELS.index(channel), *numbers_in(words, 1440)))
    return motions


_CLIPS: Final = [field.name for field in structs.fields(Clips)]
