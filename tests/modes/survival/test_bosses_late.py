"""The spider queen, the frost giant, the necromancer and the dragon."""

from itertools import pairwise
from math import dist

import pytest
from support.boss_harness import BossHarness
from support.survival_harness import tough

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
    return BossHarness(boss, tough(at=at), only=[move]).until_marked(move).press(script)


def beside_a_web():
    game = against("spider_queen", "queen_web", (0, 6)).play(90).allow()
    web, *others = game.fields("queen_web")
    assert len(others) >= 3
    game.world.state.zones = [web]
    x, y = game.spot(web)
    return game.stand(12, 0).play(200).stand(x - 1.7, y)


def test_a_web_roots_whoever_walks_in_and_they_can_still_swing():
    game = beside_a_web().press("right:5").play(5)
    place = game.at()
    game.press("left:20 A:1 none:5 B:1").play(60)
    assert game.statuses() == ["root"] and game.at() == place and game.all(events.Swing)
    assert not game.fields("queen_web") and not game.all(events.Dodge)


def test_a_hop_clears_a_web():
    game = beside_a_web().press("right+A:1").play(30)
    assert game.fields("queen_web") and not game.statuses()


def test_the_queens_brood_hatches_from_marks_and_has_a_limit():
    game = against("spider_queen", "queen_brood", (0, 10))
    assert not game.play(40).enemies() and len(game.play(10).enemies("spiderling")) == 30
    assert len(game.play(1800).enemies("spiderling")) == 90


@pytest.mark.parametrize(("at", "is_hit"), [((0, 11), True), ((11.2, 7.5), False)])
def test_acid_comes_in_three_fans_which_a_pillar_stops(at, is_hit):
    game = against("spider_queen", "queen_acid", at)
    assert len({(mark.shape.dx, mark.shape.dy) for mark in game.marks("queen_acid")}) == 5
    game.play(190)
    assert len(game.all(events.Released, move="queen_acid")) == 3
    assert bool(game.taken("queen_acid")) == is_hit


def test_ice_armour_takes_70_percent_off_breaks_with_a_stagger_and_grows_back():
    game = BossHarness("frost_giant", tough(at=(0, 2)), only=[])
    game.boss.hp = game.boss.max_hp = game.foe.armoured_hp = 400 * ONE

    def swing():
        return game.stand(game.at(game.row)[0], game.at(game.row)[1] + 2).press("B:1").play(70)

    assert swing().cuts() == [3] and 0 < game.foe.armour < ONE
    while game.foe.armour and game.tick < 1000:
        swing()
    assert len(game.all(ArmourBroke)) == 1 and game.foe.stance == "dazed"
    game.play_until(lambda: game.foe.stance == "ground")
    assert swing().cuts()[-1] == 10
    game.until_event(ArmourGrew)
    assert game.foe.armour == ONE and swing().cuts()[-1] == 3


def test_breaking_the_armour_calls_off_the_giants_move():
    game = against("frost_giant", "giant_stomp", (0, 2.2)).stand(0, 2.2)
    game.leave_hp(0.950001).press("B:1").play(100)
    assert game.all(ArmourBroke) and not game.all(events.Burst, move="giant_stomp")


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:50 up:40", 0)])
def test_the_ring_of_marks_bursts_in_turn_and_is_left_where_it_has_burst(script, hits):
    game = against("frost_giant", "giant_ring", (0, 8), script)
    *ring, middle = game.marks("giant_ring")
    assert all(3.4 < dist(game.spot(mark), (0, 8)) < 3.7 for mark in ring)
    assert all(first.until < second.until for first, second in pairwise([*ring, middle]))
    assert len(game.play(110).taken("giant_ring")) == hits


def test_icicles_rain_all_around_the_player():
    game = against("frost_giant", "giant_icicles", (0, 5)).play(180)
    bursts = game.all(events.Burst, move="giant_icicles")
    spots = {game.in_tiles((burst.shape.x, burst.shape.y)) for burst in bursts}
    assert len(spots) == 26 and all(dist(spot, (0, 5)) < 6.1 for spot in spots)


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:48 left+A:1", 0)])
def test_a_hop_clears_the_giants_stomp(script, hits):
    game = against("frost_giant", "giant_stomp", (0, 4), script).play(54)
    assert game.gap(game.row) < 6 and len(game.taken("giant_stomp")) == hits


