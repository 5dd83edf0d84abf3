"""Renders the music from the scores: each layer of the themes, and the Tavern's three pieces."""

from dataclasses import replace

import numpy as np

from riftrune.engine.audio.pcm import frames
from riftrune.presentation.sound.synth import dsp, instruments, score, tavern_score, throne_score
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
    band,
    echoed,
    held_chords,
    in_room,
    kit,
    lead,
    seconds_of,
    track,
    voicing,
)
from riftrune.presentation.sound.synth.themes import MAIN, Theme

CHORDS = MAIN.chords
THRONE_CHORDS = read_chords(throne_score.CHORDS)

TAVERN_CHORDS = {
    "hearth": read_chords(tavern_score.HEARTH_CHORDS),
    "delve": read_chords(tavern_score.DELVE_CHORDS),
    "siege": read_chords(tavern_score.SIEGE_CHORDS),
}


def third_below(note: Note, theme: Theme = MAIN) -> Note:
    """The twin guitar's note: the next chord tone down, or a plain third under a quick note."""
    chord = theme.chords[note.bar].tones_from(note.pitch - 12)
    scale = {pitch(name) % 12 for name in theme.scale.split()}
    is_dominant = any(tone % 12 not in scale for tone in chord)  # whose third is raised
    if note.steps >= 4 or is_dominant:
        return replace(note, pitch=max(tone for tone in chord if tone <= note.pitch - 3))
    return replace(note, pitch=note.pitch - (3 if (note.pitch - 3) % 12 in scale else 4))


def _arpeggio(theme: Theme) -> Part:
    for note in theme.notes(theme.arpeggio, "G2"):
        # A string rings on under the next ones, but not far into the next bar's chord.
        steps = min(12, STEPS_PER_BAR - note.step % STEPS_PER_BAR + 2)
        touch = 1.0 if note.step % 8 == 0 else 0.75
        yield (
            note.step,
            touch * instruments.clean_guitar(note.pitch, seconds_of(steps), note.bar % 2),
        )


def base(theme: Theme = MAIN) -> Wave:
    low = (
        (at, instruments.drone(chord.root_from(pitch("E1")), s))
        for at, chord, s in held_chords(theme.chords)
    )
    strings = in_room(echoed(track(_arpeggio(theme), -28), 6, 0.25), 2.4, 0.5)
    return strings + track(low, -30)


def menu() -> Wave:
    tune = read_notes(score.MENU_MELODY, CHORDS)
    plucked = (
        (n.step, instruments.clean_guitar(n.pitch - 12, seconds_of(n.steps + 2), 2)) for n in tune
    )
    chimes = ((n.step, instruments.bell(n.pitch, seconds_of(n.steps + 6))) for n in tune)
    pads = (
        (at, instruments.pad(voicing(chord, "G3", 4), s)) for at, chord, s in held_chords(CHORDS)
    )
    melody = echoed(track(plucked, -28.5, -0.15) + track(chimes, -32, 0.2), 6, 0.25)
    return in_room(melody + track(pads, -32), 2.4, 0.55)


def _lead_guitar(theme: Theme) -> Wave:
    melody = lead(theme.notes(theme.lead), 0)
    return in_room(echoed(track(melody, -25, -0.1), 6, 0.22), 1.8, 0.35)


def combat(theme: Theme = MAIN) -> Wave:
    parts = theme.bass, theme.rhythm_guitar, theme.drums, theme.cymbals
    return band(theme.chords, *parts) + _lead_guitar(theme)


def intensity(theme: Theme = MAIN) -> Wave:
    taken = {step for step, sign in read_beats(theme.drums) if sign in "KS123"}
    kicks = (beat for beat in read_beats(theme.double_kick) if beat[0] not in taken)
    solo = track(lead(theme.notes(theme.solo), 1), -24.5, 0.2)
    sweeps = track(lead(theme.notes(theme.sweeps, "G4"), 1), -28.5, 0.5)
    drum_kit = track(kit(kicks), -27) + track(kit(read_beats(theme.shaker)), -33)
    return drum_kit + in_room(echoed(solo + sweeps, 3, 0.18), 1.8, 0.3)


def _hits(theme: Theme) -> Part:
    for note in theme.notes(theme.orchestra_hits):
        chord = voicing(theme.chords[note.bar], "B3", 6)
        yield note.step, instruments.orchestra_hit(note.pitch, chord, seconds_of(note.steps))


