"""Renders the Tavern's three pieces of music from `tavern_score.py`."""

from dataclasses import replace

from riftrune.presentation.sound.synth import instruments
from riftrune.presentation.sound.synth import tavern_score as score
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import read_beats, read_chords, read_notes
from riftrune.presentation.sound.synth.studio import (
    BARS,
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

CHORDS = {
    "hearth": read_chords(score.HEARTH_CHORDS),
    "delve": read_chords(score.DELVE_CHORDS),
    "siege": read_chords(score.SIEGE_CHORDS),
}


def hearth() -> Wave:
    chords = CHORDS["hearth"]
    tune, picked = read_notes(score.HEARTH_TUNE, chords), read_notes(score.LUTE, chords, "G2")
    walk = read_notes(score.HEARTH_BASS, chords, "E2")
    room = track(
        ((n.step, instruments.whistle(n.pitch, seconds_of(n.steps))) for n in tune), -24.5, 0.2
    )
    lute = ((n.step, instruments.clean_guitar(n.pitch, seconds_of(6), n.bar % 2)) for n in picked)
    room += track(lute, -25.5, -0.25)
    pads = (
        (at, instruments.pad(voicing(chord, "G3", 3), s)) for at, chord, s in held_chords(chords)
    )
    room += track(pads, -33)
    room += track(kit(read_beats(score.HAND_DRUM)), -32, -0.2)
    room += track(kit(read_beats(score.TAMBOURINE)), -39, 0.4)
    low = track(((n.step, instruments.clean_guitar(n.pitch, seconds_of(8), 2)) for n in walk), -29)
    return low + in_room(room, 1.0, 0.45)


def delve() -> Wave:
    chords = CHORDS["delve"]
    tune = echoed(track(lead(read_notes(score.DELVE_LEAD, chords), 0), -25, 0.1), 6, 0.25)
    pads = (
        (at, instruments.pad(voicing(chord, "B3", 3), s)) for at, chord, s in held_chords(chords)
    )
    parts = score.DELVE_BASS, score.DELVE_GUITAR, score.DELVE_DRUMS, score.DELVE_CYMBALS
    return band(chords, *parts) + in_room(tune + track(pads, -32), 2.4, 0.4)


def siege() -> Wave:
    chords = CHORDS["siege"]
    tune = read_notes(score.SIEGE_TUNE, chords)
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
        for n in read_notes(score.SIEGE_HITS, chords)
    )
    hall += track(hits, -28)
    parts = score.SIEGE_BASS, score.SIEGE_GUITAR, score.SIEGE_DRUMS, score.SIEGE_CYMBALS
    return 0.9 * (band(chords, *parts) + in_room(hall, 1.8, 0.4))
