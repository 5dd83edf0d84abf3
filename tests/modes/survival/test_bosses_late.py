"""The spider queen, the frost giant, the necromancer and the dragon."""

from itertools import pairwise
from math import dist

import pytest
from support.fray import tough
from support.lair import Lair

from riftrune.modes.coop.rules.bosses.state import (
    ArmourBroke,
    ArmourGrew,
    BossLanded,
    BossTeleported,
    BossTookOff,
)
from riftrune.sim import events
from riftrune.sim.units import ONE, TILE


def against(boss, move, at, script=""):
    return Lair(boss, tough(at=at), only=[move]).until_marked(move).press(script)


def beside_a_web():
    lair = against("spider_queen", "queen_web", (0, 6)).play(90).allow()
    web, *others = lair.fields("queen_web")
    assert len(others) >= 3
    lair.world.state.zones = [web]
    x, y = lair.spot(web)
    return lair.stand(12, 0).play(200).stand(x - 1.7, y)


def test_a_web_roots_whoever_walks_in_and_they_can_still_swing():
    lair = beside_a_web().press("right:5").play(5)
    place = lair.at()
    lair.press("left:20 A:1 none:5 B:1").play(60)
    assert lair.statuses() == ["root"] and lair.at() == place and lair.all(events.Swing)
    assert not lair.fields("queen_web") and not lair.all(events.Dodge)


def test_a_hop_clears_a_web():
    lair = beside_a_web().press("right+A:1").play(30)
    assert lair.fields("queen_web") and not lair.statuses()


def test_the_queens_brood_hatches_from_marks_and_has_a_limit():
    lair = against("spider_queen", "queen_brood", (0, 10))
    assert not lair.play(40).enemies() and len(lair.play(10).enemies("spiderling")) == 30
    assert len(lair.play(1800).enemies("spiderling")) == 90


@pytest.mark.parametrize(("at", "is_hit"), [((0, 11), True), ((11.2, 7.5), False)])
def test_acid_comes_in_three_fans_which_a_pillar_stops(at, is_hit):
    lair = against("spider_queen", "queen_acid", at)
    assert len({(mark.shape.dx, mark.shape.dy) for mark in lair.marks("queen_acid")}) == 5
    lair.play(190)
    assert len(lair.all(events.Released, move="queen_acid")) == 3
    assert bool(lair.taken("queen_acid")) == is_hit


def test_ice_armour_takes_70_percent_off_breaks_with_a_stagger_and_grows_back():
    lair = Lair("frost_giant", tough(at=(0, 2)), only=[])
    lair.boss.hp = lair.boss.max_hp = lair.foe.armoured_hp = 400 * ONE

    def swing():
        return lair.stand(lair.at(lair.row)[0], lair.at(lair.row)[1] + 2).press("B:1").play(70)

    assert swing().cuts() == [3] and 0 < lair.foe.armour < ONE
    while lair.foe.armour and lair.tick < 1000:
        swing()
    assert len(lair.all(ArmourBroke)) == 1 and lair.foe.stance == "dazed"
    lair.play_until(lambda: lair.foe.stance == "ground")
    assert swing().cuts()[-1] == 10
    lair.until_event(ArmourGrew)
    assert lair.foe.armour == ONE and swing().cuts()[-1] == 3


def test_breaking_the_armour_calls_off_the_giants_move():
    lair = against("frost_giant", "giant_stomp", (0, 2.2)).stand(0, 2.2)
    lair.leave_hp(0.9501).press("B:1").play(100)
    assert lair.all(ArmourBroke) and not lair.all(events.Burst, move="giant_stomp")


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:50 up:40", 0)])
def test_the_ring_of_marks_bursts_in_turn_and_is_left_where_it_has_burst(script, hits):
    lair = against("frost_giant", "giant_ring", (0, 8), script)
    *ring, middle = lair.marks("giant_ring")
    assert all(3.4 < dist(lair.spot(mark), (0, 8)) < 3.7 for mark in ring)
    assert all(first.until < second.until for first, second in pairwise([*ring, middle]))
    assert len(lair.play(110).taken("giant_ring")) == hits


def test_icicles_rain_all_around_the_player():
    lair = against("frost_giant", "giant_icicles", (0, 5)).play(180)
    bursts = lair.all(events.Burst, move="giant_icicles")
    spots = {lair.in_tiles((burst.shape.x, burst.shape.y)) for burst in bursts}
    assert len(spots) == 26 and all(dist(spot, (0, 5)) < 6.1 for spot in spots)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:48 left+A:1", 0)])
