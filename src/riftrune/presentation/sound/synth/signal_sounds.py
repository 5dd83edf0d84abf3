"""Sounds that inform: menus, inputs, targets and the course of a match."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import drums, guitar, keys
from riftrune.presentation.sound.synth.dsp import Wave, after, fade, mix, reverb, struck, swell
from riftrune.presentation.sound.synth.foley import (
    blast,
    burst,
    buzz,
    chime,
    chirp,
    flutter,
    grand,
    pitches,
    thump,
    whoosh,
)
from riftrune.presentation.sound.synth.notation import hz, pitch


def _dry(*parts: Wave) -> Wave:
    return reverb(mix(*parts), 0.5, 0.15)


def beep(note: str, seconds: float, brightness_hz: float) -> Wave:
    return fade(buzz(hz(note), hz(note), seconds, brightness_hz), 0.003, seconds / 2)


def band_hit(root: str, chord: str, seconds: float) -> Wave:
    return mix(
        keys.orchestra_hit(pitch(root), pitches(chord), seconds),
        0.45 * struck(guitar.power_chord(pitch(root), seconds, False, 0), seconds),
        0.6 * drums.stroke("K", 0),
    )


def _match_won() -> Wave:
    """C, D and E major: the minor key's last chord turns bright."""
    return grand(
        band_hit("C3", "G4 C5 E5 G5", 0.24),
        after(0.265, band_hit("D3", "A4 D5 F#5 A5", 0.24)),
        after(0.53, band_hit("E2", "B4 E5 G#5 B5", 1.5)),
        after(0.53, 0.3 * struck(guitar.lead(pitch("E5"), 1.5, 0), 1.2)),
        after(0.53, 0.5 * drums.stroke("C", 0)),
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
        0.5 * drums.stroke("C", 1),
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
