"""A request for a sound effect, and the name of the one that an entry makes."""

from typing import Final, NamedTuple

from riftrune.presentation.sound.library import sounds_of
from riftrune.sim.geometry import Vector
from riftrune.sim.world import World

# What rises by steps climbs the E minor pentatonic scale, so it plays along with the music.
_SCALE_SEMITONES: Final = (0, 3, 5, 7, 10, 12)


class Emission(NamedTuple):
    """A request to play a sound effect."""

    name: str
    """Empty for silence."""
    source: int | Vector | None
    """A body's row, a place, or None for all around."""
    semitones: float = 0.0
    gain: float = 1.0


def sound_of(world: World, section: str, entry_id: str, moment: str) -> str:
    """The name of what plays for an entry at a moment. It is empty for silence."""
    return sounds_of(world.catalog).of(f"{section}.{entry_id}", moment)


def semitones_of_step(step: int) -> int:
    """Steps count from 1, and stop rising at the octave."""
    return _SCALE_SEMITONES[max(0, min(step, len(_SCALE_SEMITONES)) - 1)]
