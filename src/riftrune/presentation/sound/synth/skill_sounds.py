"""Survival's skills, evolutions and Ultimates. An evolution sounds like its base, and more."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import keys
from riftrune.presentation.sound.synth.dsp import Wave, after, fade, struck, swell
from riftrune.presentation.sound.synth.foley import (
    arc,
    blast,
    bubbles,
    burst,
    buzz,
    chime,
    chirp,
    clang,
    debris,
    flutter,
    grand,
    near,
    pitches,
    repeated,
    shards,
    thump,
    whoosh,
    wide,
)
from riftrune.presentation.sound.synth.notation import hz


def _whirl(start_hz: float, end_hz: float) -> Wave:
    return flutter(whoosh(start_hz, end_hz, 0.45, 0.15), 17, 1.0)


def _hiss() -> Wave:
    return fade(burst(2500, 8000, 0.7), attack=0.03)


def _zap(seconds: float) -> Wave:
    return struck(arc(140, seconds), seconds / 2.5)


RECIPES: dict[str, Callable[[], Wave]] = {
    "skill_sword_trail": lambda: near(
        0.5 * fade(clang(hz("B6"), 0.28), 0.02), whoosh(7000, 3500, 0.2, 0.2)
    ),
    "skill_inferno_trail": lambda: near(
        0.3 * clang(hz("E6"), 0.25),
        1.6 * flutter(whoosh(500, 1900, 0.35, 0.15), 33, 0.5),
        debris(2500, 6500, 0.3, 10),
    ),
    "skill_firebolt": lambda: near(
        0.25 * thump(330, 140, 0.08),
        1.5 * whoosh(2100, 650, 0.2, 0.1),
        0.5 * debris(3000, 6000, 0.15, 5),
    ),
    "skill_comet": lambda: near(
        0.4 * thump(190, 60, 0.2), 1.5 * whoosh(1500, 380, 0.35, 0.1), 0.2 * chirp(2400, 700, 0.3)
    ),
    "skill_boomerang": lambda: near(_whirl(900, 1900)),
    "skill_storm_glaive": lambda: near(_whirl(1500, 3200), 0.25 * _zap(0.35)),
    "skill_thorns": lambda: near(
        repeated(burst(2200, 6500, 0.025), 3, 0.022), 0.3 * chirp(700, 2300, 0.07)
    ),
    "skill_echo": lambda: near(repeated(chirp(hz("B5"), hz("E5"), 0.08), 4, 0.09, 0.55)),
    "skill_quake": lambda: near(0.5 * thump(130, 50, 0.3), 1.8 * debris(300, 1400, 0.3, 12)),
    "skill_aura": lambda: near(fade(chime("E5 B5", 0, 0.4), attack=0.04)),
    "skill_blizzard": lambda: near(whoosh(1800, 4200, 0.6, 0.2), 0.25 * shards(3500, 7000, 0.4, 5)),
    "skill_slow_aura": lambda: near(flutter(chirp(hz("B5"), hz("G5"), 0.4), 9, 0.7)),
    "skill_lifesteal": lambda: near(repeated(chirp(520, 1240, 0.09), 2, 0.1, 0.7)),
    "skill_shield": lambda: near(
        flutter(clang(hz("G5"), 0.3), 40, 0.7), 0.3 * burst(3000, 7000, 0.02)
    ),
    "skill_teleport": lambda: wide(
        0.5 * chirp(300, 3400, 0.12),
        after(0.1, 0.5 * thump(420, 70, 0.16)),
        after(0.1, whoosh(4500, 600, 0.3, 0.1)),
    ),
    "skill_chain_lightning": lambda: wide(
        1.3 * burst(2000, 11_000, 0.04), repeated(0.7 * _zap(0.14), 4, 0.075, 0.8)
    ),
    "skill_sunstrike": lambda: wide(
        0.6 * _zap(0.3),
        0.5 * thump(240, 55, 0.3),
        0.2 * struck(keys.choir(pitches("G4 D5 G5 B5"), 0.7), 0.3),
    ),
    "skill_trap": lambda: near(
        repeated(clang(1700, 0.04), 4, 0.04, 1.1), after(0.19, clang(640, 0.12))
    ),
    "skill_snare": lambda: near(
        1.5 * burst(1200, 6000, 0.03), clang(480, 0.25), 0.5 * shards(1500, 3200, 0.25, 8)
    ),
    "skill_gas_cloud": lambda: near(0.3 * thump(420, 150, 0.08), _hiss()),
    "skill_plague": lambda: wide(
        _hiss(),
        0.35 * bubbles(200, 800, 0.7, 14),
        0.25 * swell(buzz(hz("E2"), hz("A#2"), 0.7, 900), 0.2),
    ),
    "skill_bomb": lambda: wide(
        0.7 * thump(160, 38, 0.6), 1.2 * blast(5000, 280, 0.8), debris(500, 4000, 0.7, 20)
    ),
    "skill_nova": lambda: grand(
        0.6 * thump(200, hz("E1"), 0.9),
        blast(8000, 300, 1.1),
        keys.orchestra_hit(40, pitches("E4 B4 E5 G#5"), 0.9),
    ),
    "skill_time_stop": lambda: grand(
        clang(hz("E4"), 1.4),
        0.5 * struck(buzz(hz("E5"), hz("E1"), 1.0, 2500), 0.6),
        *(after(0.07 * n * n, 0.5 * clang(2600, 0.04)) for n in range(5)),
    ),
    "skill_overdrive": lambda: wide(
        0.5 * thump(170, 60, 0.3),
        fade(flutter(buzz(hz("E2"), hz("E5"), 0.7, 3800), 26, 0.6), 0.01, 0.15),
        after(0.55, 0.6 * chime("B5 E6", 0.03, 0.5)),
    ),
}
