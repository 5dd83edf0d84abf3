"""Which of the Arena's themes plays when."""

from itertools import groupby

import numpy as np
import pytest
from support.duel import Duel, foe, hero
from support.listening import listen, mixer_with, tone

from riftrune.modes.arena.view.sounds import mood
from riftrune.presentation.sound.moods import LOOP_SECONDS, THEMES, Mood
from riftrune.sim.units import FPS


def theme_of(duel, layer="combat"):
    (theme,) = [name for name in THEMES if getattr(mood(duel.world), name + layer)]
    return theme


@pytest.mark.parametrize("loops_a_round", [1, 3, 4, 7, 14])
def test_every_theme_is_heard_and_no_loop_plays_over_four_times_in_a_row(loops_a_round):
    duel, heard = Duel(hero(), foe(9), ticks=1), []
    for duel.match.round in range(1, 8):
        for loop in range(loops_a_round):
            duel.match.phase_frames = round((loop + 0.25) * LOOP_SECONDS * FPS)
            heard.append(theme_of(duel))
    assert set(heard) == set(THEMES)
    assert max(len(list(run)) for _, run in groupby(heard)) <= 4


def test_the_seed_picks_the_first_theme_and_the_countdown_leads_into_it():
    heard = set()
    for seed in range(len(THEMES)):
        duel = Duel(hero(), foe(9), ticks=1, seed=seed, skip_countdown=False)
        heard.add(before := theme_of(duel, "base"))
        assert theme_of(duel.until(4 * FPS)) == before
    assert heard == set(THEMES)


def test_a_round_ends_on_the_chord_of_the_theme_that_was_playing():
    for theme in THEMES:
        mixer = mixer_with({f"{THEMES[1]}stinger": tone()})
        mixer.set_mood(Mood(combat=1).in_theme(theme))
        mixer.set_mood(Mood(stinger=True))
        assert np.any(listen(mixer, 0.1)) == (theme == THEMES[1])