def test_a_hop_clears_the_giants_stomp(script, hits):
    lair = against("frost_giant", "giant_stomp", (0, 4), script).play(54)
    assert lair.gap(lair.row) < 6 and len(lair.taken("giant_stomp")) == hits


def test_the_necromancer_floats_away_and_does_not_hurt_to_touch():
    lair = Lair("necromancer", tough("up:30", at=(0, 2)), only=[]).play(400)
    assert lair.gap(lair.row) == pytest.approx(7, abs=1) and not lair.lost()


def test_the_necromancer_arrives_on_his_mark_with_a_volley():
    lair = against("necromancer", "necro_teleport", (0, 3))
    goal = lair.spot(lair.marks("necro_teleport")[0])
    assert lair.play(45).at(lair.row) == (0, 0) and not lair.marks("necro_volley")
    lair.until_event(BossTeleported)
    assert dist(lair.at(lair.row), goal) < 0.01
    assert [lair.spot(mark) for mark in lair.marks("necro_volley")] == [lair.at(lair.row)] * 12
    assert lair.play(120).taken("necro_volley")


def test_skeletons_rise_from_glows_that_do_no_harm():
    lair = against("necromancer", "necro_summon", (0, 6))
    glows = [lair.spot(mark) for mark in lair.marks("necro_summon")]
    assert not lair.play(70).enemies()
    risen = [lair.in_tiles(one.at) for one in lair.play(40).all(events.CrowdSpawned)]
    assert risen == glows and lair.enemies("skeleton") and not lair.taken("necro_summon")


def test_the_necromancers_bolts_curve_toward_the_player_and_slow():
    lair = against("necromancer", "necro_bolt", (0, 9), "none:30 right:25").play(150)
    assert lair.taken("necro_bolt") and "slow" in lair.statuses()


def aloft(*moves, share=1):
    lair = Lair("dragon", tough(at=(0, 9)), only=["dragon_take_off"]).leave_hp(share)
    return lair.until_event(BossTookOff).play(40).allow(*moves)


def test_the_dragon_is_hurt_only_when_it_has_landed():
    lair = aloft()
    hp = lair.hp()
    for _ in range(5):
        x, y = lair.at(lair.row)
        lair.stand(x, y - 0.5).press("B:1").play(30)
    assert len(lair.all(events.Swing)) == 5 and lair.foe.altitude == ONE
    assert not lair.lost(lair.row) and lair.hp() >= hp
    lair.stand(0, 0).allow("dragon_dive").until_event(BossLanded).play(30)
    assert lair.stand(0, 2.5).press("B:1").play(10).lost(lair.row) and not lair.foe.altitude


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:20 right:45", 0)])
def test_the_dive_ends_on_a_shadow_that_can_be_left_on_foot(script, hits):
    lair = aloft("dragon_dive").until_marked("dragon_dive").press(script)
    shadow = lair.spot(lair.marks("dragon_dive")[0])
    lair.until_event(BossLanded)
    assert dist(lair.at(lair.row), shadow) < 0.01 and len(lair.taken("dragon_dive")) == hits


@pytest.mark.parametrize(("share", "dives"), [(0.36, 1), (0.34, 2)])
def test_enraged_the_dragon_dives_twice(share, dives):
    lair = aloft("dragon_dive", share=share).until_event(BossLanded).play(300)
    assert len(lair.all(BossLanded)) == len(lair.taken("dragon_dive")) == dives
    assert lair.foe.stance == "ground"


def test_fireballs_come_only_in_flight_and_the_dragon_flies_on():
    assert not Lair("dragon", only=["dragon_fireball"]).play(300).starts("dragon_fireball")
    lair = aloft("dragon_fireball").until_marked("dragon_fireball")
    before = lair.at(lair.row)
    assert dist(lair.play(60).at(lair.row), before) > 3 and "burn" in lair.statuses()


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up+A:1", 0)])
def test_the_fire_arc_is_hopped_and_spares_the_dragons_back(script, hits):
    lair = Lair("dragon", tough(at=(0, 8)), tough(at=(0, -9)), only=["dragon_breath"])
    lair.play_until(lambda: any(z.shape.radius > 6 * TILE for z in lair.fields("dragon_breath")))
    lair.press(script).play(60)
    assert (len(lair.taken("dragon_breath")), lair.taken("dragon_breath", 1)) == (hits, [])
