"""The drum kit, by the characters of the score."""

from collections.abc import Callable
from functools import cache

import numpy as np

from riftrune.engine.audio.pcm import RATE
from riftrune.presentation.sound.synth import dsp
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.notation import STEP_FRAMES, hz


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
def stroke(sign: str, take: int) -> Wave:
    return _KIT[sign](take)
