"""Challenges, depths and achievements, through the screens of the co-op modes."""

import pytest
from support import input_scripts, tavern_tour
from support.couch import quick_start
from support.online_tour import Friend
from support.survival_tour import give_up, open_online_lobby, set_out, state_of

from riftrune.modes.coop import challenges
from riftrune.modes.survival import records
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.career.goals import achievements_in
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B, Y
from riftrune.sim.units import FPS

pytestmark = pytest.mark.slow


def test_a_challenge_waits_for_the_summary_and_then_stands_last_in_the_camp(couch):
    quick_start(couch.game, "survival", [], 1)
    run, progress = couch.game.top, couch.game.home.progress
    couch.play(input_scripts.wait_for(lambda: state_of(run).phase == "wave"))
    state_of(run).bosses_beaten, state_of(run).survivors[0].tally.hops = 1, 1
    state_of(run).survivors[0].feats.counts["swings"] = 1
    couch.tick(FPS + 20)
    assert challenges.is_open(progress, run.world.catalog, "character.piper")
    assert achievements_in(progress) == ["giant_slayer"]
    assert not couch.game.services.toasts.waiting
    give_up(couch)
    assert all(text in couch.texts() for text in ("Piper · Character", "Next up"))
    couch.tap(Y)
    assert "Piper" not in couch.texts()
    couch.tap(A)
    couch.choose("armoury.tab.challenges")
    couch.tap(*[RIGHT] * len(couch.game.top.page.standings[::6]))
    assert all(text in couch.texts() for text in ("Unlocked: Character", "1 of "))


def test_what_a_run_unlocked_before_it_was_resumed_is_revealed_once(couch):
    quick_start(couch.game, "survival", [], 1)
    run = couch.game.top
    couch.play(input_scripts.wait_for(lambda: state_of(run).phase == "wave"))
    state_of(run).bosses_beaten, state_of(run).survivors[0].tally.hops = 1, 1
    state_of(run).survivors[0].feats.counts["swings"] = 1
    couch.tick(FPS)
    couch.tap(START)
    couch.choose("run.save_and_quit")
    couch.tap(B, A)
    couch.tick(5)
    assert couch.screen == "RunScreen" and couch.game.top is not run
    give_up(couch)
    assert "Piper · Character" in couch.texts()
    couch.tick(2 * FPS)
    couch.tap(B)
    couch.tick(5)
    give_up(couch)
    assert "Piper" not in couch.texts()


def test_the_camp_and_the_lobby_choose_among_the_open_depths_and_a_save_keeps_it(couch):
    records.add_record(couch.game.home.progress, "ram", 1, records.DepthRecord(71, True))
    couch.choose("main.survival")
    couch.tap(RIGHT, B)
    couch.tap(*[DOWN] * 5, RIGHT)
    run = set_out(couch)
    assert run.world.mode.setup.depth == 2
    couch.tick(200)
    run.open_hub()
    assert "Depth 2 · " in couch.texts()
    couch.choose("camp.daily")
    daily = set_out(couch)
    assert (daily.world.mode.setup.depth, state_of(daily).survivors[0].loadout.locked) == (0, ())


def test_online_the_host_chooses_the_depth_and_each_brings_their_own_locks(couch):
    progress = couch.game.home.progress
    records.add_record(progress, "ram", 0, records.DepthRecord(71, True))
    lobby, prefs = open_online_lobby(couch), {"locked": ["skill.aura"]}
    couch.companions = [Friend(lobby.online.hosting, [PlayerPrefs(ready=True, loadout=prefs)])]
    couch.tap(*[DOWN] * 5, RIGHT, START)
    couch.wait_for("RunScreen")
    setup = couch.game.top.world.mode.setup
    own, friends = (entrant.loadout.locked for entrant in setup.entrants[:2])
    assert (setup.depth, friends) == (1, ("skill.aura",))
    assert own and set(own) < challenges.locked(progress, couch.game.top.world.catalog).keys()


def test_the_tavern_earns_achievements_and_counts_spells(couch):
    run, progress = tavern_tour.start_run(couch), couch.game.home.progress
    couch.tick(200)
    couch.play(input_scripts.cast(run.world, "fireball"))
    run.world.mode.state.dungeons_cleared = 1
    couch.tick(FPS)
    assert (achievements_in(progress), progress.marks("spells")) == (["delver"], {"fireball"})
