"""The notation of sounds: what it renders, what it refuses, and what it may cost."""

import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.listening import listen, strongest_hz, tone

from riftrune.content.mods import catalog_with
from riftrune.engine.audio.commands import Sound, SoundSet
from riftrune.engine.audio.mixer import MODDED_LUFS, Mixer
from riftrune.engine.audio.pcm import RATE, frames
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.presentation.sound import json_schema, parts
from riftrune.presentation.sound.catalog import SOUND_BANK, shared_sounds
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.sound.moments import MOMENTS
from riftrune.presentation.sound.recipes import KEYS, RecipeReader
from riftrune.presentation.sound.synth import dsp
from riftrune.presentation.sound.synth.effects import EFFECT_LUFS, HIGHEST_PEAK, render_effect
from riftrune.sim.definitions.catalog import Mod

MANUAL = (Path(__file__).parents[3] / "docs/modders/sounds.md").read_text("utf-8")
BEEP = '{ part = "tone", hz = 440, seconds = 0.2 }'


def read(text):
    place = Place("mod.toml").at("sound")
    tables = parse_toml(f"[sound.a]\n{text}", "mod.toml")["sound"]
    named = {name: (typed, place.at(name)) for name, typed in tables.items()}
    return RecipeReader(named).read(*named["a"], Sound())


def lufs(wave):
    return 10 * np.log10(dsp.weighted_power(wave).mean())


def test_a_note_is_rendered_in_tune_after_its_delay_and_at_the_common_loudness():
    layer = '{ part = "tone", hz = "A5", seconds = 0.3, delay = 0.1, gain = 9 }'
    wave = render_effect(read(f'room = "none"\nlayers = [{layer}]').text)
    assert not wave[:, : frames(0.1)].any()
    assert strongest_hz(wave) == pytest.approx(880, abs=1)
    assert lufs(wave[:, frames(0.15) : frames(0.3)]) == pytest.approx(EFFECT_LUFS, abs=0.2)


@pytest.mark.parametrize(
    "typed",
    [
        'LAYERS = [{ Seconds = 0.20, HZ = [440.0, "440"], Part = "Tone" }]',
        "layers = { part = “tone”, hz = “a4”, seconds = 0.2 }",
        'level = 9\npitch = -3\nroom = "near"\n[[sound.a.layers]]\npart = "tone"\nhz = 440\n'
        "seconds = 0.2",
        f'inherits = "B"\n[sound.b]\nlayers = [{BEEP}]',
    ],
)
def test_one_recipe_has_one_clip_however_it_is_typed_or_mixed(typed):
    assert read(typed).sound.clip == read(f"layers = [{BEEP}]").sound.clip


def test_notes_may_be_listed_or_flat():
    spellings = '"A#4 C5"', '"bb4, c5"', '["B♭4", "C5"]'
    texts = {
        read(f'layers = [{{ part = "chime", notes = {s}, seconds = 1 }}]').text for s in spellings
    }
    assert len(texts) == 1


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        ('{ part = "thumb" }', r"layers\[0\].part: unknown part 'thumb'; did you mean 'thump'"),
        ('{ part = "tone", hz = 440 }', r"layers\[0\]: the key 'seconds' is missing"),
        (BEEP.replace("hz", "hzz"), "unknown key 'hzz'; did you mean 'hz'"),
        (BEEP.replace("440", "nan"), "hz: expected a number from 20 to 15000"),
        (BEEP.replace("440", "0"), "hz: expected a number from 20 to 15000, found 0"),
        (BEEP.replace("440", "[1e400, 1]"), r"hz\[0\]: expected a number"),
        (BEEP.replace("440", '"H4"'), "expected a note from C1 to B7"),
        (BEEP.replace("440", "[1, 2, 3]"), "expected a list of 2 values"),
        (BEEP.replace("tone", "burst"), "expected a low and a high frequency"),
        (BEEP.replace("0.2", "3, delay = 2"), "may last 5.0 s, and the limit is 4 s"),
        (BEEP.replace("0.2", "1, repeat = 16, every = 2"), "may last 31.0 s"),
        (BEEP.replace("440", "440." + "0" * 200), "over 100 characters"),
        (", ".join([BEEP] * 33), "past the limit of 32 layers"),
        ('{ part = "guitar", notes = "E2 E3 E4 E5 B2 B3 B4 B5", seconds = 3 }', "costs .* limit"),
        ('{ sound = "a" }, { sound = "a" }', "includes itself"),
        ('{ sound = "b" }', "unknown sound 'b'"),
        ("{ layers = [] }", "has no layers"),
        ("{ gain = 1 }", "expected one of the keys"),
        ("7", "expected a table, found 7"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_layer_is_named_with_its_place_and_cause(layers, message):
    with pytest.raises(PlacedError, match=f"^mod.toml: sound.a.*{message}"):
        read(f"layers = [{layers}]")


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("level = 11", "level: expected a number from -20 to 10"),
        ("gap = 0", "gap: expected a number from 0.03"),
        ('room = "grant"', "did you mean 'grand'"),
        ('inherits = "a"', "goes in a circle"),
    ],
)
def test_a_bad_key_is_named(key, message):
    with pytest.raises(PlacedError, match=message):
        read(f"{key}\nlayers = [{BEEP}]")


