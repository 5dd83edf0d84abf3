import numpy as np
import pytest
from support.listening import (
    BLOCK,
    EFFECT_CLIPS,
    SOUNDS,
    cents,
    largest_step,
    listen,
    mixer_with,
    rms,
    strongest_hz,
    tone,
)

from riftrune.engine.audio.mixer import (
    CEILING,
    LOOKAHEAD_FRAMES,
    MAX_VOICES,
    MAX_VOICES_OF_ONE_SOUND,
    Limiter,
)
from riftrune.engine.audio.music import Music, Piece
from riftrune.engine.audio.pcm import RATE, frames
from riftrune.presentation.sound.moods import LAYERS, Mood

STEADY = np.full((2, 1000), 3000, np.int16)


def mixer_of_tones(level=0.1):
    return mixer_with(dict.fromkeys([*EFFECT_CLIPS, *LAYERS, "stinger"], tone(level=level)))


def sound_of(*args, **options):
    mixer = mixer_of_tones()
    mixer.play(*args, **options)
    return listen(mixer, 0.3)


@pytest.mark.parametrize("seed", range(5))
def test_the_limiter_holds_any_input_under_the_ceiling(seed):
    chance, limiter = np.random.default_rng(seed), Limiter()
    for _ in range(200):
        size = 2, LOOKAHEAD_FRAMES * chance.integers(1, 9)
        block = chance.standard_cauchy(size) * 10 ** chance.uniform(-4, 2)
        assert np.abs(limiter.process(block.astype(np.float32))).max() <= CEILING * 1.0001


def test_the_limiter_only_delays_a_quiet_sound():
    quiet = (tone()[:, :1024] / 32767).astype(np.float32)
    assert (Limiter().process(quiet)[:, LOOKAHEAD_FRAMES:] == quiet[:, :-LOOKAHEAD_FRAMES]).all()


def test_the_limiter_turns_a_loud_sound_down_without_flattening_it():
    loud = (tone()[:, :25_600] / 300).astype(np.float32)
    assert rms(Limiter().process(loud)[:, 2560:]) == pytest.approx(CEILING / 2**0.5, rel=0.02)


def test_every_sound_at_once_neither_clips_nor_passes_the_voice_cap():
    mixer = mixer_of_tones(level=1.0)
    mixer.set_mood(Mood(1, 1, 1, 1, 1, stinger=True))
    for _ in range(20):
        for name in SOUNDS:
            mixer.play(name, gain=2)
        assert len(mixer.playing) == MAX_VOICES
        assert 0.5 < np.abs(listen(mixer, 0.05)).max() < 0.9


def test_a_full_mixer_gives_up_a_quiet_sound_for_a_death():
    mixer = mixer_of_tones()
    for name in [name for name in SOUNDS if name != "death"] + ["death"]:
        mixer.play(name)
    assert "death" in mixer.playing
    assert "menu_move" not in mixer.playing


def test_a_repeat_is_dropped_until_its_gap_has_passed():
    mixer = mixer_of_tones()
    for _ in range(50):
        mixer.play("tile_crack")
    assert len(mixer.playing) == 1
    for _ in range(7):
        listen(mixer, 0.1)
        mixer.play("tile_crack")
    assert len(mixer.playing) == MAX_VOICES_OF_ONE_SOUND


def test_in_a_crowded_mix_repeats_are_further_apart_but_tunes_and_warnings_are_not():
    def repeats(name, is_crowded):
        mixer = mixer_of_tones()
        for _ in range(1000 * is_crowded):
            mixer.play("dodge")
        for _ in range(2):
            listen(mixer, 0.25)
            mixer.play(name)
        return mixer.playing.count(name)

    assert (repeats("tile_crack", False), repeats("tile_crack", True)) == (2, 1)
    assert repeats("combo_step", True) == repeats("over_edge", True) == 2


def test_a_stolen_voice_fades_out():
    mixer = mixer_of_tones()
    heard = []
    for _ in range(8):
        mixer.play("menu_confirm")
        heard.append(listen(mixer, 0.05))
    assert largest_step(np.concatenate(heard, axis=1)) < 5 * largest_step(heard[0])


def test_repeats_vary_in_pitch_but_tunes_stay_in_key():
    def spread(name):
        mixer, heard = mixer_of_tones(), []
        for _ in range(6):
            mixer.play(name)
            heard.append(cents(strongest_hz(listen(mixer, 1.2)), 440))
        return np.ptp(heard)

    assert spread("hit_light") > 100
    assert spread("menu_move") < 13


def test_semitones_shift_the_pitch():
    assert cents(strongest_hz(sound_of("combo_step", semitones=7)), 440) == pytest.approx(
        700, abs=7
    )


def test_a_sound_pans_at_equal_power():
    left, middle = sound_of("dodge", pan=-1), sound_of("dodge")
    assert rms(left[0]) > 4 * rms(left[1])
    assert rms(left) == pytest.approx(rms(middle), rel=0.01)


