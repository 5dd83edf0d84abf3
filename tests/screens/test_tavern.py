"""The Tavern, from the main menu to the end of a run."""

import pygame
import pytest
from support import input_scripts
from support.couch import couch_in, quick_start
from support.survival_tour import give_up
from support.tavern_tour import clear_a_dungeon, set_out, start_run, state_of, venture

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.hints import SHOWN_FRAMES
from riftrune.profile.career.workshop import CARDS_KEY
from riftrune.profile.saved_runs import saves_of
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, A, B, L, R, X
from riftrune.sim.combat import health
from riftrune.sim.events import AbilityUsed
from riftrune.sim.units import FPS


def roles_in(run):
    return [hero.role for hero in state_of(run).party.heroes]


def test_an_endless_wave_lasts_an_hour_unless_another_length_was_chosen_and_choices_last(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.choose("main.tavern", "inn.kind", "camp.new")
        setup = tavern_of(set_out(couch).world).setup
        assert (setup.campaign, setup.wave_minutes, setup.relaxed) == (False, 60, False)
        couch.game.router.go_home()
        couch.choose("main.tavern", "inn.length", "inn.length", "inn.relaxed", "camp.new")
        couch.tap(R)
    with couch_in(tmp_path) as couch:
        run = start_run(couch)
        assert (tavern_of(run.world).setup.relaxed, roles_in(run)) == (True, ["healer"])
        assert state_of(run).frames_left == pytest.approx(20 * 60 * FPS, abs=2)


def test_each_picks_a_role_and_a_weapon_and_the_bots_complete_the_party(couch):
    second = couch.plug()
    couch.choose("main.tavern", "camp.new")
    couch.tap(L, DOWN, DOWN, RIGHT, DOWN, RIGHT)
    couch.tap(B, RIGHT, L, pad=second)
    run = set_out(couch, second)
    assert roles_in(run) == ["tank", "tank", "damage", "healer"]
    assert [fighter.weapon for fighter in run.world.state.fighters[:2]] == ["blade", "staff"]


def test_the_command_starts_with_its_bots_and_its_seed(couch):
    quick_start(couch.game, "tavern", ["master"] * 3, 7)
    assert roles_in(couch.game.top) == ["damage", "tank", "healer", "damage"]
    assert tavern_of(couch.game.top.world).setup.seed == 7


def test_the_shards_of_a_run_buy_an_upgrade_that_goes_along_with_the_cards(couch):
    couch.game.home.progress.mark(CARDS_KEY, "whetstone")
    run = start_run(couch)
    clear_a_dungeon(couch, run)
    give_up(couch)
    assert f"+{SHARDS_PER_DUNGEON}" in couch.texts()
    couch.tap(A)
    couch.choose("armoury.tab.workshop")
    couch.tap(B, R, B, A)
    couch.choose("camp.new")
    loadout = state_of(set_out(couch)).party.heroes[0].loadout
    assert (loadout.workshop, loadout.cards) == ({"power": 1}, ("whetstone",))


def test_three_seconds_after_the_tavern_falls_a_clean_new_run_is_offered(couch):
    run = start_run(couch)
    clear_a_dungeon(couch, run)
    health.kill(run.world, state_of(run).tavern)
    fell = run.world.state.tick
    couch.wait_for("SummaryScreen")
    assert run.world.state.tick - fell == pytest.approx(3 * FPS, abs=3)
    couch.tick(INPUT_LOCKOUT_TICKS)
    assert "THE TAVERN FELL IN WAVE 1" in couch.texts()
    assert saves_of(couch.game.home, "tavern").listed() == []
    couch.tap(B)
    state = state_of(couch.game.top)
    assert (state.level, state.wave, state.dungeons_cleared, state.phase) == (1, 1, 0, "countdown")


def test_the_number_keys_are_the_abilities(couch):
    quick_start(couch.game, "tavern", [], 1)
    run, used = couch.game.top, []
    run.observe = lambda _, events: used.extend(e for e in events if isinstance(e, AbilityUsed))
    couch.play(input_scripts.wait_for(lambda: state_of(run).frames))
    for key in ("2", "4", "F"):
        couch.key(key)
        couch.tick(30)
    assert [event.ability for event in used] == ["whirlwind", "frenzy", "nova"]


def test_the_arrows_and_the_mouse_work_the_bag(couch):
    quick_start(couch.game, "tavern", [], 1)
    run = couch.game.top
    couch.play(input_scripts.wait_for(lambda: state_of(run).frames))
    couch.play(input_scripts.hold(X, 40))
    hero = state_of(run).party.heroes[0]
    couch.key("RIGHT")
    couch.key("DOWN")
    assert run.menus[0].cursor == BagCursor(1, 1)
    couch.click((4, 4))
    couch.tick(20)
    assert (run.menus[0].cursor, hero.role) == (BagCursor(1, 1), "damage")
    points = ((x, y) for x in range(0, WIDTH, 20) for y in range(0, HEIGHT, 20))
    healer = next(point for point in points if run.view.command_at(0, point) == BagCursor(4, 2))
    couch.send(pygame.MOUSEMOTION, pos=healer)
    couch.tick(20)
    assert (run.menus[0].cursor, hero.role) == (BagCursor(4, 2), "damage")
    couch.click(healer)
    couch.tick(5)
    assert hero.role == "healer"


@pytest.mark.slow
def test_a_hint_that_was_shown_in_full_does_not_come_again(tmp_path):
    with couch_in(tmp_path) as couch:
        start_run(couch)
        couch.tick(5)
        assert "Follow an arrow" in couch.texts()
        couch.tick(SHOWN_FRAMES + 5)
    with couch_in(tmp_path) as couch:
        start_run(couch)
        couch.tick(5)
        assert "Follow an arrow" not in couch.texts()
        assert "by itself" in couch.texts()


def test_the_hero_sheet_is_that_of_whoever_paused(couch):
    second = couch.plug()
    couch.choose("main.tavern", "camp.new")
    couch.tap(B, L, pad=second)
    set_out(couch, second)
    couch.tap(START, DOWN, B, pad=second)
    assert all(text in couch.texts() for text in ("TANK · LEVEL 1", "Health 150", "Attack 45"))


@pytest.mark.slow
def test_a_run_leaves_a_replay_that_is_listed_verifies_and_plays(couch):
    run = start_run(couch)
    couch.play(venture(run, lambda: state_of(run).frames > 300))
    give_up(couch)
    (path,) = couch.folder.glob("replays/*.replay")
    assert verify(Replay(path), built_in_catalog()) == []
    couch.tap(LEFT, B)
    couch.choose("main.replays")
    couch.play(input_scripts.wait_for(lambda: "Tavern The Heath" in couch.texts()))
    couch.tap(B)
    couch.tick(60)
    assert couch.screen == "ReplayViewer"
