"""Cancels, counter-hits, scaling along a string and its limit, and the burst."""

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, timed

from riftrune.match.report import describe
from riftrune.sim.combat.hits import COUNTER_HITSTUN_FRAMES
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.events import (
    BurstOut,
    Cancelled,
    Cast,
    Countered,
    Dodge,
    Fizzle,
    Hit,
    Released,
    StringEnded,
)
from riftrune.sim.units import ONE

FIREBALL = "R:3 R+down:5 R+right:5 R+B:1"
ESCAPE = "up+A:1 up:1 " * 60


def escaping(script, ahead=1.5, **more):
    """The foe mashes dodge from the first hit on."""
    first = Duel(hero(script, **more), foe(ahead)).when(Hit)[0]
    return Duel(hero(script, **more), foe(ahead, timed(first + 1, ESCAPE)))


@pytest.mark.parametrize("gap", [1, 5, 9])
def test_a_weapon_hit_cancels_into_a_spell_that_cannot_be_dodged(gap):
    duel = escaping(f"B:3 none:{gap} {FIREBALL}", weapon="shield_arm")
    assert duel.when(Cancelled) == duel.when(Cast) == [3 + gap + 14]
    assert duel.hits() == [13, 13.2]
    assert duel.all(StringEnded) == [StringEnded(0, 1, 2, 262 * ONE // 10)]


def test_a_miss_cannot_be_cancelled():
    duel = Duel(hero(f"B:3 none:1 {FIREBALL}", weapon="shield_arm"), foe(4))
    assert (duel.spells, [fizzle.reason for fizzle in duel.all(Fizzle)]) == ([], ["busy"])


def test_a_spell_entered_early_waits_for_the_hit():
    duel = Duel(hero("R:12 R+RT:1 R+up:1 R+right:1 R+B:1"), foe(1.5))
    assert duel.when(Cancelled) == [duel.when(Hit)[0] + 4 + 1]


def test_a_hit_in_a_start_up_is_a_counter_hit_with_more_hitstun():
    def first_dodge(script):
        duel = Duel(hero("B:1"), foe(1.5, f"{script} none:8 {ESCAPE}"))
        return duel.when(Dodge)[0], [describe(duel.world, e) for e in duel.all(Countered)]

    (plain, none), (countered, (event,)) = first_dodge("none:1"), first_dodge("RT:1")
    assert (none, event) == ([], {"type": "counter", "player": 0, "target": 1})
    assert countered - plain == COUNTER_HITSTUN_FRAMES


@pytest.mark.parametrize(("attack", "released"), [("none:17 B:1", 1), ("none:10 RT:1", 0)])
def test_only_a_heavy_blow_interrupts_a_spell_that_is_not_fragile(attack, released):
    duel = Duel(hero(attack), foe(1.5, cast("light_beam", 1)))
    assert duel.all(Countered, player=0)
    assert len(duel.all(Released, move="light_beam")) == released
    assert len(duel.all(Fizzle, reason="interrupted")) == 1 - released


def test_damage_scales_down_along_a_string_and_a_chance_to_dodge_ends_it():
    assert escaping("B:1 none:1 " * 30, 1, weapon="claw").hits() == [8, 4.8, 4]
    assert Duel(hero("B:1 none:1 " * 30), foe(1)).hits() == [10, 10, 10]


@pytest.mark.parametrize(("factor", "hits"), [(2, [16, 9.6, 8]), (4, [32, 15]), (8, [64])])
def test_no_bonus_takes_a_string_past_its_limit(factor, hits):
    duel = Duel(hero("B:1 none:1 " * 25, weapon="claw"), foe(1, hp=1000), ticks=0)
    duel.fighter(1).modifiers += (Modifier(("damage_taken",), mult=factor * ONE),)
    assert duel.until(49 if factor < 8 else 30).hits() == hits


@pytest.mark.parametrize("chord", ["R+A:1", "L:1 L+A:1", "A:1 A+R:1"])
def test_a_burst_escapes_a_string_and_throws_the_attacker_off_for_half_the_pool(chord):
    duel = Duel(hero(f"B:3 none:1 {FIREBALL}"), foe(1.5, timed(12, chord)), ticks=60)
    (burst,) = duel.all(BurstOut)
    assert describe(duel.world, burst) == {"type": "burst", "player": 1}
    assert (duel.hits(), duel.hp(0), duel.magic(1), duel.all(Dodge)) == ([10], 100, 240, [])
    assert duel.at(0)[0] == pytest.approx(-12.5, abs=0.2)


def test_a_burst_ends_a_stun():
    script = f"{LOCK} {cast('lightning_strike')}"
    (hit,) = Duel(hero(script), foe(2.5)).when(Hit)
    duel = Duel(hero(script), foe(2.5, timed(hit + 24, "R+A:1")), ticks=hit + 23)
    assert "stun" in duel.statuses(1) and "stun" not in duel.until(hit + 24).statuses(1)


def test_a_burst_needs_hitstun_and_half_the_pool():
    free = Duel(hero("R+A:1"))
    drained = Duel(hero(timed(300, "B:1")), foe(1.5, "R:308 R+A:1"), ticks=340)
    assert (free.all(BurstOut), len(free.all(Dodge))) == ([], 1)
    assert (drained.all(BurstOut), drained.hits()) == ([], [10])
