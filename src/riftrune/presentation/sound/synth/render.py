"""Renders the bank's clips, in the order in which a player will need them, and further pieces."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from riftrune.engine.audio.music import stinger_of
from riftrune.engine.audio.pcm import FULL_SCALE, Clip
from riftrune.engine.audio.pieces import pack
from riftrune.presentation.sound.catalog import shared_sounds
from riftrune.presentation.sound.moods import ARENA_THEMES
from riftrune.presentation.sound.synth import arrangement, themes
from riftrune.presentation.sound.synth.dsp import Wave
from riftrune.presentation.sound.synth.effects import render_effect
from riftrune.presentation.sound.synth.theme import Theme


def _clip(wave: Wave) -> Clip:
    if (peak := np.abs(wave).max()) > 1:
        raise ValueError(f"a clip peaks at {peak:.2f} of full scale")
    return np.rint(wave * FULL_SCALE).astype(np.int16)


def _music(*layers: Callable[[], Wave]) -> Iterator[tuple[str, Clip]]:
    return ((layer.__name__, _clip(layer())) for layer in layers)


def render_effects(recipes: Mapping[str, str]) -> Iterator[tuple[str, Clip]]:
    for key, recipe in recipes.items():
        if (wave := render_effect(recipe)) is not None:
            yield key, _clip(wave)


def render_clips() -> Iterator[tuple[str, Clip]]:
    shared = shared_sounds()
    first = (sound.clip for name, sound in shared.sounds.items() if name.startswith("menu_"))
    menu = {key: shared.recipes[key] for key in first}
    yield from render_effects(menu)
    yield from _music(arrangement.base, arrangement.menu)
    # Imported late, so that the menu does not wait for the content loader.
    from riftrune.content.loader import built_in_catalog
    from riftrune.presentation.sound.library import sounds_of

    recipes = shared.recipes | sounds_of(built_in_catalog()).sound_set.recipes
    yield from render_effects({key: text for key, text in recipes.items() if key not in menu})
    yield from _music(arrangement.combat, arrangement.stinger, arrangement.intensity)
    yield from _music(arrangement.finale, arrangement.march, arrangement.maze)
    yield from _music(arrangement.hearth, arrangement.delve, arrangement.siege)
    for name in filter(None, ARENA_THEMES):
        yield stinger_of(name), _clip(arrangement.stinger(themes.OTHERS[name]))
    yield from _music(arrangement.throne)


def render_layers(theme: Theme) -> Iterator[tuple[str, Clip]]:
    return ((layer.__name__, _clip(layer(theme))) for layer in arrangement.layers_of(theme))


def render_piece(name: str) -> bytes:
    """One of the further themes, compressed."""
    theme = themes.OTHERS[name]
    return pack(arrangement.studio_of(theme).bar_frames, render_layers(theme))