def test_a_far_sound_is_quieter():
    assert rms(sound_of("dodge", distance=2)) < rms(sound_of("dodge")) / 2


def test_mono_keeps_a_sound_from_the_side_in_both_ears():
    mixer = mixer_of_tones()
    mixer.set_volumes(1, 1, 1, mono=True)
    mixer.play("dodge", pan=1)
    left, right = listen(mixer, 0.3)[:, frames(0.05) :]
    assert (left == right).all()
    assert rms(left) > 0.03


@pytest.mark.parametrize(
    ("volumes", "effect", "music"),
    [((1, 1, 0), True, False), ((1, 0, 1), False, True), ((0, 1, 1), False, False)],
)
def test_each_volume_silences_its_own_part(volumes, effect, music):
    def is_heard(start):
        mixer = mixer_of_tones()
        mixer.set_volumes(*volumes)
        start(mixer)
        return listen(mixer, 0.2)[:, frames(0.05) :].any()

    assert is_heard(lambda mixer: mixer.play("dodge")) == effect
    assert is_heard(lambda mixer: mixer.set_mood(Mood(base=1, stinger=True))) == music


def test_numbers_out_of_range_do_no_harm():
    mixer, nan = mixer_of_tones(), float("nan")
    mixer.play("dodge", nan, nan, semitones=1e9, gain=float("inf"))
    mixer.set_volumes(5, 5, nan)
    mixer.cue_music(nan)
    assert 0 < np.abs(listen(mixer, 0.1)).max() < 1


def test_an_unknown_sound_is_refused_with_a_suggestion():
    with pytest.raises(ValueError, match="did you mean 'dodge'"):
        mixer_of_tones().play("doge")


def test_what_is_not_rendered_yet_is_silent_and_fades_in_later():
    clips = {}
    mixer = mixer_with(clips)
    mixer.set_mood(Mood(base=1, stinger=True))
    mixer.play("dodge")
    assert not listen(mixer, 0.6).any()
    clips["base"] = STEADY
    assert 0 < largest_step(listen(mixer, 0.6)) < 1e-4


def test_a_layer_fades_in_over_half_a_second():
    mixer = mixer_with({"combat": STEADY})
    mixer.set_mood(Mood(combat=1))
    level = listen(mixer, 0.7)[0, LOOKAHEAD_FRAMES:]
    assert level[frames(0.25)] == pytest.approx(level[-1] / 2, rel=0.01)
    assert level[frames(0.49)] < level[frames(0.501)] == level[-1]


@pytest.mark.slow
def test_layers_are_locked_to_the_sample_after_an_hour():
    pattern = np.random.default_rng(1).integers(-9000, 9000, (2, 100_003), np.int16)
    music = Music(Mood, Piece(RATE, 2, {"base": pattern, "finale": -pattern}), {}.get)
    music.mood = Mood(base=1)
    for _ in range(3599):
        music.render(RATE)
    assert music.render(RATE)[0, -1] == pytest.approx(
        pattern[0, (3600 * RATE - 1) % 100_003] / 32767
    )
    music.mood = Mood(base=1, finale=1)
    music.render(RATE)
    assert not music.render(RATE).any()


def test_a_cue_brings_the_first_bar_on_time_without_a_click():
    marked = tone(101.5, seconds=10)
    marked[:, 0] = 20_000
    mixer = mixer_with({"base": marked})
    mixer.set_mood(Mood(base=1))
    before = listen(mixer, 0.7)[:, BLOCK:]
    mixer.cue_music(1.0)
    after = listen(mixer, 1.2)
    assert after[0].argmax() == RATE + LOOKAHEAD_FRAMES
    assert largest_step(np.hstack([before, after[:, :RATE]])) < 1.2 * largest_step(before)


def test_a_received_hit_ducks_the_music_briefly():
    mixer = mixer_with({"base": STEADY, SOUNDS["hit_received"].clip: 0 * STEADY})
    mixer.set_mood(Mood(base=1))
    full = listen(mixer, 0.6)[0, -1]
    mixer.play("hit_received")
    level = listen(mixer, 0.2)[0]
    assert level[frames(0.06)] < full / 4
    assert level[-1] == full


@pytest.mark.parametrize(("hz", "least", "most"), [(100, 0.5, 0.7), (3000, 0, 0.01)])
def test_muffling_takes_away_the_treble(hz, least, most):
    def level(muffled):
        mixer = mixer_with({"base": tone(hz)})
        mixer.set_mood(Mood(base=1, muffled=muffled))
        return rms(listen(mixer, 1)[:, frames(0.6) :])

    assert least <= level(True) / level(False) <= most


def test_the_stinger_sounds_once_however_often_its_mood_is_set():
    mixer = mixer_of_tones()
    mixer.set_mood(Mood(stinger=True))
    assert rms(listen(mixer, 1.1)) > 0.03
    mixer.set_mood(Mood(stinger=True, muffled=True))
    assert np.abs(listen(mixer, 0.2)).max() < 0.01
