"""Renders the music from the scores: each layer of the themes, and the Tavern's three pieces."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from riftrune.engine.audio.pcm import frames
from riftrune.presentation.sound.synth import dsp, instruments, tavern_score, throne_score
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import (
    STEPS_PER_BAR,
    Chord,
    Note,
    pitch,
    read_beats,
    read_chords,
    read_notes,
)
from riftrune.presentation.sound.synth.studio import (
    BARS,
    TAKES,
    Part,
    Studio,
    kit,
    voicing,
)
from riftrune.presentation.sound.synth.theme import Theme
from riftrune.presentation.sound.synth.themes import MAIN

_STUDIO = Studio()
_LEAD_VOICES = {"guitar": instruments.lead_guitar, "synth": instruments.synth_lead}
# Each with the steps for which a note rings on, and its loudness.
_BALLAD_VOICES: dict[str, tuple[Callable[[int, float], Wave], int, float]] = {
    "bell": (instruments.bell, 6, -32),
    "whistle": (instruments.whistle, 0, -29),
}

CHORDS = MAIN.chords
THRONE_CHORDS = read_chords(throne_score.CHORDS)

TAVERN_CHORDS = {
    "hearth": read_chords(tavern_score.HEARTH_CHORDS),
    "delve": read_chords(tavern_score.DELVE_CHORDS),
    "siege": read_chords(tavern_score.SIEGE_CHORDS),
}


def studio_of(theme: Theme) -> Studio:
    return Studio(theme.step_frames, len(theme.chords))


def layers_of(theme: Theme) -> list[Callable[[Theme], Wave]]:
    optional = {menu: theme.ballad, march: theme.horns, maze: theme.tiptoe}
    return [base, combat, intensity, finale, *(layer for layer in optional if optional[layer])]


def third_below(note: Note, theme: Theme = MAIN) -> Note:
    """The twin guitar's note: the next chord tone down, or a plain third under a quick note."""
    chord = theme.chords[note.bar].tones_from(note.pitch - 12)
    scale = {pitch(name) % 12 for name in theme.scale.split()}
    is_dominant = any(tone % 12 not in scale for tone in chord)  # whose third is raised
    if note.steps >= 4 or is_dominant:
        return replace(note, pitch=max(tone for tone in chord if tone <= note.pitch - 3))
    return replace(note, pitch=note.pitch - (3 if (note.pitch - 3) % 12 in scale else 4))


def _arpeggio(theme: Theme) -> Part:
    studio = studio_of(theme)
    for note in theme.notes(theme.arpeggio, "G2"):
        # A string rings on under the next ones, but not far into the next bar's chord.
        steps = min(12, STEPS_PER_BAR - note.step % STEPS_PER_BAR + 2)
        touch = 1.0 if note.step % 8 == 0 else 0.75
        yield (
            note.step,
            touch * instruments.clean_guitar(note.pitch, studio.seconds_of(steps), note.bar % 2),
        )


