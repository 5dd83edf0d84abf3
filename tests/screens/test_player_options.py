"""Each player's own options: set with their pad, felt in their fighter, and kept."""

import pygame
from support import input_scripts
from support.couch import couch_in

from riftrune.profile.home import Home
from riftrune.profile.player_options import OPTION_NAMES, PlayerOptions
from riftrune.sim import buttons
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, R, X

ONE_DIRECTION = [*[R] * 14, *[R | RIGHT] * 3, *[R | RIGHT | B] * 2, *[0] * 10]


def to_row(name):
    return [DOWN] * OPTION_NAMES.index(name)


def join(couch):
    friend = couch.plug()
    couch.choose("main.arena")
    couch.tap(B)
    couch.tap(B, pad=friend)
    return friend


def spells(world):
    return [fighter.slots[0].spell for fighter in world.state.fighters]


def test_a_player_sets_their_assist_in_the_lobby_and_keeps_it_to_themselves(tmp_path):
    with couch_in(tmp_path) as couch:
        friend = join(couch)
        couch.tap(UP, B, B, pad=friend)
        couch.tap(A)
        assert couch.screen == "PlayerOptionsScreen"  # only whoever opened it closes it
        couch.tap(A, pad=friend)
        assert couch.texts().count("Assist") == 1
    with couch_in(tmp_path) as couch:
        world = couch.start_match(friend := couch.plug())
        for pad, word in (couch.pad, "+ motion +"), (friend, "+ direction +"):
            couch.play([R] * 25, pad)
            assert word in couch.texts()
            couch.play(ONE_DIRECTION, pad)
        assert spells(world) == ["", "fireball"]


def test_everyone_works_their_own_column_from_the_pause_menu(couch):
    world = couch.start_match(friend := couch.plug())
    couch.tap(START)
    couch.choose("player_options.title")
    couch.tap(*to_row("auto_lock"), B)
    couch.tap(*to_row("steering"), RIGHT, DOWN, B, pad=friend)
    couch.tap(A, A)
    first, second = (fighter.input_state.bits for fighter in world.state.fighters)
    assert first == 0
    assert second == buttons.AUTO_LOCK | buttons.STROKES_MOVE | buttons.MIRROR_MOTIONS


def test_a_players_assist_arrows_are_their_own(couch):
    friend = join(couch)
    couch.tap(UP, B, B, *to_row("assist_spells"), B, DOWN, DOWN, RIGHT, pad=friend)
    couch.tap(RIGHT, A)
    couch.tap(A, A, pad=friend)
    settings = couch.game.services.settings
    assert settings.options_of(0) == PlayerOptions()
    assert settings.options_of(1).assist_spells["r_right"] == "ice_shield"
    couch.tap(START)
    couch.tap(START, pad=friend)
    couch.wait_for("MatchScreen")
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    couch.play(ONE_DIRECTION, friend)
    assert spells(world) == ["", "ice_shield"]


def test_the_move_list_shows_the_arrows_of_whoever_opened_it(couch):
    couch.game.services.change_settings(players={1: {"combo_assist": True}})
    friend, sizes = join(couch), []
    for pad in couch.pad, friend:
        couch.tap(SELECT, pad=pad)
        couch.text_boxes()
        sizes.append(len(couch.game.frame().overlay.data))
        couch.tap(A, pad=pad)
    assert sizes[0] > sizes[1]


def test_the_shared_settings_count_for_all_who_have_not_chosen_otherwise(tmp_path):
    typed = "[accessibility]\ncombo_assist = true\n[assist_spells]\nr_up = 'fireball'"
    (tmp_path / "settings.toml").write_text(typed)
    shared = PlayerOptions(combo_assist=True, assist_spells={"r_up": "fireball"})
    with couch_in(tmp_path) as couch:
        services = couch.game.services
        assert [services.settings.options_of(seat) for seat in range(4)] == [shared] * 4
        join(couch)
        couch.tap(UP, B, B)
        services.change_settings(auto_lock=False)
        first, second = (services.options_of(seat) for seat in (0, 1))
        assert (first.combo_assist, second.combo_assist, first.auto_lock) == (False, True, False)
        couch.tap(X)
        assert services.options_of(0) == second


def test_a_players_table_survives_its_file_and_a_fault_in_it_is_named(tmp_path):
    typed = "[Player-2]\nsteering = 'Split'\nauto_lok = false\nassist_spells.r_up = 'fireball'"
    (tmp_path / "settings.toml").write_text(typed)
    home, other = Home(tmp_path), Home(tmp_path)
    (notice,) = home.take_notices()
    assert "player_2" in str(notice) and "auto_lock" in str(notice)
    for seat, each in enumerate((home, other)):
        players = each.settings.players | {2 * seat: {"momentum": False}}
        each.settings = each.settings.replace(players=players)
        assert each.save()
    assert Home(tmp_path).settings.players == {
        0: {"momentum": False},
        1: {"steering": "split", "assist_spells": {"r_up": "fireball"}},
        2: {"momentum": False},
    }


def test_split_steering_walks_by_the_stick_and_draws_on_the_d_pad(couch):
    couch.game.services.change_settings(players={0: {"steering": "split"}})
    world = couch.start_match()
    body = world.bodies.at[0]
    couch.play([DOWN] * 3)
    assert body.moved_y > 0  # so far, the pad may lack a stick
    couch.pad.stick(1, 0)
    couch.play([*[R] * 14, *[R | DOWN] * 4, *[R | LEFT] * 4, R | B, R])
    assert (body.moved_x > 0, body.moved_y, spells(world)[0]) == (True, 0, "ice_shield")


def test_split_steering_walks_by_wasd_and_draws_with_the_arrows(couch):
    couch.game.services.change_settings(steering="split")
    couch.choose("main.arena")
    couch.key("J")
    couch.key("J")
    couch.wait_for("MatchScreen")
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    for name in "D", "DOWN":
        couch.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{name}"))
    body, input_state = world.bodies.at[0], world.state.fighters[0].input_state
    assert (body.moved_x > 0, body.moved_y, input_state.direction) == (True, 0, DOWN)
