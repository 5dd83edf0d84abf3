"""Recipes for sounds that inform: menus, inputs, and the course of a match or a run."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import instruments
from riftrune.presentation.sound.synth.dsp import (
    Wave,
    after,
    drive,
    fade,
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
    grand,
    near,
    pitches,
    repeated,
    thump,
    whoosh,
    wide,
)
from riftrune.presentation.sound.synth.notation import hz, pitch


def _dry(*parts: Wave) -> Wave:
    return reverb(mix(*parts), 0.5, 0.15)


def beep(note: str, seconds: float, brightness_hz: float) -> Wave:
    return fade(buzz(hz(note), hz(note), seconds, brightness_hz), 0.003, seconds / 2)


def band_hit(root: str, chord: str, seconds: float) -> Wave:
    return mix(
        instruments.orchestra_hit(pitch(root), pitches(chord), seconds),
        0.45 * struck(instruments.power_chord(pitch(root), seconds, False, 0), seconds),
        0.6 * instruments.drum_stroke("K", 0),
    )


def _match_won() -> Wave:
    """C, D and E major: the minor key's last chord turns bright."""
    return grand(
        band_hit("C3", "G4 C5 E5 G5", 0.24),
        after(0.265, band_hit("D3", "A4 D5 F#5 A5", 0.24)),
        after(0.53, band_hit("E2", "B4 E5 G#5 B5", 1.5)),
        after(0.53, 0.3 * struck(instruments.lead_guitar(pitch("E5"), 1.5, 0), 1.2)),
        after(0.53, 0.5 * instruments.drum_stroke("C", 0)),
    )


MENU_RECIPES: dict[str, Callable[[], Wave]] = {
    "menu_move": lambda: _dry(chime("B5", 0, 0.07), 0.3 * burst(3000, 8000, 0.01)),
    "menu_confirm": lambda: _dry(chime("E5 B5 E6", 0.04, 0.22)),
    "menu_back": lambda: _dry(chime("B5 E5", 0.05, 0.16)),
    "menu_denied": lambda: _dry(beep("F4", 0.08, 1800), after(0.1, beep("E4", 0.13, 1400))),
    "menu_join": lambda: _dry(chime("E5 G5 B5 E6", 0.055, 0.4), 0.7 * thump(200, hz("E2"), 0.2)),
    "panel_open": lambda: _dry(
        whoosh(700, 3800, 0.15, 0.6), after(0.08, 0.2 * chime("E6", 0, 0.2))
    ),
}

MATCH_RECIPES: dict[str, Callable[[], Wave]] = {
    "combo_step": lambda: _dry(chime("E6", 0, 0.13), 0.3 * beep("E5", 0.04, 5000)),
    "perfect": lambda: reverb(chime("B6 E7 G7 B7", 0.03, 0.35), 1.0, 0.4),
    "mode_entered": lambda: _dry(
        swell(buzz(hz("E4"), hz("B4"), 0.2, 2000), 0.25), 0.5 * whoosh(900, 3500, 0.18, 0.5)
    ),
    "magic_empty": lambda: _dry(
        flutter(struck(buzz(hz("B4"), hz("E2"), 0.55, 1800), 0.3), 15, 0.6),
        0.4 * thump(140, 60, 0.2),
    ),
    "magic_full": lambda: _dry(
        0.5 * swell(buzz(hz("E3"), hz("E5"), 0.2, 2500), 0.85),
        after(0.14, 0.5 * chime("B5 E6", 0.07, 0.6)),
    ),
    "target_lock": lambda: _dry(chime("B6", 0, 0.16), 0.4 * burst(5000, 11_000, 0.008)),
    "target_switch": lambda: _dry(
        chirp(hz("B5"), hz("B6"), 0.07), after(0.06, 0.5 * chime("B6", 0, 0.08))
    ),
    "countdown": lambda: _dry(chime("B4", 0, 0.4), 0.7 * beep("B4", 0.16, 3000)),
    "fight": lambda: grand(
        band_hit("E2", "E4 B4 E5 B5", 0.55),
        0.5 * instruments.drum_stroke("C", 1),
        0.4 * blast(5000, 300, 0.5),
    ),
    "collapse_alarm": lambda: grand(
        *(after(0.21 * n, beep(note, 0.23, 2800)) for n, note in enumerate(["A#4", "E4"] * 3)),
        0.5 * flutter(blast(250, 60, 1.5), 11, 0.6),
    ),
    "match_won": _match_won,
    "achievement": lambda: grand(
        chime("G5 B5 D6 G6", 0.085, 0.5), after(0.36, 0.7 * chime("D6 G6 B6", 0.01, 1.2))
    ),
}


