"""Renders every clip, in the order in which a player will need them."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from riftrune.engine.audio.pcm import FULL_SCALE, Clip, amplitude, frames
from riftrune.presentation.sound.synth import (
    arrangement,
    coop_sounds,
    creature_sounds,
    dsp,
    fight_sounds,
    signal_sounds,
)
from riftrune.presentation.sound.synth.dsp import Wave

# Every effect is stored equally loud, over its loudest tenth of a second. The catalogue
# then sets its level in the mix.
EFFECT_LUFS = -20.0
_WINDOW = frames(0.1)
_INAUDIBLE = amplitude(-54)


def _clip(wave: Wave) -> Clip:
    if (peak := np.abs(wave).max()) > 1:
        raise ValueError(f"a clip peaks at {peak:.2f} of full scale")
    return np.rint(wave * FULL_SCALE).astype(np.int16)


def _effect(wave: Wave) -> Clip:
    wave = dsp.highpass(wave, 28)
    energy = np.cumsum(np.pad(dsp.weighted_power(wave), _WINDOW), dtype=np.float64)
    loudest = (energy[_WINDOW:] - energy[:-_WINDOW]).max() / _WINDOW
    level = np.abs(wave).max(axis=0)
    end = np.flatnonzero(level > level.max() * _INAUDIBLE)[-1]
    return _clip(dsp.fade(wave[:, :end], 0.0003, 0.03) * amplitude(EFFECT_LUFS) / loudest**0.5)


def _effects(recipes: Mapping[str, Callable[[], Wave]]) -> Iterator[tuple[str, Clip]]:
    return ((name, _effect(recipe())) for name, recipe in recipes.items())


def _music(*layers: Callable[[], Wave]) -> Iterator[tuple[str, Clip]]:
    return ((layer.__name__, _clip(layer())) for layer in layers)


def render_clips() -> Iterator[tuple[str, Clip]]:
    yield from _effects(signal_sounds.MENU_RECIPES)
    yield from _music(arrangement.base, arrangement.menu)
    yield from _effects(
        signal_sounds.MATCH_RECIPES | fight_sounds.RECIPES | fight_sounds.SPELL_RECIPES
    )
    yield from _music(
        arrangement.combat, arrangement.stinger, arrangement.intensity, arrangement.finale
    )
    yield from _effects(
        signal_sounds.RUN_RECIPES | coop_sounds.SKILL_RECIPES | creature_sounds.RECIPES
    )
    yield from _music(arrangement.march, arrangement.maze)
    yield from _music(arrangement.hearth)
    yield from _effects(coop_sounds.TAVERN_RECIPES)
    yield from _music(arrangement.delve, arrangement.siege)
