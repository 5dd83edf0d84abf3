"""Taps, modes and the target lock."""

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, motion

from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.sim import buttons
from riftrune.sim.events import Cast, Fizzle, Locked, ModeEntered, Swing
from riftrune.sim.rows import NOBODY

# Seen from the hero, clockwise: 2 is above, 1 is ahead and the nearest, 3 is below.
CROWD = foe(3), foe(2, aside=-4), foe(0, aside=5)


def targets(script, **more):
    return [event.target for event in Duel(hero(script, **more), *CROWD).all(Locked)]


def modes(script):
    duel = Duel(hero(script))
    return list(zip(duel.when(ModeEntered), [e.mode for e in duel.all(ModeEntered)], strict=True))


@pytest.mark.parametrize("shoulder", ["L", "R"])
def test_a_shoulder_is_a_tap_for_11_frames_and_a_mode_from_the_12th(shoulder):
    assert (targets(f"{shoulder}:11"), modes(f"{shoulder}:11")) == ([1], [])
    assert (targets(f"{shoulder}:12"), modes(f"{shoulder}:12")) == ([], [(12, shoulder)])


def test_r_cycles_clockwise_and_l_the_other_way():
    assert targets("R:2 none:12 " * 4) == [1, 3, 2, 1]
    assert targets("L:2 none:12 " * 4) == [1, 2, 3, 1]


def test_the_target_switches_at_most_every_12_frames():
    assert targets("R:1 none:10 R:1") == [1]
    assert targets("R:1 none:11 R:1") == [1, 3]


@pytest.mark.parametrize("chord", ["L+R:4", "L:5 L+R:3", "R:5 L+R:3 L:2"])
def test_both_shoulders_within_5_frames_lock_the_nearest(chord):
    assert targets(f"R:1 none:14 R:1 none:14 {chord}") == [1, 3, 1]


def test_shoulders_6_frames_apart_are_two_taps():
    assert targets("R:1 none:14 R:6 L+R:2 L:1") == [1, 3]


def test_the_second_shoulder_enters_mode_b_after_12_frames():
    assert modes("L+R:12") == [(12, "B")]
    assert modes("R:20 L+R:11 R:20") == [(12, "R")]
    assert modes("R:20 L+R:12") == [(12, "R"), (32, "B")]


def test_leaving_mode_b_has_6_frames_of_grace_every_time():
    assert modes("L+R:12 R:6 L+R:5") == [(12, "B")]
    assert modes("L+R:12 R:7 L+R:12 R:7") == [(12, "B"), (19, "R"), (31, "B"), (38, "R")]
    assert Duel(hero("L+R:12 L+R+left:4 L+R+down:4 R+right:4 B:1")).spells == ["meteor"]


def test_leaving_a_mode_is_no_tap():
    assert targets("L+R:20 L:10 none:20 R:30") == []


def test_the_other_shoulder_switches_target_within_a_mode_unless_that_is_turned_off():
    script = "R:14 L+R:3 R:14 L+R:3 R:3"
    assert targets(script) == [1, 2]
    assert targets(script, options="no_switch_in_mode") == []


def test_a_switch_in_the_middle_of_a_motion_keeps_the_spell():
    duel = Duel(hero("R:14 R+down:4 L+R+right:4 L+R+B:1 R:5"), *CROWD)
    assert duel.spells == ["fireball"]


@pytest.mark.parametrize(
    ("script", "spell"),
    [
        ("R+down:3 R+right:3 R+B:1 R:10", "fireball"),
        ("R+down:3 R+right:3 R+B:1", "fireball"),
        ("R+down:3 R+down+right+B:1", "fireball"),
        ("L+up:3 L+right:3 L+B:1", "plasma_bolt"),
        ("L+R+left:2 L+R+down:2 L+R+right:2 L+R+B:1", "meteor"),
    ],
)
def test_a_motion_finished_early_casts_on_frame_12_with_no_tap_and_no_swing(script, spell):
    duel = Duel(hero(script), *CROWD)
    assert duel.when(Cast, spell=spell) == [12]
    assert not duel.all(Locked) + duel.all(Swing) + duel.all(Fizzle)


def test_a_shoulder_let_go_while_a_motion_is_still_in_doubt_is_no_tap():
    duel = Duel(hero("R+down:3 R+down+right+B:1 right:3"), *CROWD)
    assert (duel.spells, duel.all(Locked)) == (["fireball"], [])


def test_modes_r_and_l_walk_at_full_speed_and_mode_b_stands_still():
    walked = Duel(hero("right:30")).at()
    for script in "right:10 R+right:20", "right:10 L+right:20", "R:12 R+right:42":
        assert Duel(hero(script)).at() == walked
    assert Duel(hero("L+R:12 L+R+right:30")).at() == (-10, -10)


def test_momentum_carries_a_walk_through_mode_b():
    duel = Duel(hero("right:10 L+R+right:12 L+R+up:18", options="momentum"), ticks=40)
    assert duel.at() == Duel(hero("right:40")).at()


def test_a_spell_aims_at_the_lock_else_along_the_facing_from_before_the_motion():
    below = foe(0.65, aside=6)
    assert Duel(hero(f"{LOCK} {cast('fireball')}"), below).hits() == [22]
    assert Duel(hero(cast("fireball")), below).hits() == []
    assert Duel(hero(cast("fireball"), facing="down"), below).hits() == [22]
    assert Duel(hero(f"down:1 {cast('fireball')}"), below).hits() == [22]


def aiming(script, step, *foes):
    duel = Duel(hero(), *foes, ticks=0)
    duel.session.players[0] = ScriptedPlayer(parse_script(script), buttons.aim_bits(step))
    return duel.until(120)


def test_the_aim_stick_beats_the_facing_and_loses_to_a_tapped_lock():
    down = buttons.AIM_STEPS // 4
    assert aiming(cast("fireball"), down, foe(0.65, aside=6)).hits() == [22]
    assert aiming(f"{LOCK} {cast('fireball')}", down, foe(6)).hits() == [22]
    assert aiming(cast("fireball"), down, foe(6, aside=0.65)).hits() == []


def test_blindness_takes_away_the_aim_stick():
    beamer = foe(6, cast("light_beam", 1), aside=0.13)
    duel = aiming(f"none:50 {cast('plasma_bolt', 1)}", buttons.AIM_STEPS // 4, beamer)
    assert (duel.hits(0), duel.hits(1)) == ([24], [19.2])


def test_the_aim_stick_picks_the_foe_that_it_points_at():
    assert aiming(LOCK, buttons.AIM_STEPS // 4, *CROWD).fighter().target == 3


def test_auto_lock_takes_the_nearest_and_leaves_a_chosen_target_alone():
    assert targets("", options="auto_lock") == [1]
    assert targets("none:20 R:1", options="auto_lock") == [1, 3]


def test_a_teammate_is_never_locked():
    duel = Duel(hero(LOCK, team=1), foe(2, team=1), foe(6))
    assert duel.fighter().target == 2


def test_a_pillar_prevents_a_lock_and_suspends_one_that_is_held():
    behind = {"at": (-3, -6)}
    assert Duel(hero(LOCK, at=(-9, -6)), behind).fighter().target == NOBODY
    duel = Duel(hero(f"{LOCK} down:30 {motion('R', '↓→', 1)}", at=(-9, -11)), behind, ticks=50)
    assert duel.fighter().target == 1
    assert (duel.body().face_x, duel.body().face_y > 0) == (0, True)
