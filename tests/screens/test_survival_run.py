"""A run, played through its screens."""

import threading

import pygame
import pytest
from support import input_scripts
from support.boss_harness import assert_picked
from support.couch import quick_start
from support.menus import picks_in
from support.survival_harness import SurvivalHarness, tough
from support.survival_tour import BOSS_CODE, fight, give_up, set_out, start_run, state_of
from support.xvfb import wait_until

from riftrune.app import preloading
from riftrune.content.loader import built_in_catalog
from riftrune.engine.input.device import KEYBOARD_1
from riftrune.match import mode_specs
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.view.challenge_text import reward_name
from riftrune.modes.survival.rewards import SurvivalRewards
from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.builds import offers, slots
from riftrune.modes.survival.rules.state import Option
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.modes.survival.screens.challenges_page import standings_of
from riftrune.modes.survival.screens.hints import (
    HINT_TICKS,
    REPEAT_TICKS,
    SEEN_HINTS,
    THRONG,
    Hints,
)
from riftrune.profile.career.workshop import CARDS_KEY, Workshop
from riftrune.profile.home import Home
from riftrune.profile.player_options import PlayerOptions
from riftrune.profile.saved_runs import saves_of
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim import events
from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B, R, X, Y
from riftrune.sim.crowd import spawns
from riftrune.sim.units import FPS, TILE

CATALOG = built_in_catalog()


def listen(run, kind):
    """A list that fills with the events of this kind."""
    heard, observe = [], run.observe

    def note(world, happened):
        heard.extend(event for event in happened if isinstance(event, kind))
        observe(world, happened)

    run.observe = note
    return heard


def offer_cards(couch, run):
    levels.gain(run.world, state_of(run), levels.cost_of(state_of(run).level))
    couch.tick(offers.DEALING_FRAMES + 2)
    return list(state_of(run).survivors[0].offer)


@pytest.fixture
def armed(couch):
    """A run on whichever device is picked up, with two skills on the hotbar."""
    quick_start(couch.game, "survival", [], 1)
    run = couch.game.top
    couch.play(input_scripts.wait_for(lambda: state_of(run).phase == "wave"))
    for skill in ("trap", "teleport"):
        offers.take(run.world, state_of(run), 0, Option("skill", skill, 1))
    return run


def test_a_pad_hops_and_reaches_the_hotbar_and_the_ultimate(couch, armed):
    used = listen(armed, events.AbilityUsed)
    couch.play([Y, Y, Y | RIGHT, Y, 0, 0, Y, Y | UP, 0, 0, *[Y] * 35, 0, A, *[0] * 20])
    assert [event.ability for event in used] == ["teleport", "trap", "nova"]
    assert state_of(armed).survivors[0].tally.hops == 1


@pytest.mark.parametrize(("is_guest", "paid"), [(False, 147), (True, 116)])
def test_the_shard_counter_shows_what_the_profile_gets(couch, is_guest, paid):
    quick_start(couch.game, "survival", [], 1)
    run, progress = couch.game.top, couch.game.home.progress
    state = state_of(run)
    couch.play(input_scripts.wait_for(lambda: state.phase == "wave"))
    state.shards_found = 31  # before a guest's arrival
    run.hooks.rewards = SurvivalRewards(progress, run.run, run.hooks.seed, run.people, is_guest)
    run.hooks.rewards.credit(run.world)
    state.waves_cleared, state.bosses_beaten = 11, 1
    couch.tick(2)
    assert str(paid) in [box.text for box in couch.text_boxes()]
    assert Workshop(progress, CATALOG).shards == paid


def test_keys_and_the_mouse_reach_them_too(couch, armed):
    used, swings = listen(armed, events.AbilityUsed), listen(armed, events.Swing)
    for key in ("2", "1", "F"):
        couch.key(key)
    couch.click((900, 360), pygame.BUTTON_RIGHT)
    assert [event.ability for event in used][:3] == ["teleport", "trap", "nova"]
    assert (used[3].ability, swings) == (CATALOG[SKILLS]["fireball"].abilities[0], [])
    couch.click((900, 360))
    couch.tick(10)
    assert len(swings) == 1
    assert "F" in couch.texts().split()


@pytest.mark.parametrize(("x", "card"), [(300, 0), (640, 1), (980, 2)])
def test_a_card_lights_up_under_the_mouse_and_a_click_takes_it(couch, armed, x, card):
    offer, survivor = offer_cards(couch, armed), state_of(armed).survivors[0]
    couch.click((20, 700))
    couch.send(pygame.MOUSEMOTION, pos=(x, 360))
    couch.tick(4)
    assert (survivor.offer, armed.menus[0].card_of(survivor)) == (offer, card)
    couch.click((x, 360))
    assert (survivor.offer, slots.rank_of(survivor, offer[card].kind, offer[card].id)) == (
        [],
        offer[card].rank,
    )


