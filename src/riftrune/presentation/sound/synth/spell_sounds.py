"""Sound recipes for spells, by element. An element's casts and impacts share one material.

Fire roars and crackles, ice is glass, lightning buzzes, earth rumbles, shadow is a dissonance
that swells backwards, and light is a major chord.
"""

from collections.abc import Callable

from riftrune.presentation.sound.synth import keys
from riftrune.presentation.sound.synth.dsp import Wave, after, lowpass, mix, reverb, struck, swell
from riftrune.presentation.sound.synth.foley import (
    arc,
    blast,
    burst,
    buzz,
    chime,
    chirp,
    clang,
    debris,
    flutter,
    pitches,
    shards,
    thump,
    whoosh,
)
from riftrune.presentation.sound.synth.notation import hz


def _cast(*voice: Wave) -> Wave:
    """Every cast stands on the same deep, resonant hit."""
    return reverb(mix(0.4 * thump(150, hz("E2"), 0.3), *voice), 1.0, 0.4)


def _great(*voice: Wave) -> Wave:
    floor = 0.5 * thump(130, hz("E1"), 1.0)
    return reverb(mix(floor, 0.25 * blast(2500, 150, 0.7), *voice), 1.8, 0.6)


def _impact(*voice: Wave) -> Wave:
    return reverb(mix(0.55 * thump(210, 65, 0.15), *voice), 0.5, 0.3)


def _muffled(wave: Wave) -> Wave:
    return lowpass(wave, 1000)


def _dread(start: str, end: str, seconds: float) -> Wave:
    """A note against its tritone and its minor ninth."""
    cluster = (buzz(hz(start) * k, hz(end) * k, seconds, 1700) for k in (1, 2**0.5, 2.12))
    return flutter(mix(*cluster), 13, 0.7)


def _radiance(chord: str, seconds: float) -> Wave:
    return 0.12 * struck(keys.choir(pitches(chord), seconds), seconds / 2)


RECIPES: dict[str, Callable[[], Wave]] = {
    "cast_fire": lambda: _cast(
        2.0 * flutter(whoosh(350, 1700, 0.5, 0.12), 31, 0.5), 1.4 * debris(2000, 6500, 0.5, 22)
    ),
    "great_fire": lambda: _great(
        2.2 * flutter(whoosh(1300, 160, 1.3, 0.1), 23, 0.6),
        0.6 * blast(1500, 300, 1.2),
        1.3 * debris(1500, 6500, 1.3, 44),
    ),
    "impact_fire": lambda: _impact(blast(2200, 350, 0.45), 0.7 * debris(2000, 6000, 0.45, 14)),
    "cast_ice": lambda: _cast(
        0.3 * chime("B6 E7 F#7 B7", 0.035, 0.35), 0.6 * whoosh(4000, 9000, 0.35, 0.15)
    ),
    "great_ice": lambda: _great(
        0.45 * shards(1500, 6000, 1.0, 30),
        0.6 * clang(hz("B5"), 1.2),
        0.7 * whoosh(9000, 3000, 1.1, 0.1),
    ),
    "impact_ice": lambda: _impact(0.6 * shards(2200, 6500, 0.2, 11), burst(3500, 11_000, 0.09)),
    "cast_lightning": lambda: _cast(struck(arc(140, 0.35), 0.16), 0.4 * chirp(5200, 400, 0.1)),
    "great_lightning": lambda: _great(
        1.1 * struck(arc(90, 1.0), 0.45),
        1.5 * burst(1500, 12_000, 0.1),
        after(0.12, 0.7 * flutter(blast(600, 90, 1.5), 9, 0.6)),
    ),
    "impact_lightning": lambda: _impact(
        1.3 * burst(2000, 11_000, 0.04), 1.1 * struck(arc(260, 0.24), 0.09)
    ),
    "cast_earth": lambda: _muffled(
        _cast(0.7 * flutter(blast(420, 110, 0.55), 19, 0.6), 1.2 * debris(180, 900, 0.4, 12))
    ),
    "great_earth": lambda: _muffled(
        _great(
            flutter(blast(380, 70, 1.6), 14, 0.7),
            after(0.16, 0.5 * thump(120, 45, 0.5)),
            1.3 * debris(140, 1200, 1.3, 36),
        )
    ),
    "impact_earth": lambda: _impact(
        0.5 * thump(120, 45, 0.3), 1.5 * burst(180, 700, 0.2), 0.9 * debris(250, 1300, 0.3, 9)
    ),
    "cast_shadow": lambda: _cast(
        swell(_dread("E4", "E3", 0.5), 0.3), 0.4 * whoosh(1200, 300, 0.4, 0.7)
    ),
    "great_shadow": lambda: _great(
        1.1 * swell(_dread("E2", "E3", 1.3), 0.4),
        0.7 * struck(_dread("B4", "B3", 0.9), 0.35),
        0.8 * flutter(whoosh(400, 2800, 1.1, 0.8), 7, 0.8),
    ),
    "impact_shadow": lambda: _impact(
        1.2 * struck(_dread("B4", "B3", 0.35), 0.12), 0.5 * chirp(1400, 300, 0.14)
    ),
    "cast_light": lambda: _cast(
        0.28 * chime("G5 B5 D6 G6", 0.012, 0.7), _radiance("G4 D5 B5", 0.4)
    ),
    "great_light": lambda: _great(
        0.4 * chime("G5 B5 D6 G6 B6 D7", 0.05, 1.2), 1.3 * _radiance("G4 D5 G5 B5 D6", 1.1)
    ),
    "impact_light": lambda: _impact(
        0.45 * chime("G6 D6 B6", 0.004, 0.4), 0.5 * burst(5000, 12_000, 0.14)
    ),
}
