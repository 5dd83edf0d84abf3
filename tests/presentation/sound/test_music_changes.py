"""How the mixer goes from one piece of music to the next."""

import numpy as np
import pytest

from riftrune.engine.audio.music import Music, Piece
from riftrune.engine.audio.pcm import FULL_SCALE, RATE
from riftrune.presentation.sound.moods import Mood

BAR, BARS = RATE, 2
LEFT, RIGHT = 0, 1


def piece_on(side, bar=BAR):
    loop = np.zeros((2, BARS * bar), np.int16)
    loop[side] = FULL_SCALE
    return Piece(bar, BARS, {"base": loop, "combat": loop})


def playing(pieces, **layers):
    """Half-way through a bar of the bank's own piece, which is on the left."""
    music = Music(Mood, piece_on(LEFT), pieces.get)
    music.mood = Mood(**layers)
    music.render(BAR + BAR // 2)
    return music


def first_sound(side):
    return np.flatnonzero(side)[0]


def test_a_new_playlist_starts_on_the_next_bar_and_at_full_strength():
    music = playing({"next": piece_on(RIGHT)}, base=1)
    music.mood = Mood(base=1, playlist=("next",))
    left, right = music.render(2 * BAR)
    assert first_sound(right) == BAR // 2
    assert right[BAR // 2 + RATE // 40] == 1
    assert left[: BAR // 2].min() == 1 and not left[BAR + 1 :].any()


def test_pieces_take_turns_at_the_ends_of_their_loops_each_at_its_own_tempo():
    quick = BAR * 3 // 4
    music = Music(Mood, piece_on(LEFT), {"quick": piece_on(RIGHT, quick)}.get)
    music.mood = Mood(base=1, playlist=("", "quick"), passes=2)
    left, right = music.render(8 * BAR)
    assert first_sound(right) == 2 * BARS * BAR
    assert first_sound(left[5 * BAR :]) + 5 * BAR == 2 * BARS * (BAR + quick)


def test_until_a_piece_is_ready_the_one_before_plays_on():
    music = playing(pieces := {}, base=1)
    music.mood = Mood(base=1, playlist=("late",))
    assert music.render(3 * BAR)[LEFT].min() == 1
    pieces["late"] = piece_on(RIGHT)
    assert first_sound(music.render(BAR)[RIGHT]) == BAR // 2


def test_a_piece_that_arrives_during_a_countdown_keeps_its_first_bar():
    marked = piece_on(RIGHT)
    marked.layers["base"][RIGHT, 0] = -FULL_SCALE
    music = playing(pieces := {}, base=1)
    music.cue(1.7)
    music.mood = Mood(base=1, playlist=("first",))
    music.render(RATE // 10)
    pieces["first"] = marked
    assert music.render(2 * BAR)[RIGHT].argmin() == 1.6 * RATE


@pytest.mark.parametrize(("into_bar", "wait"), [(BAR // 2, BAR // 2), (BAR // 50, 0)])
def test_a_layer_can_wait_for_the_bar_unless_it_has_only_just_begun(into_bar, wait):
    music = playing({}, base=1)
    music.render(BAR // 2 + into_bar)
    music.mood = Mood(base=1, combat=1, on_bar=True)
    assert first_sound(music.render(BAR)[LEFT] - 1) == wait


def test_only_the_pieces_that_play_or_are_about_to_are_wanted():
    music = playing(dict.fromkeys("abcd", piece_on(RIGHT)), base=1)
    assert music.wanted_pieces == []
    music.mood = Mood(base=1, playlist=tuple("abcd"), passes=1, upcoming="boss")
    assert music.wanted_pieces == ["a", "b", "boss"]
    music.render((BARS + 1) * BAR)
    assert music.wanted_pieces == ["b", "c", "boss"]
