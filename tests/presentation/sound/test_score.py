from itertools import combinations, product

import numpy as np
import pytest
from support.listening import cents, strongest_hz

from riftrune.engine.audio.pcm import RATE
from riftrune.presentation.sound.emissions import semitones_of_step
from riftrune.presentation.sound.moods import LAST_BOSS_THEME, SURVIVAL_THEMES
from riftrune.presentation.sound.synth import instruments, themes
from riftrune.presentation.sound.synth.arrangement import CHORDS, third_below
from riftrune.presentation.sound.synth.notation import (
    STEP_FRAMES,
    Note,
    bars,
    hz,
    pitch,
    read_beats,
    read_chords,
    read_notes,
)

THEMES = {"main": themes.MAIN} | themes.OTHERS


def notes_of(theme):
    parts = theme.lead, theme.solo, theme.sweeps, theme.arpeggio, theme.rhythm_guitar, theme.bass
    further = filter(None, (theme.ballad, theme.horns, theme.pulse, theme.tiptoe, theme.footsteps))
    twin = [third_below(note, theme) for note in theme.notes(theme.lead)]
    return [note for part in (*parts, *further) for note in theme.notes(part)] + twin


def scale_of(theme):
    return {pitch(name) % 12 for name in theme.scale.split()}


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


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_note_is_in_the_key_with_a_raised_third_only_over_its_major_chord(theme):
    scale = scale_of(theme)
    for note in notes_of(theme):
        chord = theme.chords[note.bar]
        third = chord.tones_from(chord.root)[1] % 12
        allowed = scale if third in scale or chord.minor else scale - {(third - 1) % 12} | {third}
        assert note.pitch % 12 in allowed, note


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_notes_of_half_a_bar_or_more_belong_to_their_chord(theme):
    for note in notes_of(theme):
        assert note.steps < 8 or note.pitch in theme.chords[note.bar].tones_from(note.pitch), note


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_part_of_a_theme_fills_the_loop(theme):
    drums = theme.drums, theme.cymbals, theme.double_kick, theme.shaker
    for part in filter(None, (*drums, theme.war_drums, theme.clock)):
        assert len(bars(part)) == len(theme.chords) and list(read_beats(part))
    for part in (theme.lead, theme.rhythm_guitar, theme.bass, theme.solo):
        assert len(bars(part)) == len(theme.chords)
    assert len(bars(theme.orchestra_hits)) == len(theme.chords) and theme.notes(
        theme.orchestra_hits
    )


def test_each_theme_has_its_own_key_riff_and_melody():
    def rhythm_of(notes):
        return {(note.step, note.steps) for note in notes}

    for one, other in combinations(THEMES.values(), 2):
        assert (one.chords[0].root, scale_of(one)) != (other.chords[0].root, scale_of(other))
        for part in ("lead", "rhythm_guitar"):
            first, second = (rhythm_of(each.notes(getattr(each, part))) for each in (one, other))
            assert len(first & second) < len(first | second) / 3


def test_survivals_themes_each_have_their_own_tempo_and_tonic():
    own = [THEMES[name] for name in (*SURVIVAL_THEMES, LAST_BOSS_THEME)]
    assert len({one.step_frames for one in own}) == len({one.chords[0].root for one in own})
    assert len({one.step_frames for one in own}) == len(own)


@pytest.mark.parametrize("name", [*SURVIVAL_THEMES, LAST_BOSS_THEME])
def test_the_horns_never_hold_a_semitone_against_the_lead(name):
    theme = THEMES[name]
    for horn, lead in product(theme.notes(theme.horns), theme.notes(theme.lead)):
        together = min(horn.step + horn.steps, lead.step + lead.steps) - max(horn.step, lead.step)
        assert together < 4 or (lead.pitch - horn.pitch) % 12 != 1, (horn, lead)


def test_every_key_holds_the_notes_that_the_effects_climb():
    climbed = {(pitch("E4") + semitones_of_step(step)) % 12 for step in range(1, 7)}
    assert all(climbed <= scale_of(theme) for theme in THEMES.values())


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