def finale(theme: Theme = MAIN) -> Wave:
    thirds = (third_below(note, theme) for note in theme.notes(theme.lead))
    twin = track(lead(thirds, 2), -28, -0.5)
    voices = (
        (at, instruments.choir(voicing(chord, "B3", 4), s))
        for at, chord, s in held_chords(theme.chords)
    )
    return in_room(twin + track(voices, -29) + track(_hits(theme), -26), 1.8, 0.5)


def march() -> Wave:
    pulse = read_notes(score.PULSE, CHORDS, "E1")
    low = track(
        ((n.step, instruments.bass(n.pitch, 0.7 * seconds_of(n.steps))) for n in pulse), -25
    )
    call = (
        (n.step, instruments.horn(n.pitch, seconds_of(n.steps)))
        for n in read_notes(score.HORNS, CHORDS)
    )
    hall = track(kit(read_beats(score.WAR_DRUMS)), -25) + track(call, -25)
    return low + in_room(hall, 1.8, 0.35)


def maze() -> Wave:
    tune, walk = read_notes(score.TIPTOE, CHORDS, "E3"), read_notes(score.FOOTSTEPS, CHORDS, "E1")
    plucks = track(
        ((n.step, instruments.clean_guitar(n.pitch, seconds_of(2), 0)) for n in tune), -24.5
    )
    low = track(((n.step, instruments.bass(n.pitch, seconds_of(n.steps))) for n in walk), -27)
    ticks = track(((step, instruments.tick(sign)) for step, sign in read_beats(score.CLOCK)), -30)
    return low + in_room(echoed(plucks, 3, 0.3) + ticks, 1.0, 0.4)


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
    room = track(
        ((n.step, instruments.whistle(n.pitch, seconds_of(n.steps))) for n in tune), -24.5, 0.2
    )
    lute = ((n.step, instruments.clean_guitar(n.pitch, seconds_of(6), n.bar % 2)) for n in picked)
    room += track(lute, -25.5, -0.25)
    pads = (
        (at, instruments.pad(voicing(chord, "G3", 3), s)) for at, chord, s in held_chords(chords)
    )
    room += track(pads, -33)
    room += track(kit(read_beats(tavern_score.HAND_DRUM)), -32, -0.2)
    room += track(kit(read_beats(tavern_score.TAMBOURINE)), -39, 0.4)
    low = track(((n.step, instruments.clean_guitar(n.pitch, seconds_of(8), 2)) for n in walk), -29)
    return low + in_room(room, 1.0, 0.45)


def delve() -> Wave:
    chords = TAVERN_CHORDS["delve"]
    tune = echoed(track(lead(read_notes(tavern_score.DELVE_LEAD, chords), 0), -25, 0.1), 6, 0.25)
    pads = (
        (at, instruments.pad(voicing(chord, "B3", 3), s)) for at, chord, s in held_chords(chords)
    )
    parts = (
        tavern_score.DELVE_BASS,
        tavern_score.DELVE_GUITAR,
        tavern_score.DELVE_DRUMS,
        tavern_score.DELVE_CYMBALS,
    )
    return band(chords, *parts) + in_room(tune + track(pads, -32), 2.4, 0.4)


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
    hall = track(
        ((n.step, instruments.horn(n.pitch, seconds_of(n.steps))) for n in tune), -23.5, -0.15
    )
    above = [replace(n, pitch=n.pitch + 12) for n in tune if n.bar >= BARS // 2]
    hall += track(lead(above, 2), -28, 0.35)
    choir = (
        (at, instruments.choir(voicing(chord, "B3", 4), s)) for at, chord, s in held_chords(chords)
    )
    hall += track(choir, -26.5)
    low = (
        (at, instruments.pad(voicing(chord, "E3", 3), s)) for at, chord, s in held_chords(chords)
    )
    hall += track(low, -28)
    hits = (
        (
            n.step,
            instruments.orchestra_hit(
                n.pitch, voicing(chords[n.bar], "B3", 6), seconds_of(n.steps)
            ),
        )
        for n in read_notes(hits_part, chords)
    )
    hall += track(hits, -28)
    return 0.9 * (band(chords, *parts) + in_room(hall, 1.8, 0.4))