def test_the_necromancer_floats_away_and_does_not_hurt_to_touch():
    game = BossHarness("necromancer", tough("up:30", at=(0, 2)), only=[]).play(400)
    assert game.gap(game.row) == pytest.approx(7, abs=1) and not game.lost()


def test_the_necromancer_arrives_on_his_mark_with_a_volley():
    game = against("necromancer", "necro_teleport", (0, 3))
    goal = game.spot(game.marks("necro_teleport")[0])
    assert game.play(45).at(game.row) == (0, 0) and not game.marks("necro_volley")
    game.until_event(BossTeleported)
    assert dist(game.at(game.row), goal) < 0.01
    assert [game.spot(mark) for mark in game.marks("necro_volley")] == [game.at(game.row)] * 12
    assert game.play(120).taken("necro_volley")


def test_skeletons_rise_from_glows_that_do_no_harm():
    game = against("necromancer", "necro_summon", (0, 6))
    glows = [game.spot(mark) for mark in game.marks("necro_summon")]
    assert not game.play(70).enemies()
    risen = [game.in_tiles(one.at) for one in game.play(40).all(events.CrowdSpawned)]
    assert risen == glows and game.enemies("skeleton") and not game.taken("necro_summon")


def test_the_necromancers_bolts_curve_toward_the_player_and_slow():
    game = against("necromancer", "necro_bolt", (0, 9), "none:30 right:25").play(150)
    assert game.taken("necro_bolt") and "slow" in game.statuses()


def aloft(*moves, share=1):
    game = BossHarness("dragon", tough(at=(0, 9)), only=["dragon_take_off"]).leave_hp(share)
    return game.until_event(BossTookOff).play(40).allow(*moves)


def test_the_dragon_is_hurt_only_when_it_has_landed():
    game = aloft()
    hp = game.hp()
    for _ in range(5):
        x, y = game.at(game.row)
        game.stand(x, y - 0.5).press("B:1").play(30)
    assert len(game.all(events.Swing)) == 5 and game.foe.altitude == ONE
    assert not game.lost(game.row) and game.hp() >= hp
    game.stand(0, 0).allow("dragon_dive").until_event(BossLanded).play(30)
    assert game.stand(0, 2.5).press("B:1").play(10).lost(game.row) and not game.foe.altitude


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("none:20 right:45", 0)])
def test_the_dive_ends_on_a_shadow_that_can_be_left_on_foot(script, hits):
    game = aloft("dragon_dive").until_marked("dragon_dive").press(script)
    shadow = game.spot(game.marks("dragon_dive")[0])
    game.until_event(BossLanded)
    assert dist(game.at(game.row), shadow) < 0.01 and len(game.taken("dragon_dive")) == hits


@pytest.mark.parametrize(("share", "dives"), [(0.36, 1), (0.34, 2)])
def test_enraged_the_dragon_dives_twice(share, dives):
    game = aloft("dragon_dive", share=share).until_event(BossLanded).play(300)
    assert len(game.all(BossLanded)) == len(game.taken("dragon_dive")) == dives
    assert game.foe.stance == "ground"


def test_fireballs_come_only_in_flight_and_the_dragon_flies_on():
    assert not BossHarness("dragon", only=["dragon_fireball"]).play(300).starts("dragon_fireball")
    game = aloft("dragon_fireball").until_marked("dragon_fireball")
    before = game.at(game.row)
    assert dist(game.play(60).at(game.row), before) > 3 and "burn" in game.statuses()


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up+A:1", 0)])
def test_the_fire_arc_is_hopped_and_spares_the_dragons_back(script, hits):
    game = BossHarness("dragon", tough(at=(0, 8)), tough(at=(0, -9)), only=["dragon_breath"])
    game.play_until(lambda: any(z.shape.radius > 6 * TILE for z in game.fields("dragon_breath")))
    game.press(script).play(60)
    assert (len(game.taken("dragon_breath")), game.taken("dragon_breath", 1)) == (hits, [])
