"""Renders the recipe of a sound effect, once `recipes.py` has checked it."""

from collections.abc import Callable
from typing import Final

import msgspec
import numpy as np

from riftrune.engine.audio.pcm import RATE, amplitude, frames
from riftrune.presentation.sound.parts import DRUMS, PARTS, Layer
from riftrune.presentation.sound.synth import dsp, foley, instruments
from riftrune.presentation.sound.synth.dsp import Wave

# Every effect is stored equally loud, over its loudest tenth of a second. Its recipe's `level`
# then places it in the mix.
EFFECT_LUFS: Final = -20.0
# Loudness discounts clicks and deep bass, which would otherwise be raised without bound.
HIGHEST_PEAK: Final = amplitude(-4)
_WINDOW: Final = frames(0.1)
# A tail fades out between these shares of the peak. Below them it would only take up memory.
_FAINT, _INAUDIBLE = amplitude(-35), amplitude(-42)

# Each takes the values of its keys in the order of `PARTS`.
_PARTS: Final[dict[str, Callable[..., Wave]]] = {
    "thump": lambda hz, seconds: foley.thump(hz[0], hz[1], seconds),
    "burst": lambda hz, seconds: foley.burst(hz[0], hz[1], seconds),
    "whoosh": lambda hz, seconds, peak: foley.whoosh(hz[0], hz[1], seconds, peak),
    "blast": lambda hz, seconds: foley.blast(hz[0], hz[1], seconds),
    "chirp": lambda hz, seconds: foley.chirp(hz[0], hz[1], seconds),
    "tone": lambda hz, seconds: dsp.fade(dsp.sine(dsp.glide(hz[0], hz[1], seconds))),
    "noise": lambda hz, seconds: dsp.fade(dsp.band_noise(hz[0], hz[1], seconds)),
    "buzz": lambda hz, seconds, brightness: foley.buzz(hz[0], hz[1], seconds, brightness),
    "throat": lambda hz, seconds, vowel, rasp: foley.throat(hz[0], hz[1], seconds, vowel, rasp),
    "clang": foley.clang,
    "arc": foley.arc,
    "debris": lambda hz, seconds, pieces: foley.debris(hz[0], hz[1], seconds, pieces),
    "shards": lambda hz, seconds, pieces: foley.shards(hz[0], hz[1], seconds, pieces),
    "bubbles": lambda hz, seconds, pieces: foley.bubbles(hz[0], hz[1], seconds, pieces),
    "chime": foley.chime,
    "horns": foley.horns,
    "choir": lambda notes, seconds: instruments.choir(tuple(notes), seconds),
    "orchestra": foley.orchestra,
    "guitar": foley.guitar,
    "band": foley.band,
    "drum": lambda drum, take: instruments.drum_stroke(DRUMS[drum].sign, take),
}

_FILTERS: Final[dict[str, Callable[[Wave, Layer], Wave]]] = {
    "decay": lambda wave, layer: dsp.struck(wave, layer["decay"]),
    "swell": lambda wave, layer: dsp.swell(wave, layer["swell"]),
    "flutter": lambda wave, layer: foley.flutter(wave, *layer["flutter"]),
    "fade": lambda wave, layer: dsp.fade(wave, *layer["fade"]),
    "highpass": lambda wave, layer: dsp.highpass(wave, layer["highpass"]),
    "lowpass": lambda wave, layer: dsp.lowpass(wave, layer["lowpass"]),
    "drive": lambda wave, layer: dsp.drive(wave, layer["drive"]),
    "repeat": lambda wave, layer: foley.repeated(
        wave, layer["repeat"], layer["every"], layer["falloff"]
    ),
    "gain": lambda wave, layer: wave * layer["gain"],
    "delay": lambda wave, layer: dsp.after(layer["delay"], wave),
}


def render_effect(recipe: str) -> Wave | None:
    """In stereo, and at the common loudness. None if nothing of it can be heard."""
    whole = msgspec.json.decode(recipe)
    wave = _layer(whole)
    if not (np.isfinite(wave).all() and wave.any()):
        return None
    wave = dsp.normalised(wave)  # gains multiply, and the room works in single precision
    seconds, wet = whole["room"]
    wave = dsp.reverb(wave, seconds, wet) if seconds else dsp.panned(wave)
    return _levelled(dsp.highpass(wave, 28))


def _layer(layer: Layer) -> Wave:
    if part := layer.get("part"):
        wave = _PARTS[part](*(layer[key] for key in PARTS[part].keys))
    else:
        wave = dsp.mix(*map(_layer, layer["layers"]))
    for key, apply in _FILTERS.items():
        if key in layer:
            wave = apply(wave, layer)
    return wave


def _levelled(wave: Wave) -> Wave:
    energy = np.cumsum(np.pad(dsp.weighted_power(wave), _WINDOW), dtype=np.float64)
    loudest = (energy[_WINDOW:] - energy[:-_WINDOW]).max() / _WINDOW
    level = np.abs(wave).max(axis=0)
    faint, end = (np.flatnonzero(level > level.max() * share)[-1] for share in (_FAINT, _INAUDIBLE))
    gain = min(amplitude(EFFECT_LUFS) / loudest**0.5, HIGHEST_PEAK / level.max())
    return dsp.fade(wave[:, : max(end, 2)], 0.0003, max(0.03, (end - faint) / RATE)) * float(gain)
