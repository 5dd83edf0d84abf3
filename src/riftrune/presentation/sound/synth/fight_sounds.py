"""Recipes for the sounds of a fight: weapons, bodies, the floor, and spells by element."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import instruments
from riftrune.presentation.sound.synth.dsp import (
    Wave,
    after,
    drive,
    fade,
    lowpass,
    mix,
    reverb,
    struck,
    swell,
)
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
    near,
    pitches,
    shards,
    thump,
    whoosh,
    wide,
)
from riftrune.presentation.sound.synth.notation import hz


def _death() -> Wave:
    """A hit, a long fall in pitch, and the arena's far walls answering."""
    blow = mix(
        0.8 * thump(170, 38, 0.8),
        0.6 * blast(4000, 200, 0.6),
        0.35 * shards(1200, 5000, 0.4, 13),
        0.8 * struck(buzz(hz("E5"), hz("E2"), 1.5, 2200), 0.55),
    )
    echoes = (after(0.353 * n, 0.4**n * lowpass(blow, 3000 / n)) for n in (1, 2, 3))
    return reverb(mix(blow, *echoes), 2.4, 0.6)


RECIPES: dict[str, Callable[[], Wave]] = {
    "swing_blade": lambda: near(whoosh(1800, 6000, 0.16), after(0.03, 0.12 * clang(3100, 0.2))),
    "swing_staff": lambda: near(
        flutter(whoosh(380, 1100, 0.24), 22, 0.6), 0.15 * swell(buzz(165, 247, 0.22, 900))
    ),
    "swing_cannon": lambda: near(
        0.7 * thump(260, 70, 0.16), 0.7 * blast(3000, 500, 0.18), 0.4 * chirp(1700, 260, 0.11)
    ),
    "swing_claw": lambda: near(
        *(after(0.032 * n, whoosh(5500 - 900 * n, 2200, 0.06, 0.25)) for n in range(3))
    ),
    "swing_shield_arm": lambda: near(
        whoosh(650, 200, 0.22), after(0.02, 0.3 * clang(310, 0.2)), 0.3 * burst(1200, 3000, 0.03)
    ),
    "swing_heavy": lambda: near(
        whoosh(1900, 240, 0.36, 0.3), 0.4 * swell(buzz(130, 60, 0.34, 600), 0.3)
    ),
    "heavy_charged": lambda: near(
        0.4 * swell(buzz(hz("E4"), hz("E5"), 0.09, 3000), 0.9), after(0.06, clang(hz("B6"), 0.35))
    ),
    "hit_light": lambda: near(
        drive(mix(0.5 * thump(420, 130, 0.08), 2.2 * burst(700, 4500, 0.08)), 1.5)
    ),
    "hit_heavy": lambda: wide(
        0.6 * thump(240, 52, 0.28),
        drive(2 * burst(350, 3500, 0.17), 1.8),
        0.5 * debris(900, 3500, 0.14, 6),
    ),
    "hit_received": lambda: near(0.6 * thump(160, 48, 0.2), 2.6 * burst(200, 600, 0.14)),
    "block": lambda: near(clang(430, 0.17), burst(1000, 3500, 0.035), 0.4 * thump(220, 130, 0.06)),
    "parry": lambda: wide(
        clang(hz("E6"), 0.7), 0.6 * clang(hz("B6"), 0.5), 1.2 * burst(3000, 11_000, 0.03)
    ),
    "dodge": lambda: near(whoosh(3200, 800, 0.19, 0.2), 0.07 * chirp(500, 1100, 0.1)),
    "fall": lambda: wide(
        0.5 * flutter(chirp(1300, 140, 0.8), 17, 0.4), 0.7 * whoosh(2000, 200, 0.8, 0.15)
    ),
    "death": _death,
    "respawn": lambda: wide(
        0.9 * whoosh(300, 5000, 0.35, 0.85),
        0.4 * swell(buzz(hz("E3"), hz("E4"), 0.33, 2000), 0.85),
        after(0.28, 0.4 * chime("E5 B5 E6", 0.02, 0.6)),
    ),
    "fizzle": lambda: near(
        0.6 * flutter(struck(buzz(420, 110, 0.26, 1600), 0.13), 34, 0.9),
        0.35 * debris(2500, 6000, 0.2, 7),
    ),
    "freeze": lambda: wide(
        debris(3000, 9000, 0.25, 28),
        0.6 * whoosh(2500, 9000, 0.22, 0.8),
        after(0.18, 0.7 * clang(hz("F#7"), 0.5)),
    ),
    "heal": lambda: wide(fade(chime("G5 B5 D6", 0.07, 0.5), attack=0.05)),
    "craft": lambda: wide(
        *(
            after(at, mix(clang(f, 0.1), burst(2500, 8000, 0.02)))
            for at, f in ((0, 1500), (0.09, 1900))
        ),
        after(0.12, 0.8 * whoosh(700, 7000, 0.45, 0.7)),
        after(0.2, 0.25 * chime("E5 G5 B5 E6 B6", 0.055, 0.5)),
    ),
    "tile_crack": lambda: near(
        debris(350, 1800, 0.09, 7), 0.28 * flutter(thump(110, 62, 0.26), 30, 0.8)
    ),
    "tile_destroy": lambda: wide(
        0.6 * thump(150, 48, 0.3), 0.8 * blast(2600, 220, 0.45), 0.7 * debris(600, 5500, 0.6, 24)
    ),
    "pillar_break": lambda: wide(
        1.5 * burst(700, 4000, 0.05),
        0.5 * clang(150, 0.5),
        after(0.1, 0.6 * thump(130, 45, 0.4)),
        debris(180, 2200, 0.8, 26),
    ),
}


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
    return 0.12 * struck(instruments.choir(pitches(chord), seconds), seconds / 2)


SPELL_RECIPES: dict[str, Callable[[], Wave]] = {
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
