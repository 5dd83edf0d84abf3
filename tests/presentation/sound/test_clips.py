from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from support.listening import (
    EFFECT_CLIPS,
    SOUNDS,
    chord_share,
    click_ratio,
    listen,
    mixer_with,
    rms,
    spectrum,
)

from riftrune.engine.audio.music import stinger_of
from riftrune.engine.audio.pcm import FULL_SCALE, RATE, frames
from riftrune.presentation.sound.moods import ARENA_THEMES, BAR_FRAMES, BARS, LAYERS, PIECES, Mood
from riftrune.presentation.sound.synth import arrangement
from riftrune.presentation.sound.synth.arrangement import CHORDS
from riftrune.presentation.sound.synth.studio import LOOP_FRAMES
from riftrune.sim.definitions.moves import Element

ELEMENTS = get_args(Element)
LOOPS = LAYERS + PIECES
STINGERS = [stinger_of(theme) for theme in ARENA_THEMES]
CHORDS_BY_LAYER = (
    dict.fromkeys(["base", "menu", "combat", "finale", "march", "maze"], CHORDS)
    | arrangement.TAVERN_CHORDS
    | {"throne": arrangement.THRONE_CHORDS}
)


def octave_levels(clip):
    hz, power = spectrum(np.pad(clip, ((0, 0), (clip.shape[1], 0))))
    bands = np.histogram(hz, 125 * 2.0 ** np.arange(8), weights=power)[0]
    return 10 * np.log10(bands / bands.sum() + 1e-4)


def test_the_catalogue_and_the_synthesiser_list_the_same_sounds(clips):
    assert set(clips) == {*EFFECT_CLIPS, *LOOPS, *STINGERS}


def test_the_menu_is_rendered_first(clips):
    assert {"base", "menu", SOUNDS["menu_move"].clip, SOUNDS["menu_confirm"].clip} <= set(
        list(clips)[:8]
    )


def test_the_bank_fits_in_220_megabytes(clips):
    assert sum(clip.nbytes for clip in clips.values()) < 220e6


def test_layers_are_equally_long(clips):
    assert {clips[layer].shape for layer in LOOPS} == {(2, BARS * BAR_FRAMES)}


@pytest.mark.parametrize("layer", LOOPS)
def test_the_loop_point_is_as_smooth_as_the_sound_around_it(clips, layer):
    around = np.roll(clips[layer], 500, axis=1)[:, :1000].astype(float)
    assert click_ratio(around, 500) < 1.5
    around[:, 500:] += FULL_SCALE / 30
    assert click_ratio(around, 500) > 1.5, "the measure must notice a small jump"


@pytest.mark.parametrize("layer", LOOPS)
def test_the_second_half_of_a_layer_is_new_music(clips, layer):
    first, second = np.split(clips[layer][0], 2)
    assert np.corrcoef(first, second)[0, 1] < 0.7


@pytest.mark.parametrize("layer", CHORDS_BY_LAYER)
def test_a_layer_mostly_sounds_the_chord_of_its_bar(clips, layer):
    """Noise, or a layer that is out of tune or out of step, would score about a quarter."""
    assert chord_share(clips[layer], CHORDS_BY_LAYER[layer]) > 0.55


@pytest.mark.parametrize("layer", LOOPS)
def test_a_layer_survives_mono(clips, layer):
    assert rms(clips[layer].mean(axis=0)) > 0.8 * rms(clips[layer])


def test_effects_start_and_end_at_zero_and_are_heard_at_once(clips):
    for name in [*SOUNDS, *STINGERS]:
        clip = clips[SOUNDS[name].clip if name in SOUNDS else name]
        assert not clip[:, [0, -1]].any(), name
        assert np.abs(clip[:, : frames(0.05)]).max() > np.abs(clip).max() / 100, name


@pytest.mark.parametrize("kind", ["cast", "great", "impact"])
def test_the_elements_differ_in_timbre(clips, kind):
    levels = {
        element: octave_levels(clips[SOUNDS[f"{kind}_{element}"].clip]) for element in ELEMENTS
    }
    for one, other in combinations(ELEMENTS, 2):
        assert np.abs(levels[one] - levels[other]).max() > 5, (one, other)


@pytest.mark.slow
def test_every_effect_is_heard_over_the_fullest_music_on_small_speakers(clips):
    """In some octave above 350 Hz, its loudest 100 ms have 1.5 times the music's mean power."""

    def octave_powers(sound):
        windows = sliding_window_view(sound[0], RATE // 10)[:: RATE // 50]
        edges = 35 * 2 ** np.arange(6)  # in bins of 10 Hz
        return np.add.reduceat(np.abs(np.fft.rfft(windows)) ** 2, edges, axis=1)[:, :-1]

    band = mixer_with(clips)
    band.set_volumes(1, 1, 0.7)
    band.set_mood(Mood(base=0.5, combat=1, intensity=1, finale=1))
    music = octave_powers(listen(band, LOOP_FRAMES / RATE)).mean(axis=0)
    for name in SOUNDS:
        mixer = mixer_with(clips)
        mixer.play(name)
        assert (octave_powers(mixer.render(frames(0.7) // 64 * 64)) / music).max() > 1.5, name
