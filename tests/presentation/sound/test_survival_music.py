"""Which of Survival's themes plays when."""

import pytest
from support.listening import Timeline
from support.survival_harness import CATALOG, PACING, SurvivalHarness

from riftrune.modes.survival.rules.definitions import last_wave_of
from riftrune.modes.survival.rules.mode import REST_FRAMES, phase_of, survival_of
from riftrune.modes.survival.view.music import mood
from riftrune.presentation.sound.moods import LAST_BOSS_THEME, SURVIVAL_THEMES
from riftrune.presentation.sound.synth import arrangement, themes
from riftrune.sim.units import FPS

LAST_WAVE = last_wave_of(CATALOG)
WAVE_SECONDS = PACING.wave_frames / FPS


def moods_of_run(seed, waves, wave_seconds=WAVE_SECONDS, boss_seconds=45):
    """Each stretch of a run: its wave, its music and its seconds."""
    world = SurvivalHarness(seed=seed).world
    state = survival_of(world).state
    for state.wave in range(1, waves + 1):
        state.phase = phase_of(state.wave)
        yield state.wave, mood(world), boss_seconds if state.phase == "boss" else wave_seconds
        if state.phase != "wave":
            state.bosses_beaten += state.phase == "boss"
            state.phase = "rest"
            yield state.wave, mood(world), REST_FRAMES / FPS


def turns_of_run(*args, **lengths):
    timeline = Timeline()
    for _, music, seconds in moods_of_run(*args, **lengths):
        timeline.play(music, seconds)
    return timeline.turns


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "waves", "lengths"),
    [
        (1, LAST_WAVE, {}),
        (2, 2 * LAST_WAVE + 5, {"wave_seconds": 12, "boss_seconds": 5}),
        (3, LAST_WAVE, {"wave_seconds": 20, "boss_seconds": 500}),
    ],
    ids=["a whole run", "quick endless waves", "long boss fights"],
)
def test_every_theme_is_heard_and_no_loop_plays_over_four_times_in_a_row(seed, waves, lengths):
    turns = turns_of_run(seed, waves, **lengths)
    assert {name for name, _ in turns} >= {*SURVIVAL_THEMES, LAST_BOSS_THEME}
    assert max(loops for _, loops in turns) <= 4


def test_the_first_ten_minutes_hold_every_theme_in_an_order_that_differs_from_run_to_run():
    orders = [[name for name, _ in turns_of_run(seed, 21)] for seed in range(6)]
    assert all(set(order) >= set(SURVIVAL_THEMES) for order in orders)
    assert len(set(map(tuple, orders))) >= 5
    assert len({order[0] for order in orders}) >= 3


def test_each_theme_has_the_layers_asked_of_it_and_is_announced_before_it_is_due():
    before = None
    for wave, music, _ in moods_of_run(1, LAST_WAVE + 1):
        first = music.playlist[0]
        assert (first == LAST_BOSS_THEME) <= (wave == LAST_WAVE)
        assert music.on_bar
        assert not before or first in (before.playlist[0], before.upcoming)
        theme = themes.OTHERS.get(first, themes.MAIN)
        has = {layer.__name__ for layer in arrangement.layers_of(theme)}
        assert {layer for layer in ("menu", "march", "maze") if getattr(music, layer)} <= has
        before = music
