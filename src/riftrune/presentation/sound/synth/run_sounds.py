"""The course of a run of Survival: waves, levels, pickups, wounds and its end."""

from collections.abc import Callable

from riftrune.presentation.sound.synth import drums, keys
from riftrune.presentation.sound.synth.dsp import Wave, after, drive, fade, mix, struck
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
from riftrune.presentation.sound.synth.notation import hz
from riftrune.presentation.sound.synth.signal_sounds import band_hit, beep


def horns(names: str, gap: float, last: float) -> Wave:
    notes = pitches(names)
    lengths = [gap] * (len(notes) - 1) + [last]
    return mix(*(after(n * gap, keys.horn(note, lengths[n])) for n, note in enumerate(notes)))


def _game_over() -> Wave:
    """The band sinks from A minor through B to the tonic, and a bell tolls."""
    return grand(
        band_hit("A2", "A4 C5 E5", 0.45),
        after(0.53, band_hit("B2", "F#4 B4 D#5", 0.45)),
        after(1.06, band_hit("E2", "E4 G4 B4", 1.6)),
        after(1.06, 0.9 * clang(hz("E3"), 2.2)),
    )


RECIPES: dict[str, Callable[[], Wave]] = {
    "wave_began": lambda: wide(0.5 * horns("B4 E5", 0.176, 0.45), drums.stroke("3", 0)),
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
        0.25 * fade(keys.choir(pitches("G4 B4 D5 G5"), 0.7), 0.04, 0.4), chime("G5 D6 G6", 0.1, 0.6)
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
