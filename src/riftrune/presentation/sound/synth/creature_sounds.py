"""Recipes for the voice of each enemy and boss, and for the sounds of their attacks."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import instruments
from riftrune.presentation.sound.synth.dsp import Wave, after, drive, fade, mix, struck, swell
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

Recipes = dict[str, Callable[[], Wave]]

_ENEMIES: Recipes = {
    "voice_spider": lambda: near(
        repeated(burst(1800, 4200, 0.02), 5, 0.032), 0.15 * chirp(2600, 1500, 0.12)
    ),
    "voice_spiderling": lambda: near(
        repeated(burst(4200, 9000, 0.012), 4, 0.021), 0.2 * chirp(5200, 3800, 0.07)
    ),
    "voice_frog": lambda: near(
        throat(150, 120, 0.09, 620, 55), after(0.11, throat(170, 240, 0.13, 950, 55))
    ),
    "voice_bat": lambda: near(repeated(chirp(6800, 3600, 0.04), 3, 0.06)),
    "voice_bee_swarm": lambda: near(
        fade(buzz(385, 470, 0.32, 3500) + buzz(430, 365, 0.32, 3000), 0.02, 0.2)
    ),
    "voice_slime": lambda: near(bubbles(300, 620, 0.16, 5), 0.5 * burst(300, 900, 0.1)),
    "voice_slimelet": lambda: near(bubbles(850, 1500, 0.07, 3)),
    "voice_archer": lambda: near(
        flutter(chirp(700, 1150, 0.2), 48, 1.0), 0.3 * burst(1500, 3000, 0.02)
    ),
    "voice_ghost": lambda: wide(
        flutter(fade(chirp(880, 590, 0.45), 0.04, 0.2), 7, 0.5), 0.5 * whoosh(1400, 700, 0.4)
    ),
    "voice_brute": lambda: near(throat(105, 68, 0.3, 520, 27)),
    "voice_bomber": lambda: near(
        0.5 * burst(5000, 11_000, 0.25), repeated(0.4 * chirp(1900, 2100, 0.035), 3, 0.075, 1.1)
    ),
    "voice_crab": lambda: near(
        repeated(mix(clang(1150, 0.035), burst(900, 2200, 0.015)), 2, 0.085, 1.0)
    ),
    "voice_turret": lambda: near(
        0.5 * struck(buzz(420, 980, 0.16, 2500), 0.2), after(0.14, clang(620, 0.1))
    ),
    "voice_shaman": lambda: near(
        throat(196, 220, 0.3, 800, 9), repeated(burst(5000, 9000, 0.04), 3, 0.09)
    ),
    "voice_wisp": lambda: wide(flutter(chirp(1800, 3100, 0.28), 19, 0.9)),
    "voice_turtle": lambda: near(
        repeated(mix(thump(620, 430, 0.05), 0.5 * burst(500, 1100, 0.03)), 2, 0.13, 0.7)
    ),
    "voice_spore_mushroom": lambda: near(
        0.4 * thump(520, 190, 0.08), whoosh(900, 2600, 0.25, 0.12)
    ),
    "voice_maze_guard": lambda: near(
        clang(520, 0.25), after(0.05, 0.6 * throat(130, 185, 0.18, 700, 35))
    ),
    "voice_skeleton": lambda: near(
        debris(1100, 2400, 0.2, 11), 0.3 * repeated(clang(830, 0.04), 4, 0.05)
    ),
    "attack_arrow": lambda: near(
        0.4 * struck(buzz(330, 300, 0.1, 2500), 0.03), whoosh(5000, 2200, 0.2, 0.15)
    ),
    "attack_smash": lambda: near(0.6 * thump(170, 55, 0.22), 1.6 * burst(350, 1600, 0.14)),
    "attack_blast": lambda: near(0.4 * thump(190, 60, 0.2), blast(4200, 450, 0.35)),
    "attack_turret_shot": lambda: near(repeated(chirp(2100, 520, 0.07), 3, 0.035)),
    "attack_mend": lambda: near(fade(chime("A5 C6 D#6", 0.05, 0.25), attack=0.02)),
    "attack_homing_spore": lambda: near(flutter(chirp(1500, 640, 0.28), 24, 0.9)),
    "attack_spore_lob": lambda: near(chirp(330, 820, 0.1), 0.6 * whoosh(600, 1500, 0.2, 0.2)),
    "crowd_hit": lambda: near(
        drive(mix(0.4 * thump(520, 190, 0.05), 2 * burst(900, 3200, 0.05)), 1.5)
    ),
    "crowd_death": lambda: near(0.7 * chirp(1300, 330, 0.07), debris(1400, 4500, 0.07, 5)),
    "crowd_massacre": lambda: wide(
        0.5 * thump(200, 55, 0.25), debris(500, 4500, 0.35, 30), 0.3 * bubbles(500, 1500, 0.3, 12)
    ),
    "crowd_spawn": lambda: near(whoosh(500, 2600, 0.22, 0.4), 0.15 * chirp(330, 990, 0.2)),
    "crowd_block": lambda: near(clang(900, 0.09), 0.6 * burst(1500, 4000, 0.02)),
}

_BOSSES: Recipes = {
    "voice_golem": lambda: wide(throat(62, 44, 1.0, 430, 17), 1.2 * debris(200, 1500, 0.9, 26)),
    "voice_kraken": lambda: wide(throat(85, 150, 1.1, 380, 7), 0.6 * bubbles(220, 1100, 1.0, 22)),
    "voice_minotaur": lambda: wide(
        1.5 * burst(500, 2400, 0.16), after(0.16, throat(150, 98, 0.85, 640, 33))
    ),
    "voice_spider_queen": lambda: wide(
        0.6 * throat(1250, 720, 0.8, 2600, 43), repeated(burst(1500, 3800, 0.03), 14, 0.05, 0.92)
    ),
    "voice_frost_giant": lambda: wide(
        throat(78, 66, 0.9, 760, 21), shards(2200, 7000, 0.8, 14), whoosh(900, 3200, 1.0)
    ),
    "voice_necromancer": lambda: grand(
        *(
            after(0.17 * n, 0.85**n * throat(210 - 17 * n, 165 - 14 * n, 0.15, 980, 60))
            for n in range(5)
        )
    ),
    "voice_dragon": lambda: grand(
        throat(330, 105, 1.2, 1250, 37),
        0.7 * throat(82, 55, 1.2, 500, 23),
        0.5 * blast(3500, 600, 1.1),
    ),
    "voice_gnome": lambda: near(
        *(after(0.09 * n, throat(760 - 45 * n, 640 - 45 * n, 0.07, 2300, 70)) for n in range(5))
    ),
    "boss_slam": lambda: wide(
        0.7 * thump(130, 36, 0.5), blast(2200, 260, 0.45), debris(300, 2200, 0.5, 16)
    ),
    "boss_throw": lambda: near(
        flutter(whoosh(350, 1100, 0.45, 0.25), 13, 0.6), 0.2 * thump(150, 80, 0.12)
    ),
    "boss_shockwave": lambda: wide(
        0.6 * thump(110, 41, 0.4), 2 * flutter(whoosh(1500, 330, 0.8, 0.08), 16, 0.7)
    ),
    "boss_rubble": lambda: near(0.5 * thump(190, 60, 0.18), 1.6 * debris(350, 2800, 0.3, 14)),
    "boss_spit": lambda: near(chirp(260, 760, 0.12), whoosh(700, 2200, 0.2, 0.15)),
    "boss_splat": lambda: near(1.4 * burst(400, 2200, 0.13), 0.6 * bubbles(330, 1000, 0.25, 8)),
    "boss_grab": lambda: near(
        whoosh(600, 4200, 0.12, 0.6),
        after(0.09, mix(1.5 * burst(900, 5000, 0.05), 0.5 * bubbles(250, 600, 0.3, 6))),
    ),
    "boss_sweep": lambda: wide(
        flutter(whoosh(420, 1300, 1.1, 0.15), 4.5, 0.7), 0.15 * bubbles(400, 900, 0.9, 9)
    ),
    "boss_charge": lambda: wide(
        repeated(mix(0.5 * thump(190, 70, 0.09), burst(400, 1300, 0.06)), 7, 0.085, 0.93),
        whoosh(400, 1500, 0.6),
    ),
    "boss_axe": lambda: wide(1.5 * whoosh(2600, 380, 0.4, 0.2), after(0.08, 0.4 * clang(740, 0.4))),
    "boss_web": lambda: near(
        flutter(whoosh(6000, 1800, 0.28, 0.1), 60, 0.8), 0.2 * chirp(1500, 500, 0.2)
    ),
    "boss_acid": lambda: near(burst(3500, 10_000, 0.4), 0.4 * bubbles(900, 2600, 0.3, 10)),
    "boss_icicle": lambda: near(
        0.4 * thump(300, 110, 0.08), burst(2500, 8000, 0.04), shards(1900, 6000, 0.16, 7)
    ),
    "boss_teleport": lambda: wide(
        0.5 * flutter(chirp(2400, 200, 0.35), 28, 0.9), 0.3 * struck(arc(70, 0.3), 0.15)
    ),
    "boss_volley": lambda: wide(
        repeated(throat(620, 330, 0.14, 1100, 45), 3, 0.05), 0.8 * whoosh(2500, 700, 0.3, 0.1)
    ),
    "boss_summon": lambda: wide(
        0.3 * fade(instruments.choir(pitches("E3 A#3 F4"), 0.7), 0.03, 0.4),
        0.5 * swell(buzz(82, 165, 0.8, 900)),
    ),
    "boss_wings": lambda: wide(
        repeated(mix(1.6 * whoosh(800, 260, 0.24, 0.2), 0.3 * thump(110, 55, 0.15)), 3, 0.24)
    ),
    "boss_breath": lambda: wide(
        flutter(blast(2600, 700, 0.9), 27, 0.4), 0.9 * debris(2000, 6500, 0.8, 26)
    ),
    "armour_broken": lambda: wide(
        0.5 * thump(200, 50, 0.3), 1.4 * burst(1500, 9000, 0.12), shards(900, 7500, 0.7, 30)
    ),
}

RECIPES: Recipes = _ENEMIES | _BOSSES
