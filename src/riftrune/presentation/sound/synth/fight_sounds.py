"""Weapons, bodies and the floor."""

from collections.abc import Callable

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
    blast,
    burst,
    buzz,
    chime,
    chirp,
    clang,
    debris,
    flutter,
    near,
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
