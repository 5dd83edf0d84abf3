"""Walking, the dodge, and what B and X mean by how long they are held."""

import pytest
from support.duel import Duel, cast, foe, hero, timed

from riftrune.sim.events import Cast, Dodge, PanelChanged, Swing


def attacks(script, **more):
    return [event.attack for event in Duel(hero(script, **more)).all(Swing)]


def test_a_fighter_walks_250_pixels_a_second_in_all_directions():
    assert Duel(hero("right:60")).at() == (-10 + 250 / 32, -10)
    x, y = Duel(hero("up+right:30")).at()
    assert (x + 10, y + 10) == pytest.approx((2.762, -2.762), abs=0.005)


def test_of_opposite_directions_the_last_pressed_wins():
    assert Duel(hero("left:10 left+right:30")).at() == Duel(hero("right:20")).at()
    assert Duel(hero("up:10 up+down:10 up:10")).at() == Duel(hero("up:10")).at()
    assert Duel(hero("left+right:30")).at() == (-10, -10)


def test_the_edge_is_a_wall_that_does_no_harm():
    duel = Duel(hero("up+left:100 up+left+A:10"))
    assert (duel.at(), duel.hp()) == ((-15.625, -15.625), 100)


def test_b_swings_light_on_the_press_and_heavy_on_a_release_after_18_frames():
    assert attacks("B:17") == ["light"]
    assert attacks("B:18") == ["light", "heavy"]
    assert attacks("B:200") == ["light"]


def test_a_charged_heavy_waits_for_the_slowest_light_attack():
    assert attacks("B:18", weapon="shield_arm") == ["light", "heavy"]


def test_the_right_trigger_is_a_heavy_at_once():
    assert Duel(hero("RT:1")).when(Swing, attack="heavy") == [1]


def test_x_is_the_special_on_a_release_before_30_frames_and_the_panel_at_30():
    assert Duel(hero("X:29")).when(Swing, attack="special") == [30]
    duel = Duel(hero("X:30"))
    assert (duel.when(PanelChanged), duel.all(Swing)) == ([30], [])


def test_start_and_select_do_nothing():
    assert Duel(hero("start:1 select:1")).log == []


def test_a_dodge_covers_120_pixels_in_12_frames_where_one_steers_or_faces():
    assert Duel(hero("A:1"), ticks=12).at() == Duel(hero("A:1")).at() == (-6.25, -10)
    assert Duel(hero("down+A:1")).at() == (-10, -6.25)


@pytest.mark.parametrize(("frame", "hits"), [(1, []), (10, []), (11, [12])])
def test_a_dodge_is_invulnerable_on_frames_1_to_10(frame, hits):
    # The foe dodges into the wall, and so stays within the sweep that lands on tick 20.
    sweep = hero("none:10 X:1", weapon="staff", at=(-14, -10))
    assert Duel(sweep, foe(-5.6, timed(21 - frame, "left+A:1"))).hits() == hits


def test_the_48_frames_of_a_dodge_cooldown_start_when_it_ends():
    assert Duel(hero("A:1 none:1 " * 60)).when(Dodge) == [1, 61]


@pytest.mark.parametrize(
    ("first", "second", "kind", "ready"), [("B:1", "B:1", Swing, 27), ("A:1", "A:1", Dodge, 61)]
)
def test_an_action_is_buffered_for_6_frames(first, second, kind, ready):
    assert Duel(hero(timed(1, first, ready - 6, second))).when(kind) == [1, ready]
    assert Duel(hero(timed(1, first, ready - 7, second))).when(kind) == [1]


def test_a_spell_is_buffered_through_the_end_of_a_dodge():
    duel = Duel(hero("R:12 R+A:1 R+down:3 R+right:3 R+B:1"))
    assert duel.when(Cast) == [25]


def test_a_dodge_cancels_the_recovery_of_a_swing_but_not_of_a_spell():
    assert Duel(hero("B:1 none:7 A:1")).when(Dodge) == [9]
    assert Duel(hero(f"{cast('fireball')} none:10 A:1")).when(Dodge) == []


def test_nobody_dodges_out_of_mode_b():
    assert Duel(hero("L+R:12 L+R+A:1 L+R:10")).all(Dodge) == []
