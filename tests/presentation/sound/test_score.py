import numpy as np
import pytest
from support.listening import cents, strongest_hz

from riftrune.engine.audio.pcm import RATE
from riftrune.presentation.sound.synth import instruments, score
from riftrune.presentation.sound.synth.arrangement import CHORDS, third_below
from riftrune.presentation.sound.synth.notation import (
    STEP_FRAMES,
    Note,
    hz,
    pitch,
    read_beats,
    read_chords,
    read_notes,
)

E_MINOR = {pitch(name) % 12 for name in score.SCALE.split()}
LEADING_NOTE = pitch("D#4") % 12
TUNES = ["LEAD", "MENU_MELODY", "SOLO", "SWEEPS", "CLEAN_ARPEGGIO", "RHYTHM_GUITAR", "BASS"]


def notes_of(part):
    if part == "twin":
        return [third_below(note) for note in notes_of("LEAD")]
    return read_notes(getattr(score, part), CHORDS)


def test_the_notation_reads_pitches_chord_tones_rests_and_ties():
    notes = read_notes("A4:4 r:4 x 2:7 | _:2 o:14", read_chords("Em | C"))
    assert notes == [Note(0, 4, 69), Note(8, 1, 40, muted=True), Note(9, 9, 43), Note(18, 14, 60)]


def test_a_bar_of_the_wrong_length_is_named():
    with pytest.raises(ValueError, match="bar 2 has 15 steps"):
        read_notes("O:16 | O:15", CHORDS)
    with pytest.raises(ValueError, match="bar 1 has 4 steps"):
        list(read_beats("K.S."))


def test_the_tempo_is_170():
    assert pytest.approx(170, abs=0.02) == 60 * RATE / (4 * STEP_FRAMES)


@pytest.mark.parametrize("part", [*TUNES, "twin"])
def test_every_note_is_in_the_key_with_the_leading_note_only_over_the_dominant(part):
    for note in notes_of(part):
        over_dominant = CHORDS[note.bar] == read_chords("B")[0]
        allowed = E_MINOR - {LEADING_NOTE - 1} | {LEADING_NOTE} if over_dominant else E_MINOR
        assert note.pitch % 12 in allowed, note


@pytest.mark.parametrize("part", [*TUNES, "twin"])
def test_notes_of_half_a_bar_or_more_belong_to_their_chord(part):
    for note in notes_of(part):
        assert note.steps < 8 or note.pitch in CHORDS[note.bar].tones_from(note.pitch), note


@pytest.mark.parametrize("note", ["E2", "B2", "G3", "E4", "F#5", "C6", "E6"])
def test_guitars_are_in_tune(note):
    for wave in (
        instruments.lead_guitar(pitch(note), 0.6, 0)[:12_000],
        instruments.clean_guitar(pitch(note), 1.0, 0),
    ):
        overtone = hz(note) * (1 if pitch(note) > 50 else 2)
        assert abs(cents(strongest_hz(wave, overtone * 0.9, overtone * 1.1), overtone)) < 4


def test_a_power_chord_sounds_its_root_and_its_fifth():
    chord = instruments.power_chord(pitch("A2"), 1.5, False, 0)
    for note in ("A2", "E3"):
        assert abs(cents(strongest_hz(chord, hz(note) * 0.9, hz(note) * 1.1), hz(note))) < 4


def test_the_bass_stands_on_its_root():
    assert abs(cents(strongest_hz(instruments.bass(pitch("E1"), 2.0)), hz("E1"))) < 4


def test_a_string_rings_as_long_as_it_is_told_to():
    wave = instruments.string(200, 1.0, ring=2.0, damping=0.0, take=0)
    early, late = (np.abs(np.fft.rfft(wave[at : at + 2400]))[10] for at in (2400, 26_400))
    assert 20 * np.log10(late / early) == pytest.approx(-15, abs=0.3)
