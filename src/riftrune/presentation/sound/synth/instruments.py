"""The synthesised instruments: drum kit, electric guitars, bass, pads, choir, horn and bell.

A guitar is a plucked-string model, an overdriven amplifier and a speaker cabinet.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np
from scipy import signal

from riftrune.engine.audio.pcm import RATE, frames
from riftrune.presentation.sound.synth import dsp
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import STEP_FRAMES, hz

_OVERSAMPLING = 4
_RELEASE_SECONDS = 0.02


def kick(seconds: float, beater: float) -> Wave:
    body = dsp.struck(dsp.sine(dsp.drop(230, hz("G1"), seconds, 0.018)), seconds / 3)
    click = dsp.struck(dsp.band_noise(2000, 6000, 0.03), 0.005)
    return dsp.drive(dsp.mix(body, beater * click), 1.8)


def snare(take: int, tau: float) -> Wave:
    """Tuned to G, the third of the key."""
    skin = dsp.struck(dsp.sine(dsp.drop(290, hz("G3"), 0.2, 0.008)), tau * 0.7)
    rim = dsp.struck(dsp.sine(dsp.drop(420, hz("E4"), 0.15, 0.008)), tau * 0.45)
    wires = dsp.equalised(dsp.bandpass(dsp.noise(0.3, take), 700, 9000), (2000, 5, 0.8))
    return dsp.drive(dsp.mix(0.8 * skin, 0.35 * rim, 1.3 * dsp.struck(wires, tau)), 1.9)


def tom(note: str) -> Wave:
    skin = dsp.struck(dsp.sine(dsp.drop(1.7 * hz(note), hz(note), 0.35, 0.025)), 0.1)
    return dsp.drive(dsp.mix(skin, 0.7 * dsp.struck(dsp.band_noise(600, 5000, 0.08), 0.015)), 1.5)


def cymbal(lowest: float, tau: float, take: int, hiss: float = 0.6) -> Wave:
    """A crowd of unrelated partials under a wash of noise."""
    seconds = 5 * tau
    chance = np.random.default_rng([round(lowest), take])
    spectrum = np.zeros(round(seconds * RATE) // 2 + 1, complex)
    partials = np.random.default_rng(round(lowest)).uniform(lowest / 2, 14_000, 160)
    spectrum[(partials * seconds).astype(int)] = np.exp(2j * np.pi * chance.random(len(partials)))
    metal = dsp.normalised(np.fft.irfft(spectrum))
    wash = dsp.bandpass(dsp.mix(metal, hiss * dsp.noise(seconds, take)), lowest, 13_000)
    stick = dsp.struck(dsp.band_noise(4000, 12_000, 0.02), 0.004)
    return dsp.normalised(dsp.mix(dsp.struck(wash, tau), 0.5 * stick))


def crash(take: int) -> Wave:
    return np.stack([cymbal(2200, 0.45, take), cymbal(2500, 0.45, take + 1)])


@cache
def tick(sign: str) -> Wave:
    """A clock's wooden tick for "H", and otherwise its tock."""
    wood = dsp.struck(dsp.sine(dsp.steady(hz("E6" if sign == "H" else "B5"), 0.06)), 0.012)
    return dsp.mix(wood, 0.5 * dsp.struck(dsp.band_noise(2000, 7000, 0.02), 0.003))


def _drag(take: int) -> Wave:
    return dsp.mix(snare(take, 0.02), dsp.after(STEP_FRAMES / RATE / 2, snare(take + 1, 0.02)))


_KIT: dict[str, Callable[[int], Wave]] = {
    "K": lambda take: dsp.panned(kick(0.2, 0.7)),
    "k": lambda take: dsp.panned(kick(0.085, 1.2 + 0.2 * take)),
    "S": lambda take: dsp.panned(snare(take, 0.065)),
    "s": lambda take: 0.36 * dsp.panned(snare(take, 0.03), 0.1),
    "z": lambda take: 0.33 * dsp.panned(_drag(take), 0.1),
    "1": lambda take: 0.7 * dsp.panned(tom("E3"), -0.45),
    "2": lambda take: 0.7 * dsp.panned(tom("B2")),
    "3": lambda take: 0.7 * dsp.panned(tom("E2"), 0.45),
    "H": lambda take: 0.8 * dsp.panned(cymbal(6500, 0.028, take), -0.3),
    "h": lambda take: 0.45 * dsp.panned(cymbal(7500, 0.018, take), -0.3),
    "O": lambda take: 0.7 * dsp.panned(cymbal(5500, 0.09, take), -0.3),
    "R": lambda take: 0.55 * dsp.panned(cymbal(4200, 0.16, take, hiss=0.2), 0.35),
    "N": lambda take: dsp.panned(cymbal(1800, 0.2, take), 0.5),
    "C": crash,
}


@cache
def drum_stroke(sign: str, take: int) -> Wave:
    return _KIT[sign](take)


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
def lead_guitar(pitch: int, seconds: float, take: int) -> Wave:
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


@cache
def synth_lead(pitch: int, seconds: float, take: int) -> Wave:
    """Three detuned saws and one an octave below, through a filter that closes after the attack."""
    seconds += _RELEASE_SECONDS
    time = dsp.clock(seconds)
    path = hz(pitch) * (1 + 0.008 * np.clip(time / 0.4 - 0.5, 0, 1) * np.sin(2 * np.pi * 5 * time))
    chance = np.random.default_rng([pitch, take])
    voices = ((1, 1.0), (0.994, 0.45), (1.006, 0.45), (0.5, 0.4))
    saws = dsp.mix(*(level * dsp.saw(path * k, chance.random()) for k, level in voices))
    note = dsp.lowpass(saws, 2400) + 0.8 * np.exp(-time / 0.12) * dsp.lowpass(saws, 7000)
    return dsp.fade(dsp.drive(note, 0.7), 0.003, 1.5 * _RELEASE_SECONDS)


@lru_cache(24)
def clean_guitar(pitch: int, seconds: float, take: int) -> Wave:
    """An undistorted note with a slow chorus, in stereo."""
    plucked = string(hz(pitch), seconds, 3.5, 0.12, take)
    note = dsp.lowpass(dsp.highpass(dsp.equalised(plucked, (2200, 4, 0.7)), 110), 5000)
    frame = np.arange(len(note))
    wobble = frames(0.0008) * np.sin(2 * np.pi * 0.6 * dsp.clock(seconds) + take)
    sides = [np.interp(frame - frames(0.012) + side * wobble, frame, note, 0) for side in (-1, 1)]
    return dsp.fade(note + 0.3 * np.stack(sides), 0.002, min(0.25, seconds / 3))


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
