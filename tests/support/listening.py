"""Ways to measure sound."""

import numpy as np

from riftrune.audio.pcm import RATE, frames

BLOCK = 512


def listen(mixer, seconds):
    return np.concatenate(
        [mixer.render(BLOCK) for _ in range(-(-frames(seconds) // BLOCK))], axis=1
    )


def tone(hz=440, seconds=1.0, level=0.1):
    wave = level * np.sin(2 * np.pi * hz * np.arange(frames(seconds)) / RATE)
    return np.rint(np.stack([wave, wave]) * 32767).astype(np.int16)


def rms(wave):
    return float(np.sqrt(np.mean(np.square(wave, dtype=float))))


def spectrum(wave, size=1 << 18):
    mono = np.atleast_2d(wave).mean(axis=0)
    power = np.abs(np.fft.rfft(mono * np.hanning(len(mono)), size)) ** 2
    return np.fft.rfftfreq(size, 1 / RATE), power


def strongest_hz(wave, low=20, high=20_000):
    hz, power = spectrum(wave, 1 << 20)
    return hz[np.argmax(power * ((hz >= low) & (hz <= high)))]


def cents(hz, reference):
    return 1200 * np.log2(hz / reference)


def largest_step(wave):
    return np.abs(np.diff(wave.astype(float))).max()