@pytest.mark.parametrize("token", offers.TOKENS)
def test_a_click_rerolls_skips_or_banishes(couch, armed, token):
    survivor = state_of(armed).survivors[0]
    setattr(survivor, token, 1)
    offer_cards(couch, armed)
    couch.click((1040, 630))
    assert survivor.tokens_spent == {token: 1}


def test_the_arrows_and_enter_work_the_cards(couch, armed):
    couch.game.hub.seating.join(KEYBOARD_1)
    offer, picked = offer_cards(couch, armed), listen(armed, events.Event)
    couch.key("RIGHT")
    couch.key("RETURN")
    assert picks_in(picked) == [offer[2].id]


def test_the_key_that_takes_a_card_uses_no_skill(couch, armed):
    offer, used = offer_cards(couch, armed), listen(armed, events.AbilityUsed)
    picked = listen(armed, events.Event)
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_1)
    couch.tick(20)
    assert picks_in(picked) == [offer[0].id]
    assert "trap" not in [event.ability for event in used]


def test_the_pause_shows_the_cards_but_cannot_change_them(couch):
    progress = couch.game.home.progress
    progress.mark(CARDS_KEY, "whetstone")
    progress.choose("survival.equipped", "whetstone")
    run = start_run(couch)
    couch.tap(START)
    before = run.world.checksum()
    couch.choose("run.build")
    couch.tap(RIGHT, B, Y, X)
    assert "Whetstone" in couch.texts()
    couch.tap(R, B)
    assert "12.00" in couch.texts()  # 10 and a half more, less the fifth that the Swordmage pays
    assert (run.world.checksum(), progress.choice("survival.equipped")) == (before, "whetstone")


@pytest.mark.slow
def test_the_game_over_pays_and_the_next_run_keeps_nothing(couch):
    run = start_run(couch)
    first = run.world.checksum()
    couch.play(fight(run, lambda: state_of(run).wave == 2))
    saves_of(couch.game.home, "survival").wait()
    assert len(list(couch.folder.glob("saves/*.run"))) == 1
    run.world.bodies.at[0].hp = 1
    for _ in range(600):
        couch.tick(10)
        if state_of(run).phase == "game_over":
            break
        if state_of(run).survivors[0].offer:
            couch.tick(2 * FPS)  # a card ignores a button that is tapped without a pause
            couch.tap(A)
    assert state_of(run).phase == "game_over"
    couch.send(pygame.WINDOWFOCUSLOST)
    couch.tap(START)
    couch.wait_for("SummaryScreen")
    couch.tap(B, A, START)
    assert couch.screen == "SummaryScreen"
    couch.tick(INPUT_LOCKOUT_TICKS)
    first_two = damage_chart(run.world, 0)[:2]
    one, other = (couch.game.services.tr.name(kind, name) for kind, name, _ in first_two)
    assert all(text in couch.texts() for text in ("FALLEN IN WAVE", one, other))
    assert Workshop(Home(couch.folder).progress, CATALOG).shards == run.hooks.rewards.shards > 0
    assert saves_of(couch.game.home, "survival").listed() == []
    couch.tap(B)
    again = couch.game.top
    couch.play(input_scripts.wait_for(lambda: state_of(again).phase == "wave"))
    assert again.world.checksum() == first
    assert [type(screen).__name__ for screen in couch.game.stack] == ["MainMenu", "RunScreen"]


@pytest.mark.slow
def test_a_run_and_its_resumption_each_leave_a_replay_that_verifies(couch):
    run = start_run(couch)
    couch.play(fight(run, lambda: state_of(run).frames > 200))
    couch.tap(START)
    couch.choose("run.save_and_quit", "camp.continue", "pause.resume")
    couch.tick(100)
    give_up(couch)
    given = [verify(Replay(path), CATALOG) for path in couch.folder.glob("replays/*.replay")]
    assert sorted(map(len, given)) == [0, 1]
    couch.game.router.go_home()
    couch.choose("main.replays")
    couch.tap(B)
    couch.tick(30)
    assert couch.screen == "ReplayViewer"


