"""The game's sound bank: the music, and the effects that play without the content loader."""

import tomllib
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Final

from riftrune.engine.audio.bank import SoundBank
from riftrune.engine.audio.commands import Sound, SoundSet
from riftrune.engine.files.schema import Place
from riftrune.presentation.sound.moods import BAR_FRAMES, BARS, Mood
from riftrune.presentation.sound.parts import QUEUE_SECONDS
from riftrune.presentation.sound.recipes import RecipeReader, Typed

_PACK: Final = Path(__file__).parents[2] / "packs" / "base"
_SYNTHESISER: Final = Path(__file__).with_name("synth")


@cache
def _typed_sounds() -> dict[str, Typed]:
    return {
        name: (typed, Place(str(file), path=("sound", name)))
        for file in sorted((_PACK / "sounds").glob("*.toml"))
        for name, typed in tomllib.loads(file.read_text("utf-8"), parse_float=Decimal)[
            "sound"
        ].items()
    }


@cache
def shared_sounds() -> SoundSet:
    """Those in the base pack's folder `sounds`, which screens and modes play by name."""
    reader, shared = RecipeReader(_typed_sounds()), SoundSet({}, {})
    for name, (typed, place) in _typed_sounds().items():
        if recipe := reader.read(typed, place, Sound()):
            shared.sounds[name], shared.recipes[recipe.sound.clip] = recipe.sound, recipe.text
    return shared


def _synthesiser_sources() -> Iterator[bytes]:
    return (file.read_bytes() for file in sorted(_SYNTHESISER.glob("*.py")))


def _sources() -> Iterator[bytes]:
    """The synthesiser, and each file of the pack from its first mention of a sound.

    A recipe that this misses is only rendered anew on each start, since clips go by recipe.
    """
    yield from _synthesiser_sources()
    yield from (Path(__file__).with_name(name).read_bytes() for name in ("parts.py", "recipes.py"))
    for file in sorted(_PACK.rglob("*.toml"), key=str):
        yield file.read_bytes().partition(b"sound")[2]


SOUND_BANK: Final = SoundBank(
    _typed_sounds,
    shared_sounds,
    QUEUE_SECONDS,
    Mood,
    BAR_FRAMES,
    BARS,
    synthesiser_module=f"{__package__}.synth",
    sources=_sources,
    piece_sources=_synthesiser_sources,
    playback_module=f"{__package__}.playback",
)