def base(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    low = (
        (at, instruments.drone(chord.root_from(pitch("E1")), s))
        for at, chord, s in studio.held_chords(theme.chords)
    )
    strings = studio.in_room(studio.echoed(studio.track(_arpeggio(theme), -28), 6, 0.25), 2.4, 0.5)
    return strings + studio.track(low, -30)


def menu(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    tune = theme.notes(theme.ballad)
    plucked = (
        (n.step, instruments.clean_guitar(n.pitch - 12, studio.seconds_of(n.steps + 2), 2))
        for n in tune
    )
    voice, ring, lufs = _BALLAD_VOICES[theme.ballad_voice]
    upper = ((n.step, voice(n.pitch, studio.seconds_of(n.steps + ring))) for n in tune)
    pads = (
        (at, instruments.pad(voicing(chord, "G3", 4), s))
        for at, chord, s in studio.held_chords(theme.chords)
    )
    melody = studio.echoed(
        studio.track(plucked, -28.5, -0.15) + studio.track(upper, lufs, 0.2), 6, 0.25
    )
    return studio.in_room(melody + studio.track(pads, -32), 2.4, 0.55)


def _lead(theme: Theme) -> Wave:
    studio = studio_of(theme)
    melody = studio.lead(theme.notes(theme.lead), 0, _LEAD_VOICES[theme.lead_voice])
    return studio.in_room(studio.echoed(studio.track(melody, -25, -0.1), 6, 0.22), 1.8, 0.35)


def combat(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    parts = theme.bass, theme.rhythm_guitar, theme.drums, theme.cymbals
    return studio.band(theme.chords, *parts, theme.lowest_string) + _lead(theme)


def intensity(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    taken = {step for step, sign in read_beats(theme.drums) if sign in "KS123"}
    kicks = (beat for beat in read_beats(theme.double_kick) if beat[0] not in taken)
    solo = studio.track(studio.lead(theme.notes(theme.solo), 1), -24.5, 0.2)
    sweeps = studio.track(studio.lead(theme.notes(theme.sweeps, "G4"), 1), -28.5, 0.5)
    drum_kit = studio.track(kit(kicks), -27) + studio.track(kit(read_beats(theme.shaker)), -33)
    return drum_kit + studio.in_room(studio.echoed(solo + sweeps, 3, 0.18), 1.8, 0.3)


def _hits(theme: Theme) -> Part:
    studio = studio_of(theme)
    for note in theme.notes(theme.orchestra_hits):
        chord = voicing(theme.chords[note.bar], "B3", 6)
        yield note.step, instruments.orchestra_hit(note.pitch, chord, studio.seconds_of(note.steps))


def finale(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    thirds = (third_below(note, theme) for note in theme.notes(theme.lead))
    twin = studio.track(studio.lead(thirds, 2), -28, -0.5)
    voices = (
        (at, instruments.choir(voicing(chord, "B3", 4), s))
        for at, chord, s in studio.held_chords(theme.chords)
    )
    return studio.in_room(
        twin + studio.track(voices, -29) + studio.track(_hits(theme), -26), 1.8, 0.5
    )


def march(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    pulse = theme.notes(theme.pulse, "E1")
    low = studio.track(
        ((n.step, instruments.bass(n.pitch, 0.7 * studio.seconds_of(n.steps))) for n in pulse), -25
    )
    call = (
        (n.step, instruments.horn(n.pitch, studio.seconds_of(n.steps)))
        for n in theme.notes(theme.horns)
    )
    hall = studio.track(kit(read_beats(theme.war_drums)), -25) + studio.track(call, -25)
    return low + studio.in_room(hall, 1.8, 0.35)


def maze(theme: Theme = MAIN) -> Wave:
    studio = studio_of(theme)
    tune, walk = theme.notes(theme.tiptoe, "E3"), theme.notes(theme.footsteps, "E1")
    plucks = studio.track(
        ((n.step, instruments.clean_guitar(n.pitch, studio.seconds_of(2), 0)) for n in tune), -24.5
    )
    low = studio.track(
        ((n.step, instruments.bass(n.pitch, studio.seconds_of(n.steps))) for n in walk), -27
    )
    ticks = studio.track(
        ((step, instruments.tick(sign)) for step, sign in read_beats(theme.clock)), -30
    )
    return low + studio.in_room(studio.echoed(plucks, 3, 0.3) + ticks, 1.0, 0.4)


def stinger(theme: Theme = MAIN) -> Wave:
    """The round's last word: the whole band on the tonic, and two seconds of hall."""
    root = theme.chords[0].root_from(pitch("E2"))
    guitars = np.stack([instruments.power_chord(root, 1.2, False, take) for take in (0, TAKES)])
    chord = dsp.mix(
        0.11 * dsp.struck(guitars, 1.0),
        0.07 * dsp.struck(instruments.bass(root - 12, 1.2), 0.6),
        0.16 * instruments.orchestra_hit(root, voicing(theme.chords[0], "B3", 6), 0.9),
        0.2 * instruments.drum_stroke("K", 0),
        0.12 * instruments.drum_stroke("C", 0),
    )
    return dsp.fade(dsp.reverb(chord, 1.8, 0.7)[:, : frames(2.0)], release=0.6)


def hearth() -> Wave:
    chords = TAVERN_CHORDS["hearth"]
    tune = read_notes(tavern_score.HEARTH_TUNE, chords)
    picked = read_notes(tavern_score.LUTE, chords, "G2")
    walk = read_notes(tavern_score.HEARTH_BASS, chords, "E2")
    room = _STUDIO.track(
        ((n.step, instruments.whistle(n.pitch, _STUDIO.seconds_of(n.steps))) for n in tune),
        -24.5,
        0.2,
    )
    lute = (
        (n.step, instruments.clean_guitar(n.pitch, _STUDIO.seconds_of(6), n.bar % 2))
        for n in picked
    )
    room += _STUDIO.track(lute, -25.5, -0.25)
    pads = (
        (at, instruments.pad(voicing(chord, "G3", 3), s))
        for at, chord, s in _STUDIO.held_chords(chords)
    )
    room += _STUDIO.track(pads, -33)
    room += _STUDIO.track(kit(read_beats(tavern_score.HAND_DRUM)), -32, -0.2)
    room += _STUDIO.track(kit(read_beats(tavern_score.TAMBOURINE)), -39, 0.4)
    low = _STUDIO.track(
        ((n.step, instruments.clean_guitar(n.pitch, _STUDIO.seconds_of(8), 2)) for n in walk), -29
    )
    return low + _STUDIO.in_room(room, 1.0, 0.45)


def delve() -> Wave:
    chords = TAVERN_CHORDS["delve"]
    tune = _STUDIO.echoed(
        _STUDIO.track(_STUDIO.lead(read_notes(tavern_score.DELVE_LEAD, chords), 0), -25, 0.1),
        6,
        0.25,
    )
    pads = (
        (at, instruments.pad(voicing(chord, "B3", 3), s))
        for at, chord, s in _STUDIO.held_chords(chords)
    )
    parts = (
        tavern_score.DELVE_BASS,
        tavern_score.DELVE_GUITAR,
        tavern_score.DELVE_DRUMS,
        tavern_score.DELVE_CYMBALS,
    )
    return _STUDIO.band(chords, *parts) + _STUDIO.in_room(tune + _STUDIO.track(pads, -32), 2.4, 0.4)


def siege() -> Wave:
    parts = (
        tavern_score.SIEGE_BASS,
        tavern_score.SIEGE_GUITAR,
        tavern_score.SIEGE_DRUMS,
        tavern_score.SIEGE_CYMBALS,
    )
    return _with_horns(
        TAVERN_CHORDS["siege"], tavern_score.SIEGE_TUNE, tavern_score.SIEGE_HITS, parts
    )


def throne() -> Wave:
    parts = throne_score.BASS, throne_score.GUITAR, throne_score.DRUMS, throne_score.CYMBALS
    return _with_horns(THRONE_CHORDS, throne_score.TUNE, throne_score.HITS, parts)


def _with_horns(
    chords: list[Chord], tune_part: str, hits_part: str, parts: tuple[str, str, str, str]
) -> Wave:
    """The band plays `parts` under horns, a choir and orchestra hits."""
    tune = read_notes(tune_part, chords)
    hall = _STUDIO.track(
        ((n.step, instruments.horn(n.pitch, _STUDIO.seconds_of(n.steps))) for n in tune),
        -23.5,
        -0.15,
    )
    above = [replace(n, pitch=n.pitch + 12) for n in tune if n.bar >= BARS // 2]
    hall += _STUDIO.track(_STUDIO.lead(above, 2), -28, 0.35)
    choir = (
        (at, instruments.choir(voicing(chord, "B3", 4), s))
        for at, chord, s in _STUDIO.held_chords(chords)
    )
    hall += _STUDIO.track(choir, -26.5)
    low = (
        (at, instruments.pad(voicing(chord, "E3", 3), s))
        for at, chord, s in _STUDIO.held_chords(chords)
    )
    hall += _STUDIO.track(low, -28)
    hits = (
        (
            n.step,
            instruments.orchestra_hit(
                n.pitch, voicing(chords[n.bar], "B3", 6), _STUDIO.seconds_of(n.steps)
            ),
        )
        for n in read_notes(hits_part, chords)
    )
    hall += _STUDIO.track(hits, -28)
    return 0.9 * (_STUDIO.band(chords, *parts) + _STUDIO.in_room(hall, 1.8, 0.4))
