import pygame
import pytest
from support import input_scripts
from support.couch import quick_start
from support.legibility import faults_in
from support.virtual_pad import PLAYSTATION, XBOX

from riftrune.modes.arena.presets import RuleSet
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.screens.spec import start_match
from riftrune.screens.roster import Participant
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B


def test_a_new_player_fights_a_bot_after_three_presses(couch):
    couch.tap(B, B, B)
    couch.wait_for("MatchScreen")
    assert [each.bot for each in couch.game.top.participants] == [None, "beginner"]


def test_the_first_hint_shows_the_fireball_as_this_player_casts_it(couch):
    couch.tap(B, B, B)
    couch.wait_for("MatchScreen")
    assert ", ↓ → " in couch.texts()
    couch.game.services.change_settings(combo_assist=True)
    assert ", → " in couch.texts()


def test_the_first_hint_covers_no_variant(couch):
    rules = RuleSet(variants=("one_element", "minefield"))
    start_match(couch.game.services, [Participant(0), Participant(1, bot="normal")], 1, rules)
    couch.wait_for("MatchScreen")
    couch.tick(40)
    assert "fireball" in couch.texts() and not list(faults_in(couch.text_boxes()))


def test_bots_of_one_level_are_told_apart_by_their_seats(couch):
    quick_start(couch.game, "arena", ["normal", "expert", "normal"], arena="crucible")
    couch.wait_for("MatchScreen")
    names = [look.name for look in couch.game.top.style.looks]
    assert names == ["Player 1", "Bot Normal 2", "Bot Expert", "Bot Normal 4"]


def test_the_bot_makes_way_for_a_friend_with_the_same_model_of_pad(couch):
    couch.start_match(couch.plug())
    assert [each.bot for each in couch.game.top.participants] == [None, None]


def test_four_pads_and_no_fifth(couch):
    pads = [couch.pad, *(couch.plug() for _ in range(4))]
    couch.tap(B)
    for pad in pads:
        couch.tap(B, pad=pad)
    assert len(couch.game.top.participants) == 4
    assert couch.game.speaker.sounds[-1] == "menu_denied"


def test_the_match_waits_until_everyone_is_ready(couch):
    friend = couch.plug()
    couch.tap(B, B)
    couch.tap(B, pad=friend)
    couch.tap(B)
    couch.tick(120)
    assert couch.screen == "CouchLobby"


def test_nobody_starts_without_an_opponent(couch):
    couch.tap(B, B, *[DOWN] * 5, LEFT, START)
    couch.tick(120)
    assert "nobody to fight" in couch.texts()


def test_the_lobbys_choices_reach_the_match(couch):
    couch.tap(B, B, RIGHT, *[DOWN] * 3, RIGHT, DOWN)
    couch.tap(DOWN, RIGHT, DOWN, LEFT, DOWN, DOWN, LEFT, START)
    couch.wait_for("MatchScreen")
    setup = arena_of(couch.game.top.world).setup
    assert (setup.arena, setup.entrants[0].weapon) == ("rift_canyon", "staff")
    assert [each.bot for each in couch.game.top.participants] == [None, "normal", "master"]
    assert setup.teams == [0, 1, 1]


def test_a_player_in_the_second_seat_steers_their_own_fighter_after_the_first_has_left(couch):
    friend = couch.plug()
    couch.tap(B, B)
    couch.tap(B, pad=friend)
    couch.tap(A)
    couch.tap(B, pad=friend)
    couch.wait_for("MatchScreen")
    couch.tick(200)
    couch.play(input_scripts.hold(UP, 3), friend)
    assert couch.game.top.people == [1]
    assert couch.game.top.world.state.fighters[1].input_state.direction == UP


def test_only_whoever_paused_works_the_menu(couch):
    friend = couch.plug()
    world = couch.start_match(friend)
    couch.tap(START, pad=friend)
    paused_at = world.state.tick
    couch.tap(B, START, A)
    assert (couch.screen, world.state.tick) == ("PauseScreen", paused_at)
    couch.tap(B, pad=friend)
    assert world.state.tick > paused_at
    assert world.state.fighters[1].action is None


def test_the_move_list_and_scoreboard_are_one_press_away(couch):
    couch.start_match()
    couch.tap(SELECT)
    assert "Sun Lance" in couch.texts()
    assert "Damage 0" in couch.texts()


def test_an_unplugged_pad_pauses_and_keeps_its_seat(couch):
    friend = couch.plug()
    world = couch.start_match(friend)
    couch.pad.unplug()
    couch.tick(2)
    couch.tap(START, pad=friend)
    assert "Player 1 has lost their pad" in couch.texts()
    couch.pad.plug()
    couch.tap(0, START)
    couch.play(input_scripts.hold(DOWN, 3))
    assert [fighter.input_state.direction for fighter in world.state.fighters] == [DOWN, 0]


def test_the_keyboard_can_take_over_a_lost_pads_seat(couch):
    couch.start_match()
    couch.pad.unplug()
    couch.tick(2)
    couch.key("RETURN")
    couch.key("RETURN")
    assert couch.screen == "MatchScreen"


def test_losing_the_focus_pauses_and_releases_the_keys(couch):
    quick_start(couch.game, "arena", ["beginner"], seed=1, arena="crucible")
    world = couch.game.top.world
    couch.tick(190)
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_D)
    assert world.state.fighters[0].input_state.direction == RIGHT
    couch.send(pygame.WINDOWFOCUSLOST)
    assert couch.screen == "PauseScreen"
    couch.key("RETURN")
    assert (couch.screen, world.state.fighters[0].input_state.direction) == ("MatchScreen", 0)


@pytest.mark.slow
def test_a_rematch_keeps_nothing_of_the_old_match(couch):
    old = couch.start_match(couch.plug())
    couch.play(input_scripts.fight_standing_foe(couch.game))
    couch.tap(B)
    assert couch.screen == "ScoreScreen", "a thumb that is still mashing must not skip it"
    assert "PLAYER 1 WINS" in couch.texts()
    couch.tap(B)
    new = couch.game.top.world
    assert arena_of(old).state.standings[0].rounds_won == 2
    assert arena_of(new).state.standings[0].rounds_won == 0
    assert len(couch.game.stack) == 2


def test_giving_up_leads_to_the_lobby_with_everyone_still_seated(couch):
    couch.start_match(couch.plug())
    couch.tap(START)
    couch.choose("pause.give_up")
    assert (couch.screen, len(couch.game.top.participants)) == ("CouchLobby", 2)


def test_prompts_follow_the_device_last_used(couch):
    for model, label in ((XBOX, "A"), (PLAYSTATION, "✕")):
        couch.tap(DOWN, pad=couch.plug(model))
        assert f"{label} Choose" in couch.texts()
    couch.key("DOWN")
    assert "Enter Choose" in couch.texts()


def test_the_mouse_alone_changes_a_setting_and_starts_a_match(couch):
    couch.click_text("Settings")
    couch.click_text("AUDIO")
    couch.click_text("Mono")
    couch.click((660, 192))
    assert couch.game.services.settings.mono
    assert couch.game.services.settings.master < 20
    couch.click((0, 0), pygame.BUTTON_RIGHT)
    couch.click_text("Arena")
    couch.click((200, 200))
    couch.click((200, 200))
    couch.wait_for("MatchScreen")
