"""The synthesised instruments: bass, drone, pad, choir, horn, orchestra and bell."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from riftrune.presentation.sound.synth import dsp
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import hz


def _section(pitches: Iterable[int], seconds: float, cents: float, vibrato: float = 0.0) -> Wave:
    """Two saws a note, a little sharp and a little flat, and each more to one side."""
    sides = np.zeros((2, len(dsp.clock(seconds))))
    for order, pitch in enumerate(pitches):
        chance = np.random.default_rng(pitch)
        for side, detune in enumerate((cents, -cents) if order % 2 else (-cents, cents)):
            frequency = dsp.steady(hz(pitch) * 2 ** (detune / 1200), seconds)
            if vibrato:
                frequency *= 1 + vibrato * dsp.sine(dsp.steady(chance.uniform(4.5, 6), seconds))
            sides[side] += dsp.saw(frequency, chance.random())
    return sides + 0.3 * sides[::-1]


@cache
def bass(pitch: int, seconds: float) -> Wave:
    """A Reese bass: saws that beat against each other, over a steady sine that never cancels."""
    seconds += 0.01
    saws = dsp.mix(*(dsp.saw(dsp.steady(hz(pitch) * k, seconds)) for k in (0.988, 1.012, 2.0)))
    growl = dsp.drive(dsp.lowpass(saws, 420) + 0.6 * dsp.struck(dsp.lowpass(saws, 1500), 0.12), 1.6)
    growl = dsp.lowpass(dsp.highpass(growl, 95, order=4), 1800)
    return dsp.fade(0.75 * dsp.sine(dsp.steady(hz(pitch), seconds)) + growl, 0.004, 0.025)


@lru_cache(8)
def drone(pitch: int, seconds: float) -> Wave:
    dark = dsp.lowpass(_section([pitch + 12], seconds + 0.3, 4), 320)
    return dsp.fade(0.6 * dark + 0.7 * dsp.sine(dsp.steady(hz(pitch), seconds + 0.3)), 0.25, 0.45)


@lru_cache(8)
def pad(pitches: tuple[int, ...], seconds: float) -> Wave:
    return dsp.fade(dsp.lowpass(_section(pitches, seconds + 0.4, 6), 1300), 0.45, 0.6)


@lru_cache(8)
def choir(pitches: tuple[int, ...], seconds: float) -> Wave:
    """Saws with vibrato, through the formants of an open "ah"."""
    voices = _section(pitches, seconds + 0.15, 7, vibrato=0.005)
    vowel = dsp.equalised(voices, (750, 10, 3), (1150, 8, 4), (1900, -8, 2), (2900, 9, 4))
    return dsp.fade(dsp.lowpass(dsp.highpass(vowel, 250), 3800, order=4), 0.12, 0.25)


@lru_cache(16)
def horn(pitch: int, seconds: float) -> Wave:
    """Brass in octaves, which brightens as it is blown."""
    players = _section((pitch, pitch - 12), seconds + 0.05, 5, vibrato=0.003)
    blown = dsp.mix(dsp.lowpass(players, 800), 0.8 * dsp.swell(dsp.lowpass(players, 2600), 0.25))
    return dsp.fade(blown, 0.03, 0.1)


@lru_cache(4)
def orchestra_hit(root: int, pitches: tuple[int, ...], seconds: float) -> Wave:
    """Brass and strings in a sforzando, with a timpani on the root."""
    seconds += 0.1
    players = dsp.normalised(_section((root + 12, *pitches), seconds, 9))
    bite = dsp.struck(dsp.lowpass(players, 6000), 0.12, attack=0.006)
    body = dsp.struck(dsp.lowpass(players, 1500), seconds / 1.5, attack=0.012)
    timpani = dsp.struck(dsp.sine(dsp.drop(1.3 * hz(root), hz(root), seconds, 0.02)), 0.16)
    return dsp.mix(bite, 0.8 * body, 0.28 * timpani)


@lru_cache(32)
def whistle(pitch: int, seconds: float) -> Wave:
    """A wooden flute: breath first, and vibrato once the note has settled."""
    seconds += 0.04
    settled = np.clip(dsp.clock(seconds) / 0.4 - 0.4, 0, 1)
    path = hz(pitch) * (1 + 0.005 * settled * dsp.sine(dsp.steady(5.3, seconds)))
    tone = dsp.sine(path) + 0.22 * dsp.sine(2 * path) + 0.1 * dsp.sine(3 * path)
    breath = dsp.struck(dsp.band_noise(1500, 5000, seconds), 0.06)
    return dsp.fade(tone + 0.2 * breath, 0.025, 0.07)


def bell(pitch: int, seconds: float) -> Wave:
    """A glassy tone whose overtones are harmonic, so that it can carry a tune."""
    overtones = ((1, 1.0, 1.0), (2, 0.3, 0.6), (3, 0.16, 0.35), (5, 0.07, 0.15))
    return dsp.mix(*(
        level * dsp.struck(dsp.sine(dsp.steady(hz(pitch) * k, seconds)), life * seconds / 4, 0.002)
        for k, level, life in overtones
    ))  # fmt: skip
