"""What players of other games report, as the player of this one would meet it."""

import errno
import gc
import os
import sys
import time
import weakref
from pathlib import Path

import pytest
from support import input_scripts, survival_tour, tavern_tour
from support.couch import couch_in, quick_start
from support.online_tour import Friend

from riftrune.engine.files import atomic
from riftrune.modes.survival.rules import rewards
from riftrune.modes.tavern.rules.heroes import items, loot
from riftrune.modes.tavern.rules.heroes.state import GroundItem
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.home import Home
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, UP, B, R
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, TILE

TOURS = {"survival": survival_tour, "tavern": tavern_tour}


def notices(couch):
    return [toast.text for toast in couch.game.services.toasts.waiting]


def test_without_an_audio_device_a_match_is_played_with_one_notice(couch, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    couch.game.speaker.start()
    couch.play(input_scripts.wait_for(lambda: time.sleep(0.02) or notices(couch)))
    assert notices(couch) == ["There is no audio device, so the game is silent."]
    couch.game.services.toasts.waiting.clear()
    quick_start(couch.game, "arena", ["beginner"], seed=1, arena="crucible")
    couch.tick(100)
    assert (couch.game.top.world.state.tick, notices(couch)) == (100, [])


@pytest.mark.parametrize("cause", [errno.ENOSPC, errno.EROFS], ids=["full", "read-only"])
def test_a_disk_that_takes_nothing_plays_a_run_and_names_what_is_not_saved(tmp_path, cause):
    home = tmp_path / "Zoë's 游戏 folder"

    def refusing(path, mode="r", *more, **named):
        if home in path.parents and mode[0] in "wx":
            raise OSError(cause, os.strerror(cause))
        return open(path, mode, *more, **named)  # noqa: PTH123

    with pytest.MonkeyPatch.context() as disk, couch_in(home) as couch:
        disk.setattr(Path, "open", refusing)
        disk.setattr(atomic, "open", refusing, raising=False)
        told = []
        disk.setattr(couch.game.services.toasts, "show", lambda _, text, *more: told.append(text))
        run = survival_tour.start_run(couch)
        couch.tick(2 * FPS)
        couch.tap(START)
        couch.choose("run.save_and_quit", "pause.resume")
        survival_tour.give_up(couch)
        assert couch.screen == "SummaryScreen"
        for what in ("progress.json", f"{run.run}.run", "replay"):
            assert any(what in text and os.strerror(cause) in text for text in told), told
        disk.undo()
    assert Home(home).progress.count("seconds")


def test_players_see_nothing_of_a_spectator_who_drops(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    hosting = couch.game.top.online.hosting
    couch.companions = [
        Friend(hosting, [PlayerPrefs("Bo", ready=True)]),
        Friend(hosting, [], "Kibitzer"),
    ]
    couch.tap(B)
    couch.wait_for("MatchScreen")
    couch.tick(FPS)
    couch.game.services.toasts.waiting.clear()
    world, watcher = couch.game.top.world, couch.companions.pop()
    ahead = couch.game.services.ticks - world.state.tick
    for members in (3, 2):  # first it falls silent, then its line is given up
        couch.tick(FPS)
        assert (len(hosting.host.members), notices(couch)) == (members, [])
        assert "Kibitzer" not in couch.texts()
        watcher.guest.leave()
    assert couch.game.services.ticks - world.state.tick == ahead


def calls_in_a_second(couch):
    """A measure of work that no busy machine changes."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        couch.tick(FPS)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.slow
@pytest.mark.parametrize("mode", TOURS)
def test_thousands_of_drops_cost_no_more_than_the_first_two_hundred(couch, mode):
    world = TOURS[mode].start_run(couch).world
    hero, work = world.bodies.at[0], []
    for count in (200, 0, 5000):
        for number in range(count):
            x, y = hero.x + (6 + number % 4) * TILE, hero.y + (number % 8 - 4) * TILE
            if mode == "survival":
                rewards.leave_drop(world, 0, (x, y))
            else:
                loot.leave(world, GroundItem(items.new_item(world.catalog, "life_ring"), x, y, 0))
        work.append(calls_in_a_second(couch))
    assert work[2] < 1.2 * work[1]  # the first second has filled the caches


@pytest.mark.slow
@pytest.mark.parametrize("mode", TOURS)
def test_after_a_game_over_the_old_run_and_its_menus_are_gone(couch, mode):
    run = TOURS[mode].start_run(couch)
    health.kill(run.world, 0 if mode == "survival" else tavern_tour.state_of(run).tavern)
    couch.wait_for("SummaryScreen")
    couch.tick(INPUT_LOCKOUT_TICKS)
    old = [weakref.ref(each) for each in (run, run.world, run.view, couch.game.top)]
    del run
    couch.tap(B)
    main_menu, new_run = couch.game.stack
    row = main_menu.menu.index
    couch.tap(DOWN, B, RIGHT, B, DOWN, LEFT, UP, B)
    gc.collect()
    assert [each() for each in old] == [None] * 4
    assert (couch.game.stack, main_menu.menu.index) == ([main_menu, new_run], row)