@pytest.mark.slow
def test_each_hint_is_shown_once(couch):
    start_run(couch)
    assert "keep swinging" in couch.texts()
    couch.tick(HINT_TICKS)
    give_up(couch)
    couch.tap(B)
    assert couch.screen == "RunScreen"
    assert "keep swinging" not in couch.texts()


def test_a_throng_brings_the_stomps_hint_with_the_players_own_motion(couch):
    couch.game.home.progress.mark(SEEN_HINTS, "attack")
    run = start_run(couch)
    body = run.world.bodies.at[0]
    spawns.spawn(run.world, "spider", (body.x + 3 * TILE, body.y), 2 * THRONG, TILE)
    couch.tick(FPS)
    assert "Earth Stomp drops" in couch.texts() and "← →" in couch.texts()
    run.player_options = lambda: PlayerOptions(combo_assist=True)
    assert "then ↓" in couch.texts()


def test_the_stomps_hint_comes_back_until_a_crowd_has_been_dropped(couch):
    progress, game = couch.game.home.progress, SurvivalHarness(tough()).play(1)
    spawns.spawn(game.world, "spider", game.point(2, 0), 3 * THRONG, TILE // 2)
    hints = Hints(progress, 0)

    def ticks_shown():
        ticks = range(2 * (HINT_TICKS + REPEAT_TICKS))
        shown = [hints.tick(game.world, PlayerOptions) or hints.shown for _ in ticks]
        return shown.count("stomp")

    assert ticks_shown() == 2 * HINT_TICKS
    game.press("R:13 R+left:3 R+right:3 R+B:2").play(4 * FPS)
    assert ticks_shown() == 0


def test_the_summary_names_the_last_blow_and_the_next_rewards(couch):
    run = start_run(couch)
    body = run.world.bodies.at[0]
    body.hp, body.invulnerable_until = 1, 0
    spawns.spawn(run.world, "spider", (body.x, body.y), 9, TILE)
    couch.wait_for("SummaryScreen")
    nearest = standings_of(couch.game.services)[0].challenge
    assert "Last blow: Spider" in couch.texts()
    assert reward_name(run.tr, nearest) in couch.texts()


def test_no_notice_covers_a_choice(couch):
    run = start_run(couch)
    offer_cards(couch, run)
    state_of(run).phase = "rest"
    run.announce_unlock("Challenge met", "Chemistry")
    couch.tick(10)
    assert not couch.game.services.toasts.waiting


def test_the_code_lists_every_boss_and_maze_and_a_fight_earns_nothing(couch):
    for letter in "xidkfa":
        scancode = getattr(pygame, f"KSCAN_{letter.upper()}")
        couch.send(pygame.KEYDOWN, scancode=scancode, key=ord(letter))
        couch.send(pygame.KEYUP, scancode=scancode)
    assert sorted(couch.game.top.waves) == list(range(5, 71, 5))
    couch.tap(A, *BOSS_CODE, DOWN, RIGHT, B)
    run = set_out(couch)
    assert state_of(run).wave == 70
    assert_picked(state_of(run).survivors[0], 70)
    couch.play(fight(run, lambda: state_of(run).frames > 200))
    couch.game.router.go_home()
    assert couch.game.home.progress.peaks("") == {}
    assert not couch.game.home.progress.marks(CARDS_KEY)
    assert saves_of(couch.game.home, "survival").listed() == []


@pytest.mark.slow
@pytest.mark.parametrize("way", ["run", "host"])
def test_the_crowd_kernels_compile_behind_the_progress_screen_on_first_use(couch, monkeypatch, way):
    asked, compiled = [], threading.Event()

    def warm_up(report):
        asked.append(report)
        compiled.wait()

    monkeypatch.setattr(preloading, "is_compiled", lambda crowds=False: True)
    monkeypatch.setattr(mode_specs, "warm_up", lambda report, crowds: crowds and warm_up(report))
    couch.game.preloader.start()
    try:
        couch.tick(5)
        assert not asked
        if way == "run":
            couch.choose("main.survival", "camp.new")
            couch.tap(B)
        else:
            couch.choose("main.online")
            wait_until(lambda: couch.game.preloader.is_done)
            couch.wait_for("OnlineMenu")
            couch.tap(R)
            couch.choose("online.mode.label", "online.start.label")
        couch.tick(100)
        assert couch.screen == "LoadingScreen"
    finally:
        compiled.set()
    wait_until(lambda: couch.game.preloader.is_done)
    couch.play(input_scripts.wait_for(lambda: couch.screen != "LoadingScreen"))
    assert (couch.screen, len(asked)) == ({"run": "RunScreen", "host": "OnlineLobby"}[way], 1)
