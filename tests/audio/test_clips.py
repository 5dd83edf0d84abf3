from itertools import combinations

import numpy as np
import pytest
from support.listening import rms, spectrum

from riftrune.audio.catalog import ELEMENTS, SOUNDS
from riftrune.audio.music import LAYERS
from riftrune.audio.pcm import frames
from riftrune.audio.synth.arrangement import CHORDS, LOOP_FRAMES


def octave_levels(clip):
    hz, power = spectrum(np.pad(clip, ((0, 0), (clip.shape[1], 0))))
    bands = np.histogram(hz, 125 * 2.0 ** np.arange(8), weights=power)[0]
    return 10 * np.log10(bands / bands.sum() + 1e-4)


def test_the_catalogue_and_the_synthesiser_list_the_same_sounds(clips):
    assert set(clips) == {*SOUNDS, *LAYERS, "stinger"}


def test_the_menu_is_rendered_first(clips):
    assert {"base", "menu", "menu_move", "menu_confirm"} <= set(list(clips)[:8])


def test_all_sound_fits_in_70_megabytes(clips):
    assert sum(clip.nbytes for clip in clips.values()) < 70e6


def test_layers_are_equally_long(clips):
    assert {clips[layer].shape for layer in LAYERS} == {(2, LOOP_FRAMES)}


@pytest.mark.parametrize("layer", LAYERS)
def test_the_loop_point_is_as_smooth_as_the_sound_around_it(clips, layer):
    around = np.roll(clips[layer], 200, axis=1)[:, :400].astype(float)
    bends = np.abs(np.diff(around, 2))
    assert bends[:, 198:200].max() <= 1.5 * np.delete(bends, [198, 199], axis=1).max()


@pytest.mark.parametrize("layer", LAYERS)
def test_the_second_half_of_a_layer_is_new_music(clips, layer):
    first, second = np.split(clips[layer][0], 2)
    assert np.corrcoef(first, second)[0, 1] < 0.7


@pytest.mark.parametrize("layer", ["base", "menu", "combat", "finale"])
def test_a_layer_mostly_sounds_the_chord_of_its_bar(clips, layer):
    """Noise, or a layer that is out of tune or out of step, would score about a quarter."""
    shares = []
    for chord, bar in zip(CHORDS, np.split(clips[layer], len(CHORDS), axis=1), strict=True):
        hz, power = spectrum(bar, 1 << 17)
        tuned = (hz > 35) & (hz < 2000)
        classes = np.rint(69 + 12 * np.log2(hz[tuned] / 440)).astype(int) % 12
        chroma = np.bincount(classes, power[tuned])
        shares.append(chroma[chord.tones_from(0)[:3]].sum() / chroma.sum())
    assert np.mean(shares) > 0.55


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_survives_mono(clips, layer):
    assert rms(clips[layer].mean(axis=0)) > 0.8 * rms(clips[layer])


def test_effects_start_and_end_at_zero_and_are_heard_at_once(clips):
    for name in [*SOUNDS, "stinger"]:
        clip = clips[name]
        assert not clip[:, [0, -1]].any(), name
        assert np.abs(clip[:, : frames(0.05)]).max() > np.abs(clip).max() / 100, name


@pytest.mark.parametrize("kind", ["cast", "great", "impact"])
def test_the_elements_differ_in_timbre(clips, kind):
    levels = {element: octave_levels(clips[f"{kind}_{element}"]) for element in ELEMENTS}
    for one, other in combinations(ELEMENTS, 2):
        assert np.abs(levels[one] - levels[other]).max() > 5, (one, other)