def horns(names: str, gap: float, last: float) -> Wave:
    notes = pitches(names)
    lengths = [gap] * (len(notes) - 1) + [last]
    return mix(
        *(after(n * gap, instruments.horn(note, lengths[n])) for n, note in enumerate(notes))
    )


def _game_over() -> Wave:
    """The band sinks from A minor through B to the tonic, and a bell tolls."""
    return grand(
        band_hit("A2", "A4 C5 E5", 0.45),
        after(0.53, band_hit("B2", "F#4 B4 D#5", 0.45)),
        after(1.06, band_hit("E2", "E4 G4 B4", 1.6)),
        after(1.06, 0.9 * clang(hz("E3"), 2.2)),
    )


RUN_RECIPES: dict[str, Callable[[], Wave]] = {
    "wave_began": lambda: wide(0.5 * horns("B4 E5", 0.176, 0.45), instruments.drum_stroke("3", 0)),
    "encounter_coming": lambda: grand(
        0.5 * horns("E4 F4 E4 A#4", 0.265, 0.7), clang(hz("E3"), 1.3), 0.5 * thump(120, 41, 0.6)
    ),
    "boss_beaten": lambda: grand(
        0.7 * blast(5000, 200, 0.9),
        0.6 * debris(300, 3000, 0.9, 22),
        after(0.45, 0.4 * horns("B4 E5 G#5 B5", 0.13, 0.9)),
        after(0.84, band_hit("E2", "B4 E5 G#5", 0.9)),
    ),
    "realm_changed": lambda: grand(
        whoosh(500, 6000, 1.2, 0.25), 0.3 * chime("E5 F#5 B5 E6 F#6 B6", 0.13, 0.8)
    ),
    "level_up": lambda: wide(
        chime("E5 G5 B5 D6 E6", 0.05, 0.3), after(0.25, 0.7 * chime("B5 E6 B6", 0.005, 0.7))
    ),
    "card_picked": lambda: near(
        0.5 * thump(260, hz("E3"), 0.12),
        chime("B5 E6", 0.06, 0.35),
        0.5 * whoosh(2000, 7000, 0.12, 0.3),
    ),
    "evolved": lambda: grand(
        band_hit("E2", "E5 G#5 B5", 0.7), 0.5 * chime("E5 G#5 B5 E6 G#6 B6 E7", 0.06, 0.7)
    ),
    "revived": lambda: wide(
        0.25 * fade(instruments.choir(pitches("G4 B4 D5 G5"), 0.7), 0.04, 0.4),
        chime("G5 D6 G6", 0.1, 0.6),
    ),
    "pickup_shard": lambda: near(chime("B6 E7", 0.045, 0.22)),
    "pickup_heart": lambda: near(chime("G5 B5 G6", 0.06, 0.3), 0.4 * thump(160, 98, 0.12)),
    "pickup_magic": lambda: near(
        0.5 * flutter(chirp(hz("E5"), hz("E7"), 0.22), 30, 0.7), after(0.15, chime("F#6", 0, 0.3))
    ),
    "pickup_bomb": lambda: near(clang(1300, 0.06), after(0.04, burst(4000, 10_000, 0.15))),
    "bitten": lambda: near(
        0.5 * thump(190, 70, 0.12),
        drive(2 * burst(350, 1100, 0.09), 2),
        0.5 * debris(1500, 3000, 0.05, 3),
    ),
    "held": lambda: near(flutter(struck(buzz(620, 210, 0.35, 2200), 0.2), 21, 0.9)),
    "heartbeat": lambda: near(
        repeated(mix(0.5 * thump(120, 55, 0.13), thump(620, 400, 0.05)), 2, 0.17, 0.7)
    ),
    "hop_warning": lambda: near(repeated(chirp(hz("E5"), hz("E6"), 0.11), 2, 0.13, 1.0)),
    "maze_failed": lambda: wide(
        *(
            after(0.18 * n, beep(note, 0.22, 2400))
            for n, note in enumerate(("B4", "A#4", "A4", "D#4"))
        ),
        after(0.5, blast(1500, 150, 0.6)),
    ),
    "game_over": _game_over,
}
