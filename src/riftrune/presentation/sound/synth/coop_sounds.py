"""Recipes for the co-op modes' sounds: skills, Ultimates, roles, portals, dungeons and loot.

An evolution sounds like its base skill, with more added.
"""

from collections.abc import Callable

from riftrune.presentation.sound.synth import instruments
from riftrune.presentation.sound.synth.dsp import Wave, after, fade, mix, struck, swell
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
    throat,
    thump,
    whoosh,
    wide,
)
from riftrune.presentation.sound.synth.notation import hz
from riftrune.presentation.sound.synth.signal_sounds import horns


def _whirl(start_hz: float, end_hz: float) -> Wave:
    return flutter(whoosh(start_hz, end_hz, 0.45, 0.15), 17, 1.0)


def _hiss() -> Wave:
    return fade(burst(2500, 8000, 0.7), attack=0.03)


def _zap(seconds: float) -> Wave:
    return struck(arc(140, seconds), seconds / 2.5)


SKILL_RECIPES: dict[str, Callable[[], Wave]] = {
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
        0.2 * struck(instruments.choir(pitches("G4 D5 G5 B5"), 0.7), 0.3),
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
        instruments.orchestra_hit(40, pitches("E4 B4 E5 G#5"), 0.9),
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


def _timber(pitch_hz: float, seconds: float) -> Wave:
    return mix(
        0.5 * thump(pitch_hz * 2, pitch_hz, seconds), 2 * burst(pitch_hz * 4, 2000, seconds / 2)
    )


def _voices(names: str, seconds: float) -> Wave:
    return 0.25 * fade(instruments.choir(pitches(names), seconds), 0.03, seconds / 2)


TAVERN_RECIPES: dict[str, Callable[[], Wave]] = {
    "skill_taunt": lambda: near(
        repeated(clang(520, 0.16), 2, 0.13, 1.0), after(0.1, 0.6 * throat(170, 220, 0.3, 750, 40))
    ),
    "skill_war_cry": lambda: wide(throat(150, 105, 0.65, 680, 47), 0.6 * thump(140, 50, 0.3)),
    "skill_iron_skin": lambda: near(
        clang(330, 0.45), after(0.09, clang(495, 0.4)), burst(2000, 6000, 0.05)
    ),
    "skill_burst": lambda: wide(0.5 * chirp(2600, 300, 0.12), after(0.04, blast(5000, 300, 0.4))),
    "skill_whirlwind": lambda: near(flutter(whoosh(700, 3600, 0.42, 0.2), 13, 0.9)),
    "skill_frenzy": lambda: near(
        flutter(struck(buzz(160, 640, 0.45, 3000), 0.4), 26, 0.7), 0.6 * thump(150, 60, 0.2)
    ),
    "skill_vanish": lambda: near(whoosh(6500, 600, 0.4, 0.12), 0.2 * chirp(1800, 450, 0.3)),
    "skill_group_shield": lambda: wide(
        chime("E5 B5 E6", 0.01, 0.6), 0.5 * whoosh(900, 5000, 0.3, 0.2)
    ),
    "skill_mending_wave": lambda: wide(chime("G5 B5 D6 G6", 0.07, 0.45), _voices("G4 D5", 0.4)),
    "skill_blessing": lambda: wide(_voices("E4 B4 E5 G5", 0.6), 0.6 * chime("B6 E7", 0.12, 0.4)),
    "skill_missile": lambda: near(
        flutter(chirp(2400, 700, 0.2), 45, 0.7), 0.4 * burst(4000, 9000, 0.08)
    ),
    "skill_drink_healing": lambda: near(
        0.6 * burst(900, 2500, 0.03), after(0.05, bubbles(380, 900, 0.35, 7))
    ),
    "trap_tripped": lambda: near(
        repeated(mix(clang(1700, 0.04), burst(2000, 6000, 0.02)), 2, 0.07)
    ),
    "trap_spike": lambda: near(
        whoosh(2500, 8000, 0.07, 0.5), after(0.04, shards(900, 2400, 0.08, 5))
    ),
    "trap_flame": lambda: near(blast(900, 2200, 0.45), 0.4 * debris(2500, 7000, 0.4, 10)),
    "trap_venom": lambda: near(burst(3500, 9000, 0.45), 0.4 * bubbles(500, 1300, 0.35, 6)),
    "door_open": lambda: near(
        0.5 * clang(900, 0.05),
        after(0.04, flutter(struck(buzz(310, 520, 0.28, 2400), 0.3), 38, 1.0)),
    ),
    "door_shut": lambda: near(_timber(110, 0.16), after(0.06, clang(1100, 0.12))),
    "loot_drop": lambda: near(repeated(clang(hz("B6"), 0.1), 3, 0.07, 0.55)),
    "loot_taken": lambda: near(
        0.5 * burst(700, 2500, 0.06), after(0.03, chime("D6 G6", 0.06, 0.25))
    ),
    "loot_worn": lambda: near(whoosh(3000, 7000, 0.1, 0.4), after(0.07, clang(hz("E6"), 0.2))),
    "miss": lambda: near(whoosh(3200, 1200, 0.13, 0.3)),
    "critical": lambda: near(clang(1980, 0.2), 0.6 * thump(260, 70, 0.14), burst(3000, 9000, 0.05)),
    "backstab": lambda: near(whoosh(7000, 2500, 0.08, 0.3), after(0.05, _timber(130, 0.14))),
    "portal_spawn": lambda: wide(
        flutter(whoosh(350, 3500, 1.0, 0.25), 9, 0.6), 0.5 * chime("E4 A#4 E5 A#5", 0.13, 0.6)
    ),
    "portal_break": lambda: wide(
        blast(6000, 250, 0.8), shards(900, 6000, 0.6, 18), after(0.25, 0.4 * chirp(200, 1300, 0.6))
    ),
    "travel": lambda: wide(
        whoosh(5000, 400, 0.6, 0.15), 0.5 * flutter(chirp(hz("E6"), hz("E4"), 0.55), 17, 0.8)
    ),
    "tavern_damage": lambda: near(
        _timber(85, 0.3),
        0.7 * debris(400, 2400, 0.3, 9),
        after(0.08, 0.35 * shards(2800, 5200, 0.2, 4)),
    ),
    "tavern_fall": lambda: grand(
        blast(2600, 120, 1.4), repeated(_timber(70, 0.4), 4, 0.23, 0.75), debris(250, 3000, 1.4, 30)
    ),
    "invasion_alarm": lambda: wide(
        repeated(clang(hz("E5"), 0.6), 6, 0.353, 0.95),
        after(0.35, 0.4 * horns("E4 A#4 E4 A#4", 0.353, 0.7)),
    ),
}
