"""The keys of a sound's recipe, with their ranges and costs. `synth/effects.py` renders them."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

Layer = dict[str, Any]
"""A layer that has been checked. Frequencies are in Hz, and notes are MIDI numbers."""


class Key(NamedTuple):
    """The range of a key that holds a number, or two."""

    low: float
    high: float
    default: float | None = None  # without one, a part requires the key
    is_pair: bool = False  # one number stands for two equal ones
    is_whole: bool = False
    is_pitch: bool = False  # a note may stand for its frequency


class Notes(NamedTuple):
    """A key that holds the names of notes, as in "E5 G#5 Bb5"."""

    most: int


class Choice(NamedTuple):
    names: tuple[str, ...]


AnyKey = Key | tuple[Key, Key] | Notes | Choice


class Part(NamedTuple):
    keys: Mapping[str, AnyKey]
    cost: float  # of one second of one note or piece, in milliseconds on a slow processor
    tail_seconds: float = 0.0  # by which it outlasts its `seconds`
    tail_cycles: int = 0  # and further, in periods of its lowest frequency


class Drum(NamedTuple):
    sign: str  # in the music's drum kit
    seconds: float


class Room(NamedTuple):
    seconds: float
    reverb: float  # the level of its reflections


LOWEST_NOTE, HIGHEST_NOTE = 24, 107  # C1 and B7
DRUMS: Final = {
    "kick": Drum("K", 0.2),
    "snare": Drum("S", 0.3),
    "high_tom": Drum("1", 0.35),
    "mid_tom": Drum("2", 0.35),
    "low_tom": Drum("3", 0.35),
    "hi_hat": Drum("H", 0.15),
    "ride": Drum("R", 0.8),
    "crash": Drum("C", 2.25),
}
ROOMS: Final = {
    "none": Room(0.0, 0.0),
    "dry": Room(0.5, 0.15),
    "near": Room(0.5, 0.2),
    "wide": Room(1.0, 0.4),
    "grand": Room(1.8, 0.45),
    "vast": Room(2.4, 0.6),
}
# However large the crowd, its voices and attacks make some ten sounds a second.
QUEUE_SECONDS: Final = {"voices": 0.22, "threats": 0.16, "passives": 0.25}

_HZ: Final = Key(20, 15_000, is_pitch=True)
_SECONDS: Final = Key(0.005, 3)
_GLIDE: Final = {"hz": _HZ._replace(is_pair=True), "seconds": _SECONDS}
_GRAINS: Final = _GLIDE | {"pieces": Key(2, 64, 12, is_whole=True)}
_CHORD: Final[dict[str, AnyKey]] = {"notes": Notes(8), "seconds": Key(0.02, 3)}
_TUNE: Final = _CHORD | {"gap": Key(0, 1, 0)}

PARTS: Final = {
    "thump": Part(_GLIDE, 3),
    "burst": Part(_GLIDE, 4),
    "whoosh": Part(_GLIDE | {"peak": Key(0.01, 0.99, 0.35)}, 25),
    "blast": Part(_GLIDE, 25),
    "chirp": Part(_GLIDE, 3),
    "tone": Part(_GLIDE, 3),
    "noise": Part(_GLIDE, 4),
    "buzz": Part(_GLIDE | {"brightness": _HZ._replace(default=2500)}, 6),
    "throat": Part(_GLIDE | {"vowel": Key(100, 3500, 700), "rasp": Key(0, 200, 30)}, 14),
    "clang": Part({"hz": _HZ, "seconds": _SECONDS}, 14),
    "arc": Part({"hz": Key(20, 4000, is_pitch=True), "seconds": _SECONDS}, 8),
    "debris": Part(_GRAINS, 2, 0.01, 25),
    "shards": Part(_GRAINS, 3, 0.16),
    "bubbles": Part(_GRAINS, 2, 0.03, 14),
    "chime": Part(_TUNE, 8),
    "horns": Part(_TUNE, 25, 0.05),
    "choir": Part(_CHORD, 12, 0.15),
    "orchestra": Part(_CHORD, 12, 0.1),
    "guitar": Part(_CHORD, 50, 0.02),
    "band": Part(_CHORD, 35, 0.2),
    "drum": Part({"drum": Choice(tuple(DRUMS)), "take": Key(0, 2, 0, is_whole=True)}, 20),
}

# Any layer may have these. They are applied in this order.
FILTERS: Final[dict[str, AnyKey]] = {
    "decay": Key(0.001, 10),
    "swell": Key(0.01, 0.99),
    "flutter": (Key(0.1, 200), Key(0, 1)),
    "fade": Key(0, 3, is_pair=True),
    "highpass": _HZ,
    "lowpass": _HZ,
    "drive": Key(0.1, 20),
    "repeat": Key(1, 16, is_whole=True),
    "every": Key(0.005, 2, 0.1),
    "falloff": Key(0.1, 1.5, 0.85),
    "gain": Key(0.001, 10),
    "delay": Key(0, 3),
}

ACOUSTICS: Final[dict[str, AnyKey]] = {"room": Choice(tuple(ROOMS)), "reverb": Key(0, 1)}

# By the key that is typed: the field of `Sound` that it sets, and its range. None is a flag.
MIXING: Final[dict[str, tuple[str, AnyKey | None]]] = {
    "level": ("level_db", Key(-20, 10)),
    "pitch": ("semitones", Key(-12, 12)),
    "wobble": ("wobble_semitones", Key(0, 4)),
    "gap": ("gap_seconds", Key(0.03, 10)),
    "queue": ("queue", Choice(("none", *QUEUE_SECONDS))),
    "ducks_music": ("ducks_music", None),
    "ducks_effects": ("ducks_effects", None),
    "warns": ("warns", None),
}