def extreme(key, chance):
    if isinstance(key, parts.Choice):
        return chance.choice(key.names)
    if isinstance(key, parts.Notes):
        return chance.choices(["C1", "B7"], k=chance.randint(1, 2))
    if not isinstance(key, parts.Key):
        return [extreme(each, chance) for each in key]
    values = chance.choices([key.low, key.high], k=2)
    return values if key.is_pair else values[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("part", parts.PARTS)
def test_extreme_values_give_a_finite_bounded_wave_within_the_stated_length(part):
    chance, rendered = random.Random(part), 0
    while rendered < 4:
        keys = {name: key for name, key in parts.FILTERS.items() if chance.random() < 0.2}
        layer = {
            name: extreme(key, chance) for name, key in (parts.PARTS[part].keys | keys).items()
        }
        typed = {"layers": [layer | {"part": part}], "room": chance.choice(["none", "near"])}
        try:
            recipe = RecipeReader({}).read(typed, Place(""), Sound())
        except PlacedError:
            continue
        if recipe.cost < 100 and (wave := render_effect(recipe.text)) is not None:
            rendered += 1
            assert np.abs(wave).max() <= HIGHEST_PEAK * 1.0001
            assert wave.shape[1] / RATE < recipe.seconds + 0.03
            assert not wave[:, [0, -1]].any()


@pytest.mark.parametrize("hz", [100, 1000, 3500, 10_000])
def test_a_mod_cannot_keep_the_effects_loud(hz):
    loudest = Sound("drone", level_db=10, wobble_semitones=0)
    mixer = Mixer(SOUND_BANK, {"drone": tone(hz, 3, level=0.1)})
    mixer.load(SoundSet({f"drone{n}": loudest for n in range(24)}, {}, is_modded=True))
    for name in mixer.loaded.sounds:
        mixer.play(name, gain=2)
    assert lufs(listen(mixer, 1.5)[:, RATE // 2 :]) < MODDED_LUFS + 1


def test_the_menu_plays_without_the_loader_or_the_synthesiser():
    code = (
        "import sys; from riftrune.presentation.sound.catalog import shared_sounds;"
        "shared_sounds().sounds['menu_move']; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "riftrune.content.loader"} & set(loaded)


def test_a_shared_sound_is_the_same_with_and_without_the_loader():
    loaded = sounds_of(catalog_with(())).sound_set.sounds
    assert all(loaded[name].clip == sound.clip for name, sound in shared_sounds().sounds.items())


def test_the_manual_and_the_schema_have_every_key_and_the_examples_load():
    keys = {key for part in parts.PARTS.values() for key in part.keys}
    moments = {moment for each in MOMENTS.values() for moment in each}
    schema = str([json_schema.DEFINITIONS, *map(json_schema.of_section, MOMENTS)])
    for word in {*KEYS, *parts.PARTS, *parts.FILTERS, *parts.ROOMS, *parts.DRUMS} | keys | moments:
        assert f"`{word}`" in MANUAL and f"'{word}'" in schema, word
    examples = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
    assert not list(sounds_of(catalog_with((Mod("m", (("m.toml", examples),)),))).faults())
