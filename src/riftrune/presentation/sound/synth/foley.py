"""Building blocks for sound effects, such as thumps, whooshes and chimes."""

from collections.abc import Sequence

import numpy as np

from riftrune.presentation.sound.synth import dsp, instruments
from riftrune.presentation.sound.synth.dsp import Wave

# Overtones of a free bar, as ratios to the lowest: steel when low, glass when high.
_BAR_MODES = (1.0, 2.756, 5.404, 8.933)


def thump(start_hz: float, end_hz: float, seconds: float) -> Wave:
    """A falling sine, driven so that small speakers get overtones to play."""
    body = dsp.sine(dsp.drop(start_hz, end_hz, seconds, seconds / 7))
    return dsp.drive(dsp.struck(body, seconds / 4), 2.2)


def burst(low_hz: float, high_hz: float, seconds: float) -> Wave:
    return dsp.struck(dsp.band_noise(low_hz, high_hz, seconds), seconds / 4.5)


def whoosh(start_hz: float, end_hz: float, seconds: float, peak_at: float) -> Wave:
    return dsp.swell(dsp.swept_noise(dsp.glide(start_hz, end_hz, seconds)), peak_at)


def blast(start_hz: float, end_hz: float, seconds: float) -> Wave:
    """An explosion: noise that darkens as it dies."""
    roar = dsp.swept_noise(dsp.drop(start_hz, end_hz, seconds, seconds / 5), resonance=0.8)
    return dsp.drive(dsp.struck(roar, seconds / 4), 2.5)


def chirp(start_hz: float, end_hz: float, seconds: float) -> Wave:
    return dsp.struck(dsp.sine(dsp.glide(start_hz, end_hz, seconds)), seconds / 2, 0.003)


def buzz(start_hz: float, end_hz: float, seconds: float, brightness_hz: float) -> Wave:
    """Two saws that beat. It has no envelope of its own."""
    path = dsp.glide(start_hz, end_hz, seconds)
    return dsp.lowpass(dsp.saw(path * 0.996) + dsp.saw(path * 1.004), brightness_hz) / 2


def clang(lowest_hz: float, seconds: float) -> Wave:
    """A struck bar. Each mode is a close pair, which makes it shimmer."""
    return dsp.mix(*(
        dsp.struck(dsp.sine(dsp.steady(lowest_hz * ratio * twin, seconds)), seconds / (4 + 2 * n))
        * 0.4 / (1 + n / 2)
        for n, ratio in enumerate(_BAR_MODES)
        for twin in (1.0, 1.007)
        if lowest_hz * ratio < 16_000
    ))  # fmt: skip


def _scattered(grains: list[Wave], seconds: float) -> Wave:
    """Spread grains over time and between the sides, thinning out and fading."""
    chance = np.random.default_rng(len(grains))
    return dsp.mix(*(
        dsp.after(at * seconds, dsp.panned(grain, chance.uniform(-0.7, 0.7))) * (1 - 0.85 * at)
        for grain, at in zip(grains, chance.random(len(grains)) ** 1.6, strict=True)
    ))  # fmt: skip


def debris(low_hz: float, high_hz: float, seconds: float, pieces: int) -> Wave:
    """Rubble when it is low, and sparks or embers when it is high."""
    sizes = np.geomspace(low_hz, high_hz, pieces)
    return _scattered([burst(hz / 1.4, hz * 1.4, 0.008 + 25 / hz) for hz in sizes], seconds)


def shards(low_hz: float, high_hz: float, seconds: float, pieces: int) -> Wave:
    return _scattered([clang(hz, 0.16) for hz in np.geomspace(low_hz, high_hz, pieces)], seconds)


def arc(hz: float, seconds: float) -> Wave:
    """Electricity: a buzz whose pitch and strength jump at random, 90 times a second."""
    jumps = np.random.default_rng(round(hz)).random((2, int(seconds * 90) + 1))
    bend, strength = jumps[:, (dsp.clock(seconds) * 90).astype(int)]
    spark = dsp.saw(hz * 2 ** (2 * bend)) + dsp.noise(seconds)
    return dsp.bandpass(dsp.drive(spark, 3) * (0.15 + strength**2), 600, 9000)


def flutter(wave: Wave, hz: float, depth: float) -> Wave:
    return wave * (1 - depth / 2 + depth / 2 * dsp.sine(dsp.steady(hz, dsp.duration(wave))))


def chime(notes: Sequence[int], seconds: float, gap: float) -> Wave:
    """Bells, one after the other."""
    return dsp.mix(
        *(dsp.after(n * gap, instruments.bell(note, seconds)) for n, note in enumerate(notes))
    )


def horns(notes: Sequence[int], seconds: float, gap: float) -> Wave:
    """A fanfare whose last note lasts `seconds`. Without a gap it is a chord."""
    lengths = [gap or seconds] * (len(notes) - 1) + [seconds]
    return dsp.mix(
        *(dsp.after(n * gap, instruments.horn(note, lengths[n])) for n, note in enumerate(notes))
    )


def guitar(notes: Sequence[int], seconds: float) -> Wave:
    return dsp.mix(*(instruments.lead_guitar(note, seconds, 0) for note in notes))


def orchestra(notes: Sequence[int], seconds: float) -> Wave:
    """The first note is the root."""
    return instruments.orchestra_hit(notes[0], tuple(notes[1:]), seconds)


def band(notes: Sequence[int], seconds: float) -> Wave:
    """The orchestra, with a power chord on its root and a kick."""
    chord = dsp.struck(instruments.power_chord(notes[0], seconds, False, 0), seconds)
    return dsp.mix(orchestra(notes, seconds), 0.45 * chord, 0.6 * instruments.drum_stroke("K", 0))


def throat(start_hz: float, end_hz: float, seconds: float, vowel_hz: float, rasp_hz: float) -> Wave:
    """A voice. A low `vowel_hz` says "oo" and a high one "ee"; `rasp_hz` makes it rattle."""
    cords = flutter(buzz(start_hz, end_hz, seconds, 5000), rasp_hz, 0.8)
    breath = 0.4 * dsp.band_noise(vowel_hz / 1.5, vowel_hz * 2.5, seconds)
    mouth = dsp.equalised(cords + breath, (vowel_hz, 14, 3), (vowel_hz * 2.4, 11, 4))
    return dsp.fade(dsp.drive(dsp.normalised(mouth), 2), min(0.03, seconds / 8), seconds * 0.7)


def repeated(wave: Wave, times: int, gap: float, decay: float) -> Wave:
    return dsp.mix(*(dsp.after(gap * n, wave * decay**n) for n in range(times)))


def bubbles(low_hz: float, high_hz: float, seconds: float, pieces: int) -> Wave:
    """A bubble's pitch rises as it nears the surface."""
    sizes = np.geomspace(low_hz, high_hz, pieces)
    rising = [chirp(hz, hz * 1.9, 0.025 + 14 / hz) for hz in sizes]
    return dsp.mix(rising[0], _scattered(rising[1:], seconds))
