"""Oscillators, envelopes, filters and reverb. Mono is shaped (frames,), stereo (2, frames)."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

from riftrune.engine.audio.pcm import RATE, amplitude, frames, side_gains

Wave = NDArray[np.floating[Any]]

_NOISE_RMS = 0.35
_ZEROS = {"lowpass": (1, 2, 1), "highpass": (1, -2, 1), "bandpass": (1, 0, -1)}


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds)) / RATE


def duration(wave: Wave) -> float:
    return float(wave.shape[-1] / RATE)


def glide(start: float, end: float, seconds: float) -> Wave:
    """From one frequency to another, at an even rate of pitch."""
    return np.geomspace(start, end, frames(seconds))


def drop(start: float, end: float, seconds: float, tau: float) -> Wave:
    """From one frequency to another, quickly at first, as a struck drum skin settles."""
    path: Wave = end + (start - end) * np.exp(-clock(seconds) / tau)
    return path


def steady(hz: float, seconds: float) -> Wave:
    return np.full(frames(seconds), hz)


def sine(hz: Wave) -> Wave:
    turn = np.cumsum(hz) / RATE
    # Without its whole turns the angle fits single precision, which is several times faster.
    return np.sin((2 * np.pi * (turn - np.floor(turn))).astype(np.float32))


def saw(hz: Wave, phase: float = 0.5) -> Wave:
    """A sawtooth whose jumps are rounded (PolyBLEP), so that high notes do not alias."""
    step = hz / RATE
    turn = np.cumsum(step) + phase
    turn -= np.floor(turn)
    since_jump = np.maximum(1 - turn / step, 0)
    until_jump = np.maximum(1 - (1 - turn) / step, 0)
    wave: Wave = 2 * turn - 1 + since_jump**2 - until_jump**2
    return wave


def noise(seconds: float, seed: int = 0) -> Wave:
    return np.random.default_rng(seed).normal(0, _NOISE_RMS, frames(seconds))


def band_noise(low: float, high: float, seconds: float) -> Wave:
    """Noise that is equally strong whatever its band, so that recipes can weigh it by eye."""
    return _levelled(bandpass(noise(seconds, round(low + high)), low, high))


def swept_noise(centre: Wave, resonance: float = 2.0) -> Wave:
    """Noise through a band-pass that follows `centre`: wind, whooshes and roars."""
    source = noise(duration(centre), round(centre[0]))
    state = np.zeros(2)
    for start in range(0, len(source), 64):
        angle = 2 * np.pi * centre[start] / RATE
        alpha = np.sin(angle) / (2 * resonance)
        poles = [1 + alpha, -2 * np.cos(angle), 1 - alpha]
        part = source[start : start + 64]
        part[:], state = signal.lfilter([alpha**0.5, 0, -(alpha**0.5)], poles, part, zi=state)
    return _levelled(lowpass(source, min(2.5 * centre.max(), 16_000)))


def _levelled(wave: Wave) -> Wave:
    return wave * float(_NOISE_RMS / wave.std())


def fade(wave: Wave, attack: float = 0.001, release: float = 0.01) -> Wave:
    """Start and end at zero, so that nothing clicks."""
    faded = wave.astype(np.float32)
    rise, fall = (min(frames(edge), wave.shape[-1]) for edge in (attack, release))
    faded[..., :rise] *= np.linspace(0, 1, rise)
    faded[..., wave.shape[-1] - fall :] *= np.linspace(1, 0, fall) ** 2
    return faded


def struck(wave: Wave, tau: float, attack: float = 0.0005) -> Wave:
    """Die away by 8.7 dB every `tau` seconds."""
    seconds = duration(wave)
    return fade(wave * np.exp(-clock(seconds) / tau), attack, seconds / 4)


def swell(wave: Wave, peak_at: float = 0.5) -> Wave:
    """Grow until the share `peak_at` of the length, then shrink."""
    shape = np.interp(np.linspace(0, 1, wave.shape[-1]), [0, peak_at, 1], [0, 1, 0])
    return wave * shape**2


def after(seconds: float, wave: Wave) -> Wave:
    return np.concatenate([np.zeros((*wave.shape[:-1], frames(seconds))), wave], axis=-1)


def mix(*waves: Wave) -> Wave:
    """The sum of waves of any lengths. It is stereo if any of them is."""
    channels = max(wave.shape[:-1] for wave in waves)
    total = np.zeros((*channels, max(wave.shape[-1] for wave in waves)))
    for wave in waves:
        total[..., : wave.shape[-1]] += wave
    return total


def panned(wave: Wave, pan: float = 0.0) -> Wave:
    return wave * side_gains(pan)


def drive(wave: Wave, gain: float) -> Wave:
    clipped: Wave = np.tanh(gain * wave)
    return clipped


def normalised(wave: Wave) -> Wave:
    return wave / float(np.abs(wave).max())


@cache
def _butterworth(kind: str, hz: float | tuple[float, float], order: int) -> Wave:
    sections: Wave
    if order != 2:
        sections = signal.butter(order, hz, kind, fs=RATE, output="sos")
        return sections
    # Effects need hundreds of these, and SciPy takes longer to pair their poles than to filter.
    _, poles, gain = signal.butter(order, hz, kind, fs=RATE, output="zpk")
    upper = poles[poles.imag > 0]
    sections = np.array([[*_ZEROS[kind], 1, -2 * pole.real, abs(pole) ** 2] for pole in upper])
    sections[0, :3] *= gain
    return sections


def _filtered(sections: Wave, wave: Wave) -> Wave:
    result: Wave = signal.sosfilt(sections, wave)
    return result


def lowpass(wave: Wave, hz: float, order: int = 2) -> Wave:
    return _filtered(_butterworth("lowpass", hz, order), wave)


def highpass(wave: Wave, hz: float, order: int = 2) -> Wave:
    return _filtered(_butterworth("highpass", hz, order), wave)


def bandpass(wave: Wave, low: float, high: float) -> Wave:
    return _filtered(_butterworth("bandpass", (low, high), 2), wave)


def equalised(wave: Wave, *bands: tuple[float, float, float]) -> Wave:
    """Apply bell filters, each given as (centre in Hz, gain in dB, Q)."""
    sections = []
    for hz, decibels, q in bands:
        angle, lift = 2 * np.pi * hz / RATE, amplitude(decibels / 2)
        alpha, middle = np.sin(angle) / (2 * q), -2 * np.cos(angle)
        zeros = [1 + alpha * lift, middle, 1 - alpha * lift]
        poles = [1 + alpha / lift, middle, 1 - alpha / lift]
        sections.append(np.array(zeros + poles) / poles[0])
    return _filtered(np.array(sections), wave)


@cache
def _room(seconds: float) -> Wave:
    """A stereo impulse response that falls by 60 dB in `seconds`, and its treble sooner."""
    source = np.stack([noise(seconds, 1), noise(seconds, 2)])
    fall = 10 ** (-3 * clock(seconds) / seconds)
    tail = bandpass(source, 220, 2500) * fall + 0.6 * bandpass(source, 2500, 8000) * fall**2
    tail = after(0.018, fade(tail, attack=0.01))
    # Unit gain in the middle of the spectrum, which holds about an eighth of its width.
    tail /= np.sqrt(8 * (tail**2).sum(axis=1, keepdims=True))
    return tail.astype(np.float32)


@lru_cache(2)
def _room_spectrum(seconds: float, size: int) -> NDArray[np.complex64]:
    spectrum: NDArray[np.complex64] = fft.rfft(_room(seconds), size)
    return spectrum


def reverb(wave: Wave, seconds: float, wet: float) -> Wave:
    """Place a sound in a room. The result is stereo, and longer by the room's tail."""
    centre = np.atleast_2d(wave).mean(axis=0, dtype=np.float32)
    length = len(centre) + _room(seconds).shape[1] - 1
    size = fft.next_fast_len(length, real=True)
    result: Wave = fft.irfft(fft.rfft(wet * centre, size) * _room_spectrum(seconds, size), size)
    result = result[:, :length]
    result[:, : wave.shape[-1]] += wave
    return result


def weighted_power(wave: Wave) -> Wave:
    """Power per frame as the ear weighs it: the K-weighting of ITU-R BS.1770."""
    shelf = [1.53512486, -2.69169619, 1.19839281, 1, -1.69065929, 0.73248077]
    rumble = [1, -2, 1, 1, -1.99004745, 0.99007225]
    power = np.zeros(wave.shape[-1], np.float32)
    for side in wave:
        # The offset keeps the filter out of denormal numbers during rests, where it is very slow.
        power += _filtered(np.array([shelf, rumble], np.float32), side + 1e-6) ** 2
    return power * amplitude(2 * -0.691)
