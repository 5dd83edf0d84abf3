"""What the hands hold and tap when a menu comes between them and the fight."""

import pygame
import pytest
from support import input_scripts

from riftrune.sim.buttons import DOWN, RIGHT, SELECT, START, A, B, R, X
from riftrune.sim.events import Cast, Swing

TAPPING = [B, B] + [0] * 10


def events_of(couch, kind):
    """A list that fills as the match goes on."""
    world, seen, ticks = couch.game.top.world, [], set()

    def watch():
        if world.state.tick not in ticks:
            ticks.add(world.state.tick)
            seen.extend(event for event in world.events if isinstance(event, kind))

    couch.companions.append(watch)
    return seen


def pause(couch, way):
    if way == "focus":
        couch.send(pygame.WINDOWFOCUSLOST)
    else:
        couch.tap(SELECT if way == "moves" else START)
    assert not couch.game.top.is_play
    couch.tick(5)
    couch.tap(A if way == "moves" else B)
    assert couch.game.top.is_play


@pytest.mark.parametrize("way", ["start", "moves", "focus"])
def test_another_player_s_pause_keeps_a_heavy_attack_charged(couch, way):
    other = couch.plug()
    couch.start_match(other)
    other.hold(B)
    couch.tick(40)
    swings = events_of(couch, Swing)
    pause(couch, way)
    couch.tick(20)
    assert swings == []
    other.hold(0)
    couch.tick(30)
    assert len(swings) == 1


def test_a_button_that_another_player_presses_in_the_pause_is_held_after_it(couch):
    other = couch.plug()
    world = couch.start_match(other)
    couch.tap(START)
    other.hold(B)
    couch.tick(5)
    couch.tap(B)
    couch.tick(5)
    assert [fighter.input_state.bits & B for fighter in world.state.fighters] == [0, B]


def test_a_heavy_attack_is_still_charged_after_its_pad_has_dropped_out(couch):
    other = couch.plug()
    couch.start_match(other)
    other.hold(B)
    couch.tick(40)
    swings = events_of(couch, Swing)
    other.unplug()
    couch.tick(5)
    other.plug()
    couch.tick()
    other.hold(B)
    couch.tick(5)
    assert (couch.screen, swings) == ("MatchScreen", [])


def test_a_shoulder_is_still_held_after_a_pause_even_if_it_was_let_go_in_it(couch):
    other = couch.plug()
    couch.start_match(other)
    casts = events_of(couch, Cast)
    other.hold(R)
    couch.tick(15)
    couch.tap(START)
    other.tap(0)
    other.hold(R)
    couch.tap(START)
    couch.play([R | DOWN] * 3 + [R | RIGHT] * 3 + [R | B] * 20, other)
    assert [(cast.player, cast.spell) for cast in casts] == [(1, "fireball")]


def test_keys_and_the_mouse_button_are_still_held_after_a_pause(couch):
    couch.choose("main.arena")
    couch.key("RETURN")
    couch.key("RETURN")
    couch.wait_for("MatchScreen")
    couch.tick(190)
    couch.send(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=1)
    couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_U)
    couch.key("ESCAPE")
    couch.key("SPACE")
    couch.send(pygame.MOUSEMOTION, pos=(6, 6))
    assert couch.game.top.world.state.fighters[0].input_state.bits & 0xFFF == B | X


def test_tapping_on_after_the_last_blow_does_not_choose_a_rematch(couch):
    couch.game.services.change_settings(best_of=1)
    world = couch.start_match(couch.plug())
    world.bodies.at[1].hp = 1
    world.bodies.at[1].x, world.bodies.at[1].y = world.bodies.at[0].x + 9, world.bodies.at[0].y
    couch.play(TAPPING * 30)
    assert couch.screen == "ScoreScreen"
    couch.play([*input_scripts.hold(0, 31), B])
    assert couch.screen != "ScoreScreen"


def test_tapping_does_not_dismiss_a_pause_that_nobody_or_somebody_else_asked_for(couch):
    other = couch.plug()
    couch.start_match(other)
    couch.play(TAPPING)
    couch.send(pygame.WINDOWFOCUSLOST)
    couch.play(TAPPING * 8)
    assert couch.screen == "PauseScreen"
    couch.tap(START, A)
    couch.tap(SELECT, pad=other)
    couch.tap(A, A)
    assert couch.screen == "MovesScreen"


def test_slow_presses_work_a_menu_that_has_been_open_for_two_seconds(couch):
    slow = [B, *input_scripts.hold(0, 39)]
    couch.start_match()
    couch.play(slow * 2)
    couch.send(pygame.WINDOWFOCUSLOST)
    couch.play(slow * 2)
    assert couch.screen == "PauseScreen"
    couch.play(slow * 3)
    assert couch.screen == "MatchScreen"


def test_whoever_pauses_in_the_middle_of_tapping_works_the_menu_at_once(couch):
    couch.start_match()
    couch.tap(B, START, B)
    assert couch.screen == "MatchScreen"
