"""From directions and B to a spell."""

from itertools import product

import pytest
from support.duel import SHOULDERS, Duel, cast, hero, keys, motion
from support.sloppy import outcomes

from riftrune.content.loader import built_in_catalog
from riftrune.sim.events import Cast, Fizzle, Swing

SPELLS = built_in_catalog().spells


def held(shoulders, script):
    """`script` inside a mode."""
    entries = [f"{shoulders}+{entry}" for entry in script.split()]
    return Duel(hero(" ".join([f"{shoulders}:12", *entries])), ticks=100)


@pytest.mark.parametrize(
    ("script", "spell"),
    [
        ("down:1 right:1 B:1", "fireball"),
        ("down:3 down+right:3 right:3 B:1", "fireball"),
        ("down:3 down+right:3 B:1", "fireball"),
        ("down:4 none:3 right:4 B:1", "fireball"),
        ("down:4 right:4 right+up:2 B:1", "fireball"),
        ("down:4 down+left:1 right:4 B:1", "fireball"),
        ("up:4 left:4 down:4 right:4 B:1", "fireball"),
        ("right:3 down:3 right:3 B:1", "lightning_strike"),
        ("right:3 down:3 down+right:3 B:1", "lightning_strike"),
        ("right:3 right+down:2 down:3 down+right:2 right:3 B:1", "lightning_strike"),
        ("right:12 down:12 right:3 B:1", "lightning_strike"),
        ("left:4 left+right:2 right:4 B:1", "earth_stomp"),
        ("left:4 left+right:4 left+right+B:1", "earth_stomp"),
        ("up:4 up+down:2 down:4 B:1", "shadow_jump"),
        ("up:3 up+right:3 right:3 B:1", "light_beam"),
    ],
)
def test_mode_r_reads_presses_however_they_roll_or_overlap(script, spell):
    assert held("R", script).spells == [spell]


@pytest.mark.parametrize(
    "walk",
    [
        "right:20 R+right:12",
        "right:20 R+right:1",
        "R+right:12",
        "R:12 R+right:15",
        "R:12 R+right:60",
        "right:20 R+right:12 R+right+down:2",
        "right+up:20 R+right+up:12 R+right:4",
    ],
)
def test_walking_right_into_down_right_is_a_fireball(walk):
    assert Duel(hero(f"{walk} R+down:3 R+right:3 R+B:1")).spells == ["fireball"]


def test_a_fresh_press_after_a_walk_begins_a_lightning_strike():
    script = "right:20 R+right:12 R:2 R+right:3 R+down:3 R+right:3 R+B:1"
    assert Duel(hero(script)).spells == ["lightning_strike"]


@pytest.mark.parametrize(("early", "spell"), [(3, "lightning_strike"), (4, "fireball")])
def test_the_first_direction_may_land_3_frames_before_the_shoulder(early, spell):
    script = f"right:{early} R+right:4 R+down:5 R+right:5 R+B:1"
    assert Duel(hero(script)).spells == [spell]


def test_a_slanted_walk_may_straighten_into_a_motion():
    assert held("R", "down+left:40 down:4 right:4 B:1").spells == ["fireball"]


@pytest.mark.parametrize(
    ("script", "spell"),
    [
        ("down:3 down+left:3 left:3 B:1", "frost_wall"),
        ("down:5 down+left:8 left:5 B:1", "frost_wall"),
        ("down:3 down+left:4 left:5 B:3", "frost_wall"),
        ("down+left:4 left:4 B:1", "heal_field"),
        ("left:4 down+left:4 down+left+B:1 down:2", "heal_field"),
        ("left:3 down+left:3 B:1", "heal_field"),
        ("down:2 down+left:5 left:1 none:2 left:5 B:1", "heal_field"),
        ("down:2 down+left:5 none:4 left:5 B:1", "heal_field"),
        ("left:5 none:2 down+left:5 down:2 B:1", "heal_field"),
        ("down:5 none:2 down+left:5 left:2 B:1", "frost_wall"),
        ("down:5 down+left:2 none:2 left:5 B:1", "frost_wall"),
        ("down:30 down+left:5 left:5 B:1", "heal_field"),
        ("up:2 up+right:5 right:1 down:1 down+left:5 left:2 B:1", "mirror_clone"),
        ("up:3 up+right:3 right:3 B:1", "plasma_bolt"),
        ("up:4 up+left:5 down+right:5 down:4 B:1", "steam_cloud"),
    ],
)
def test_mode_l_drops_rolled_and_half_diagonals_and_ignores_the_other_two(script, spell):
    assert held("L", script).spells == [spell]


@pytest.mark.parametrize(
    ("shoulders", "template", "spell"),
    [
        ("L", "down:{} down+left:{} left:{}", "frost_wall"),
        ("L", "left:{} down+left:{} down:{}", "frost_wall"),
        ("L", "up:{} up+right:{} right:{}", "plasma_bolt"),
        ("R", "right:2 down+right:{1} down:{2} down+right:1 right:{0}", "lightning_strike"),
    ],
)
def test_a_roll_casts_its_spell_however_uneven(shoulders, template, spell):
    for frames in [*product((1, 3, 6), (1, 4, 13), (1, 5)), (12, 4, 3)]:
        assert held(shoulders, f"{template.format(*frames)} B:1").spells == [spell], frames


@pytest.mark.parametrize("spell", built_in_catalog().spells_of_mode["L"], ids=lambda s: s.id)
def test_the_order_of_two_elements_is_free(spell):
    assert Duel(hero(motion("L", spell.motion[::-1])), ticks=40).spells == [spell.id]


