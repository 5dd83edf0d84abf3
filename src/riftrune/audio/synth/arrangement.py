"""Plays the score on the instruments, and mixes the layers of the music.

Whatever sounds past the end of the loop, be it a note, an echo or a room, is added to its start.
So a layer is exactly one period of an endless performance, and has no seam.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from riftrune.audio.pcm import RATE, amplitude, frames, side_gains
from riftrune.audio.synth import drums, dsp, guitar, keys, score
from riftrune.audio.synth.dsp import Wave
from riftrune.audio.synth.notation import (
    STEP_FRAMES,
    STEPS_PER_BAR,
    Chord,
    Note,
    pitch,
    read_beats,
    read_chords,
    read_notes,
)

CHORDS = read_chords(score.CHORDS)
LOOP_FRAMES = len(CHORDS) * STEPS_PER_BAR * STEP_FRAMES

# Repeated notes rotate through this many performances, or they would sound like a machine gun.
_TAKES = 3

Part = Iterable[tuple[int, Wave]]
"""Sounds, each with the step on which it starts."""


def _seconds(steps: int) -> float:
    return steps * STEP_FRAMES / RATE


def _add_wrapped(loop: Wave, start: int, wave: Wave) -> None:
    room = LOOP_FRAMES - start
    loop[:, start : start + wave.shape[-1]] += wave[..., :room]
    if wave.shape[-1] > room:
        _add_wrapped(loop, 0, wave[..., room:])


def _track(part: Part, lufs: float, pan: float = 0.0) -> Wave:
    """Lay out a part, at a loudness that is measured where it plays and not over its rests."""
    loop = np.zeros((2, LOOP_FRAMES), np.float32)
    for step, wave in part:
        _add_wrapped(loop, step * STEP_FRAMES, wave)
    loop *= side_gains(pan)
    bars = dsp.weighted_power(loop).reshape(len(CHORDS), -1).mean(axis=1)
    loop *= amplitude(lufs) / float(bars[bars > bars.max() / 10].mean()) ** 0.5
    return loop


def _in_room(loop: Wave, seconds: float, wet: float) -> Wave:
    wrapped = np.zeros_like(loop)
    # Four bars at a time, which needs an eighth of the working memory.
    span = 4 * STEPS_PER_BAR * STEP_FRAMES
    for start in range(0, LOOP_FRAMES, span):
        _add_wrapped(wrapped, start, dsp.reverb(loop[:, start : start + span], seconds, wet))
    return wrapped


def _echoed(loop: Wave, steps: int, level: float) -> Wave:
    """Repeats that are in time, and alternate between the sides."""
    centre, echoed = loop.mean(axis=0), loop.copy()
    for repeat in range(1, 4):
        echoed[repeat % 2] += level**repeat * np.roll(centre, repeat * steps * STEP_FRAMES)
    return echoed


def _room_for_drums() -> Wave:
    """A gain that dips under each kick and snare, as a side-chained compressor would."""
    dips = np.zeros((1, LOOP_FRAMES), np.float32)
    dip = dsp.fade(np.ones(STEP_FRAMES), 0.003, 0.07)
    for step, sign in read_beats(score.BREAK):
        if sign in "KS":
            _add_wrapped(dips, step * STEP_FRAMES, dip * (0.6 if sign == "K" else 0.35))
    return 1 - dips


def _held_chords() -> Iterator[tuple[int, Chord, float]]:
    step = 0
    for chord, run in groupby(CHORDS):
        steps = STEPS_PER_BAR * len(list(run))
        yield step, chord, _seconds(steps)
        step += steps


def _voicing(chord: Chord, lowest: str, voices: int) -> tuple[int, ...]:
    """The inversion just above `lowest`, so each voice moves as little as it can."""
    return tuple(chord.tones_from(pitch(lowest))[:voices])


def third_below(note: Note) -> Note:
    """The twin guitar's note: the next chord tone down, or a plain third under a quick note."""
    if note.steps >= 4:
        chord = CHORDS[note.bar].tones_from(note.pitch - 12)
        return replace(note, pitch=max(tone for tone in chord if tone <= note.pitch - 3))
    scale = {pitch(name) % 12 for name in score.SCALE.split()}
    return replace(note, pitch=note.pitch - (3 if (note.pitch - 3) % 12 in scale else 4))


def _kit(beats: Iterable[tuple[int, str]]) -> Part:
    return ((step, drums.stroke(sign, step % _TAKES)) for step, sign in beats)


def _lead(notes: Iterable[Note], take: int) -> Part:
    return ((note.step, guitar.lead(note.pitch, _seconds(note.steps), take)) for note in notes)


def _rhythm(player: int) -> Part:
    for note in read_notes(score.RHYTHM_GUITAR, CHORDS):
        take = player * _TAKES + (note.step % _TAKES if note.muted else 0)
        chord = guitar.power_chord(note.pitch, _seconds(note.steps), note.muted, take)
        yield note.step, dsp.after(0.004 * player, chord)


def _arpeggio() -> Part:
    for note in read_notes(score.CLEAN_ARPEGGIO, CHORDS, "G2"):
        # A string rings on under the next ones, but not far into the next bar's chord.
        steps = min(12, STEPS_PER_BAR - note.step % STEPS_PER_BAR + 2)
        touch = 1.0 if note.step % 8 == 0 else 0.75
        yield note.step, touch * guitar.clean(note.pitch, _seconds(steps), note.bar % 2)


