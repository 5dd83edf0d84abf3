"""What each status does, and for how long."""

import pytest
from support.duel import LOCK, Duel, cast, casting, foe, hero, timed

from riftrune.sim.events import Blocked, Death, Dodge, Hit, Hurt, StatusApplied, Swing
from riftrune.sim.rows import NOBODY

HIT_PAUSE = 6


@pytest.mark.parametrize(
    ("spell", "player", "status", "frames"),
    [
        ("fireball", 1, "burn", HIT_PAUSE + 180),
        ("lightning_strike", 1, "stun", HIT_PAUSE + 24),
        ("glacier", 1, "freeze", HIT_PAUSE + 45),
        ("earth_stomp", 1, "armour_break", HIT_PAUSE + 240),
        ("light_beam", 1, "blind", HIT_PAUSE + 90),
        ("shadow_jump", 0, "invisibility", 90),
        ("ice_shield", 0, "ice_shield", 120),
    ],
)
def test_a_status_lasts_its_time(spell, player, status, frames):
    duel = casting(spell, foe(2.7), ticks=0)
    assert duel.frames_while(lambda: status in duel.statuses(player)) == frames


def test_a_perfect_cast_lengthens_the_ice_shield_but_not_invisibility():
    shield, jump = (casting(spell, frames=2, ticks=0) for spell in ("ice_shield", "shadow_jump"))
    assert (shield.frames_while(shield.statuses), jump.frames_while(jump.statuses)) == (144, 90)


def test_burn_takes_2_a_second_and_is_no_hit():
    duel = casting("fireball", foe(3), ticks=300)
    assert (duel.hp(1), len(duel.all(Hit)), len(duel.all(Hurt))) == (100 - 22 - 6, 1, 6)


def test_burn_kills_for_whoever_lit_it():
    (death,) = casting("fireball", foe(3, hp=24)).all(Death)
    assert death.killer == 0


def test_chill_takes_30_percent_of_the_speed_for_2_and_a_half_seconds():
    duel = casting("ice_shield", foe(1.5, timed(30, "B:1", 60, "right:60")), ticks=0)
    start = duel.at(1)[0]
    assert duel.frames_while(lambda: "chill" in duel.statuses(1)) == 150
    assert duel.at(1)[0] - start == pytest.approx(0.7 * 250 / 32)


@pytest.mark.parametrize(("gap", "freezes"), [(180, 1), (181, 0)])
def test_three_chills_within_6_seconds_freeze(gap, freezes):
    def thrice(script):
        return timed(1, script, 1 + gap, script, 1 + 2 * gap, script)

    shield = hero(thrice(cast("ice_shield", 1)))
    duel = Duel(shield, foe(2, thrice("none:20 B:1"), weapon="staff"), ticks=420)
    assert (len(duel.all(Blocked)), len(duel.all(StatusApplied, status="freeze"))) == (3, freezes)


def test_the_frozen_neither_walk_nor_swing_nor_dodge():
    duel = casting("glacier", foe(3, timed(54, "up+B:1 up:19 up+A:1 up:15")))
    assert (duel.at(1)[1], duel.all(Swing) + duel.all(Dodge)) == (-10, [])


@pytest.mark.parametrize(("after", "stuns"), [(119, 0), (120, 1)])
def test_a_freeze_leaves_2_seconds_of_immunity(after, stuns):
    thaws = 52 + HIT_PAUSE + 45
    lightning = timed(thaws + after - 28, cast("lightning_strike", 1))
    duel = Duel(hero(cast("glacier"), team=1), foe(3), foe(6, lightning, team=1), ticks=260)
    assert duel.when(Hit, move="lightning_strike") == [thaws + after]
    assert len(duel.all(StatusApplied, status="stun")) == stuns


def test_armour_break_adds_a_fifth_to_all_damage_taken():
    duel = Duel(hero(f"{cast('earth_stomp')} none:40 B:1", weapon="cannon"), foe(2))
    assert duel.hits() == [20, 14.4]


@pytest.mark.parametrize("spell", ["shadow_jump", "light_beam"])
def test_invisibility_and_blindness_break_and_prevent_a_lock(spell):
    duel = casting(spell, foe(9, timed(1, LOCK, 70, LOCK, 145, LOCK)), ticks=20)
    assert [duel.until(tick).fighter(1).target for tick in (22, 80, 150)] == [0, NOBODY, 0]


@pytest.mark.parametrize(("ahead", "hits", "left"), [(5.5, 1, []), (9, 0, ["invisibility"])])
def test_hitting_a_player_ends_invisibility_but_a_miss_does_not(ahead, hits, left):
    duel = Duel(hero(f"{cast('shadow_jump')} none:20 B:2"), foe(ahead), ticks=0).until(70)
    assert duel.all(StatusApplied, status="invisibility") and duel.all(Swing)
    assert (len(duel.hits()), duel.statuses()) == (hits, left)
