"""A bot match through the mixer. What should be heard is read from the world, however it goes."""

from typing import NamedTuple

import numpy as np
import pytest
from support.listening import EFFECT_CLIPS, Scene, click_ratio, mixer_with

from riftrune.engine.audio.commands import Cue
from riftrune.engine.audio.mixer import CEILING, LOOKAHEAD_FRAMES
from riftrune.engine.audio.music import FADE_SECONDS
from riftrune.engine.audio.pcm import FULL_SCALE, RATE, frames
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.sound.moods import LAYERS, MENU
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, ONE

TICKS = 4
FRAMES = TICKS * RATE // FPS
FADE_MOMENTS = int(FADE_SECONDS * FPS / TICKS) + 2


class Moment(NamedTuple):
    due: set[str] | None
    position: int
    music: np.ndarray
    peak: float


def layers_due(scene):
    """None during the stinger and the fanfare, and as a cue winds the music."""
    state = scene.state
    if state.phase == "combat":
        bodies = [scene.world.bodies.at[player] for player in range(len(state.standings))]
        triggers = {
            "intensity": any(b.traits & ALIVE and 10 * b.hp < 3 * b.max_hp for b in bodies),
            "finale": sum(standing.lives > 0 for standing in state.standings) == 2,
        }
        return {"base", "combat", *(layer for layer, due in triggers.items() if due)}
    if state.phase == "score" and state.phase_frames > 3 * FPS:
        return {"base", "menu"}
    waiting = state.phase in ("countdown", "crafting") and state.phase_frames > TICKS
    return {"base"} if waiting else None


@pytest.fixture(scope="module")
def match(clips):
    """One fighter starts hurt, so that the intensity layer is due whatever the bots do."""
    entrants = [Entrant(weapon=weapon) for weapon in ("blade", "cannon", "claw")]
    hurt = Entrant(weapon="staff", hp=10 * ONE)
    setup = ArenaSetup(entrants=(*entrants, hurt), best_of=1, timer_minutes=1)
    everything = mixer_with(clips)
    band = mixer_with({name: clip for name, clip in clips.items() if name not in EFFECT_CLIPS})
    band.set_volumes(1, 1, 0.7)
    scene = Scene(setup, [Bot(n, "expert", 1) for n in range(4)], range(4), [everything, band])
    state, moments, position = scene.state, [], 0
    while state.phase != "score" or state.phase_frames < 5 * FPS:
        assert state.round < 10
        sent = len(scene.heard.commands)
        for command in scene.run(TICKS).commands[sent:]:
            if isinstance(command, Cue):
                position = -frames(command.seconds_to_first_bar) - LOOKAHEAD_FRAMES
        peak = np.abs(everything.render(FRAMES)).max()
        moments.append(Moment(layers_due(scene), position, band.render(FRAMES), peak))
        position += FRAMES
    return scene.heard, moments


def layers_heard(clips, moment):
    """Explain the music as a sum of the layers, all read from the same frame."""
    span = np.arange(moment.position, moment.position + FRAMES) % clips["base"].shape[1]
    parts = np.stack([clips[layer][:, span].ravel() for layer in LAYERS], 1)
    gains, unexplained, *_ = np.linalg.lstsq(parts / FULL_SCALE, moment.music.ravel())
    assert unexplained.sum() < 1e-6
    return {layer for layer, gain in zip(LAYERS, gains, strict=True) if gain > 0.01}


@pytest.mark.slow
def test_it_is_loud_and_never_clips(match):
    _, moments = match
    assert 0.3 < max(moment.peak for moment in moments) <= CEILING * 1.0001


@pytest.mark.slow
def test_exactly_the_layers_that_are_due_are_heard_and_in_step(clips, match):
    _, moments = match
    heard = set()
    for index, moment in enumerate(moments[FADE_MOMENTS:]):
        fade = moments[index : index + FADE_MOMENTS]
        if moment.due and all(earlier.due == moment.due for earlier in fade):
            assert layers_heard(clips, moment) == moment.due
            heard |= moment.due
    assert heard >= {"base", "combat", "intensity", "menu"}


def test_the_music_passes_its_loop_point_without_a_click_as_the_fight_begins(match):
    _, moments = match
    music = np.hstack([moment.music for moment in moments[: 4 * FPS // TICKS]])
    assert click_ratio(music, -moments[0].position) < 1.5


def test_it_is_announced_from_the_countdown_to_the_fanfare(match):
    heard, _ = match
    calls = [name for name in heard.names if name in ("countdown", "fight", "match_won")]
    assert calls == [*(["countdown"] * 3 + ["fight"]) * len(heard.of(Cue)), "match_won"]
    assert heard.mood == MENU