def base() -> Wave:
    low = ((at, keys.drone(chord.root_from(pitch("E1")), s)) for at, chord, s in _held_chords())
    strings = _in_room(_echoed(_track(_arpeggio(), -28), 6, 0.25), 2.4, 0.5)
    return strings + _track(low, -30)


def menu() -> Wave:
    tune = read_notes(score.MENU_MELODY, CHORDS)
    plucked = ((n.step, guitar.clean(n.pitch - 12, _seconds(n.steps + 2), 2)) for n in tune)
    chimes = ((n.step, keys.bell(n.pitch, _seconds(n.steps + 6))) for n in tune)
    pads = ((at, keys.pad(_voicing(chord, "G3", 4), s)) for at, chord, s in _held_chords())
    melody = _echoed(_track(plucked, -28.5, -0.15) + _track(chimes, -32, 0.2), 6, 0.25)
    return _in_room(melody + _track(pads, -32), 2.4, 0.55)


def _bass_and_guitars() -> Wave:
    low = read_notes(score.BASS, CHORDS, "E1")
    dips = _room_for_drums()
    band = _track(((n.step, keys.bass(n.pitch, _seconds(n.steps))) for n in low), -23.5) * dips
    for player, pan in enumerate((-0.85, 0.85)):
        band += _track(_rhythm(player), -28, pan) * (0.5 + 0.5 * dips)
    return band


def _drum_kit() -> Wave:
    kit = _track(_kit(read_beats(score.BREAK)), -23.5)
    kit += _track(_kit(read_beats(score.CYMBALS)), -32)
    return _in_room(kit, 0.5, 0.3)


def _lead_guitar() -> Wave:
    melody = _lead(read_notes(score.LEAD, CHORDS), 0)
    return _in_room(_echoed(_track(melody, -25, -0.1), 6, 0.22), 1.8, 0.35)


def combat() -> Wave:
    return _bass_and_guitars() + _drum_kit() + _lead_guitar()


def intensity() -> Wave:
    taken = {step for step, sign in read_beats(score.BREAK) if sign in "KS123"}
    kicks = (beat for beat in read_beats(score.DOUBLE_KICK) if beat[0] not in taken)
    solo = _track(_lead(read_notes(score.SOLO, CHORDS), 1), -24.5, 0.2)
    sweeps = _track(_lead(read_notes(score.SWEEPS, CHORDS, "G4"), 1), -28.5, 0.5)
    kit = _track(_kit(kicks), -27) + _track(_kit(read_beats(score.SHAKER)), -33)
    return kit + _in_room(_echoed(solo + sweeps, 3, 0.18), 1.8, 0.3)


def _hits() -> Part:
    for note in read_notes(score.ORCHESTRA_HITS, CHORDS):
        chord = _voicing(CHORDS[note.bar], "B3", 6)
        yield note.step, keys.orchestra_hit(note.pitch, chord, _seconds(note.steps))


def finale() -> Wave:
    twin = _track(_lead(map(third_below, read_notes(score.LEAD, CHORDS)), 2), -28, -0.5)
    voices = ((at, keys.choir(_voicing(chord, "B3", 4), s)) for at, chord, s in _held_chords())
    return _in_room(twin + _track(voices, -29) + _track(_hits(), -26), 1.8, 0.5)


def march() -> Wave:
    pulse = read_notes(score.PULSE, CHORDS, "E1")
    low = _track(((n.step, keys.bass(n.pitch, 0.7 * _seconds(n.steps))) for n in pulse), -25)
    call = (
        (n.step, keys.horn(n.pitch, _seconds(n.steps))) for n in read_notes(score.HORNS, CHORDS)
    )
    hall = _track(_kit(read_beats(score.WAR_DRUMS)), -25) + _track(call, -25)
    return low + _in_room(hall, 1.8, 0.35)


def maze() -> Wave:
    tune, walk = read_notes(score.TIPTOE, CHORDS, "E3"), read_notes(score.FOOTSTEPS, CHORDS, "E1")
    plucks = _track(((n.step, guitar.clean(n.pitch, _seconds(2), 0)) for n in tune), -24.5)
    low = _track(((n.step, keys.bass(n.pitch, _seconds(n.steps))) for n in walk), -27)
    ticks = _track(((step, drums.tick(sign)) for step, sign in read_beats(score.CLOCK)), -30)
    return low + _in_room(_echoed(plucks, 3, 0.3) + ticks, 1.0, 0.4)


def stinger() -> Wave:
    """The round's last word: the whole band on the tonic, and two seconds of hall."""
    root = pitch("E2")
    guitars = np.stack([guitar.power_chord(root, 1.2, False, take) for take in (0, _TAKES)])
    band = dsp.mix(
        0.11 * dsp.struck(guitars, 1.0),
        0.07 * dsp.struck(keys.bass(root - 12, 1.2), 0.6),
        0.16 * keys.orchestra_hit(root, _voicing(CHORDS[0], "B3", 6), 0.9),
        0.2 * drums.stroke("K", 0),
        0.12 * drums.stroke("C", 0),
    )
    return dsp.fade(dsp.reverb(band, 1.8, 0.7)[:, : frames(2.0)], release=0.6)
