"""Electric guitars: a plucked-string model, an overdriven amplifier and a speaker cabinet."""

from functools import cache, lru_cache

import numpy as np
from scipy import signal

from riftrune.engine.audio.pcm import RATE, frames
from riftrune.presentation.sound.synth import dsp
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import hz

_OVERSAMPLING = 4
_RELEASE_SECONDS = 0.02


def string(frequency: float, seconds: float, ring: float, damping: float, take: int) -> Wave:
    """A Karplus-Strong string that falls by 60 dB in `ring` seconds.

    `damping` (0 to 0.25) is how much treble each round trip loses. The loop's filter is
    symmetric and the rest of the period is a Lagrange delay, so the string is in tune at any pitch.
    """
    period = RATE / frequency
    delay = int(period) - 2
    fraction = period - delay - 1
    lagrange = [np.prod([(fraction - k) / (n - k) for k in range(4) if k != n]) for n in range(4)]
    loop = np.convolve(lagrange, [damping, 1 - 2 * damping, damping])
    loop *= 10 ** (-3 / (ring * frequency))

    lead_in = delay + len(loop) - 1
    wave = np.zeros(lead_in + frames(seconds) + delay)
    wave[lead_in : lead_in + int(period)] = _pluck(int(period), take)
    for start in range(lead_in, len(wave) - delay, delay):
        wave[start : start + delay] += np.convolve(wave[start - lead_in : start], loop, "valid")
    return wave[lead_in:-delay]


def _pluck(length: int, take: int) -> Wave:
    """What the pickup sees of a string pulled aside near the bridge, with the pick's scrape."""
    chance = np.random.default_rng([length, take])
    place = np.linspace(0, 1, length, endpoint=False)
    corner = chance.uniform(0.11, 0.19)
    shape = np.interp(place, [0, corner, 1], [0, 1, 0])
    shape -= np.roll(shape, round(length * chance.uniform(0.13, 0.17)))
    shape += dsp.lowpass(chance.normal(0, 0.3, length), 5000)
    return dsp.normalised(shape - shape.mean())


def amplifier(wave: Wave, gain: float) -> Wave:
    """Two lopsided clipping stages, oversampled. Bass is cut first, which keeps chugs tight."""
    tight = dsp.equalised(dsp.highpass(wave, 180, order=1), (900, 6, 0.7))
    fast = signal.resample_poly(tight.astype(np.float32), _OVERSAMPLING, 1)
    fast = dsp.drive(np.tanh(gain * fast + 0.25) - float(np.tanh(0.25)), 2.5)
    return cabinet(signal.resample_poly(fast, 1, _OVERSAMPLING))


def cabinet(wave: Wave) -> Wave:
    """A closed 4x12: a low thump, scooped mids, a presence peak and no fizz."""
    voiced = dsp.equalised(wave, (120, 4, 1.2), (520, -5, 0.8), (2400, 5, 0.9), (3900, 3, 2.5))
    return dsp.lowpass(dsp.highpass(voiced, 85, order=3), 5400, order=5)


@cache
def power_chord(root: int, seconds: float, muted: bool, take: int) -> Wave:
    """Root, fifth and octave in one downstroke. Muted, the palm lets through a short thud."""
    seconds += _RELEASE_SECONDS
    ring, damping = (0.4, 0.25) if muted else (5.0, 0.08)
    voicing = ((0, 1.0), (7, 0.5)) if muted else ((0, 1.0), (7, 0.8), (12, 0.5))
    strings = dsp.mix(*(
        dsp.after(0.002 * order, level * string(hz(root + interval), seconds, ring, damping, take))
        for order, (interval, level) in enumerate(voicing)
    ))  # fmt: skip
    if muted:
        pick = dsp.struck(dsp.highpass(strings, 700), 0.012)
        chord = dsp.struck(amplifier(dsp.lowpass(strings, 600) + pick, 14), 0.2)
    else:
        chord = 0.75 * amplifier(dsp.lowpass(strings, 2200), 14)
    return dsp.fade(chord, release=1.5 * _RELEASE_SECONDS)


@cache
def lead(pitch: int, seconds: float, take: int) -> Wave:
    """A singing note. A long one is bent up into, and gains vibrato as it is held."""
    seconds += _RELEASE_SECONDS
    time = dsp.clock(seconds)
    semitones = 0.3 * np.clip((time - 0.2) / 0.3, 0, 1) * np.sin(2 * np.pi * 5.67 * time)
    if seconds > 0.7:
        semitones -= np.exp(-((time / 0.05) ** 2))
    position = np.cumsum(2 ** (semitones / 12))
    plucked = string(hz(pitch), seconds * 1.02, 6.0, 0.03, take)
    bent = np.interp(position, np.arange(len(plucked)), plucked)
    note = dsp.equalised(dsp.highpass(amplifier(bent, 16), 900, order=1), (1500, 4, 0.8))
    note /= note.std()
    # The dip after the attack lets repeated and fast notes be heard apart.
    return dsp.fade(note * (0.75 + 0.25 * np.exp(-time / 0.06)), 0.002, 1.5 * _RELEASE_SECONDS)


@lru_cache(24)
def clean(pitch: int, seconds: float, take: int) -> Wave:
    """An undistorted note with a slow chorus, in stereo."""
    plucked = string(hz(pitch), seconds, 3.5, 0.12, take)
    note = dsp.lowpass(dsp.highpass(dsp.equalised(plucked, (2200, 4, 0.7)), 110), 5000)
    frame = np.arange(len(note))
    wobble = frames(0.0008) * np.sin(2 * np.pi * 0.6 * dsp.clock(seconds) + take)
    sides = [np.interp(frame - frames(0.012) + side * wobble, frame, note, 0) for side in (-1, 1)]
    return dsp.fade(note + 0.3 * np.stack(sides), 0.002, min(0.25, seconds / 3))
