"""Which of the Arena's themes plays when."""

import numpy as np
import pytest
from support.duel import Duel, foe, hero
from support.listening import Timeline, listen, tone

from riftrune.engine.audio.mixer import Mixer
from riftrune.engine.audio.music import Piece, stinger_of
from riftrune.engine.audio.pcm import RATE
from riftrune.modes.arena.view.sounds import mood
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.moods import ARENA_THEMES, CHORUS_SECONDS, Mood
from riftrune.sim.units import FPS


def theme_of(duel):
    return mood(duel.world).playlist[0]


@pytest.mark.parametrize("loops_a_round", [1, 3, 4, 7, 14])
def test_every_theme_is_heard_and_no_loop_plays_over_four_times_in_a_row(loops_a_round):
    duel, timeline = Duel(hero(), foe(9), ticks=1), Timeline()
    for duel.match.round in range(1, 4):
        timeline.play(mood(duel.world), loops_a_round * 2 * CHORUS_SECONDS)
    assert {name for name, _ in timeline.turns} == set(ARENA_THEMES)
    assert max(loops for _, loops in timeline.turns) <= 4


def test_the_seed_picks_the_first_theme_and_the_countdown_leads_into_it():
    heard = set()
    for seed in range(len(ARENA_THEMES)):
        duel = Duel(hero(), foe(9), ticks=1, seed=seed, skip_countdown=False)
        heard.add(before := theme_of(duel))
        assert theme_of(duel.until(4 * FPS)) == before
    assert heard == set(ARENA_THEMES)


def test_a_round_ends_on_the_chord_of_the_theme_that_was_playing():
    ending, silent = {stinger_of(ARENA_THEMES[1]): tone()}, Piece(RATE, 1, {})
    for theme in ARENA_THEMES:
        mixer = Mixer(SOUND_BANK, ending, lambda name: silent)
        mixer.set_mood(Mood(combat=1, playlist=(theme,)))
        listen(mixer, 0.1)
        mixer.set_mood(Mood(stinger=True))
        assert np.any(listen(mixer, 0.1)) == (theme == ARENA_THEMES[1])