@pytest.mark.parametrize(
    ("shoulders", "template", "limit"),
    [
        ("R", "down:{} right:3 B:1", 24),
        ("L", "up:{} right:3 B:1", 24),
        ("L+R", "left:10 down:{} right:3 B:1", 36 - 10),
        ("R", "down:3 right:{} B:1", 12),
        ("R", "down:3 right:1 none:{} B:1", 12 - 1),
        ("R", "down:3 B:{} right:3", 2),
    ],
)
def test_a_motion_has_24_frames_or_36_and_b_may_be_2_early_or_12_late(shoulders, template, limit):
    assert len(held(shoulders, template.format(limit)).spells) == 1
    assert held(shoulders, template.format(limit + 1)).spells == []


def test_an_early_b_waits_for_the_last_direction_rather_than_cast_with_the_walk():
    assert held("R", "up:14 down:5 down+B:2 right:5").spells == ["fireball"]


def test_walking_away_straight_after_b_keeps_the_spell():
    assert held("R", "down:14 left:4 B:1 up:10").spells == ["ice_shield"]


@pytest.mark.parametrize(
    ("shoulders", "template", "limit"),
    [
        ("R", "down:4 right:{} B:1", 8 - 4),
        ("L", "up:4 right:{} B:1", 8 - 4),
        ("R", "right:4 down:4 right:{} B:1", 13 - 8),
        ("L+R", "left:4 down:4 right:{} B:1", 13 - 8),
    ],
)
def test_perfect_is_8_frames_from_first_direction_to_b_or_13_with_three_strokes(
    shoulders, template, limit
):
    casts = [held(shoulders, template.format(frames)).all(Cast) for frames in (limit, limit + 1)]
    assert [event.perfect for (event,) in casts] == [True, False]


@pytest.mark.parametrize(
    ("shoulders", "script"),
    [("R", "up:3 left:3 B:1"), ("L", "up:3 left:3 B:1"), ("L+R", "down:3 right:3 B:1")],
)
def test_a_failed_motion_fizzles_and_costs_no_more_than_the_mode(shoulders, script):
    duel = held(shoulders, script)
    assert [event.reason for event in duel.all(Fizzle)] == ["motion"]
    assert not duel.all(Cast) + duel.all(Swing)
    assert duel.magic() == held(shoulders, "none:7").magic()


@pytest.mark.parametrize("script", ["R:12 R+B:1", "R:2 R+B:1", "right:9 R+right:30 R+right+B:1"])
def test_b_without_a_motion_swings(script):
    duel = Duel(hero(script))
    assert (len(duel.all(Swing)), duel.all(Fizzle)) == (1, [])


def test_a_motion_without_a_shoulder_is_only_a_walk():
    duel = Duel(hero("down:3 right:3 B:1"))
    assert (duel.spells, len(duel.all(Swing))) == ([], 1)


def test_holding_b_after_a_cast_charges_no_heavy():
    assert held("R", "down:3 right:3 B:40").all(Swing) == []


def test_a_spell_on_cooldown_does_not_fall_back_to_a_shorter_one():
    duel = Duel(hero(f"{cast('lightning_strike')} none:20 {cast('lightning_strike')}"))
    assert duel.spells == ["lightning_strike"]
    assert [event.reason for event in duel.all(Fizzle)] == ["cooldown"]


def test_directions_are_absolute_unless_mode_r_is_mirrored():
    def spells(script, **more):
        return Duel(hero(script, facing="left", **more)).spells

    assert spells(motion("R", "↓←")) == ["ice_shield"]
    assert spells(motion("R", "↓←"), options="mirror_motions") == ["fireball"]
    assert spells("R+right:30 " + motion("R", "↓←"), options="mirror_motions") == ["fireball"]
    assert spells("right:1 " + motion("R", "↓←"), options="mirror_motions") == ["ice_shield"]
    assert spells(motion("L", "↓←"), options="mirror_motions") == ["frost_wall"]


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_combo_assist_reaches_every_spell_with_one_direction_and_is_never_perfect(spell):
    script = motion(SHOULDERS[spell.mode], spell.assist, frames=2)
    duel = Duel(hero(script, options="combo_assist"), ticks=30)
    assert duel.all(Cast) == [Cast(0, spell.id, perfect=False)]


@pytest.mark.parametrize("spell", SPELLS.values(), ids=SPELLS)
def test_an_assisted_cast_is_no_quicker_than_the_slowest_perfect_motion(spell):
    shoulders = SHOULDERS[spell.mode]
    drawn = Duel(hero(motion(shoulders, spell.motion, frames=4)), ticks=30)
    script = f"{shoulders}:12 {shoulders}+{keys(spell.assist_direction)}+B:2"
    assisted = Duel(hero(script, options="combo_assist"), ticks=30)
    (by_motion,), (by_assist,) = drawn.when(Cast, perfect=True), assisted.when(Cast, spell=spell.id)
    assert by_motion <= by_assist <= by_motion + 1


@pytest.mark.parametrize("walking", [False, True], ids=["standing", "walking"])
def test_sloppy_motions_give_the_intended_spell_98_times_in_100_and_a_wrong_one_in_200(walking):
    trials = 60
    counts = [outcomes(spell, trials, walking) for spell in SPELLS]
    total = trials * len(SPELLS)
    assert sum(count["intended"] for count in counts) >= 0.98 * total
    assert sum(count["wrong"] for count in counts) < 0.005 * total
    assert min(count["intended"] for count in counts) >= 0.95 * trials
