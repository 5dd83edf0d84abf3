"""Each variant changes the round as its description says."""

import pytest
from support.duel import Duel, cast, foe, hero, timed

from riftrune.modes.arena.rules.variants import horde
from riftrune.modes.arena.rules.variants.rule import behaviours_of
from riftrune.modes.arena.rules.variants.state import VariantActed
from riftrune.sim import events, spatial
from riftrune.sim.elements.surfaces import surface_at
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import FOOTING
from riftrune.sim.units import TILE

FAR = 20


def play(variant, *players, ticks=120, **more):
    return Duel(*players, ticks=ticks, variants=[variant], **more)


def until(duel, holds, limit=900):
    for _ in range(limit):
        if holds():
            return duel
        duel.until(duel.world.state.tick + 1)
    raise AssertionError("it never happened")


def rule_of(duel):
    return behaviours_of(duel.world)[0]


def surface_under(duel, player):
    surface = surface_at(duel.world, duel.body(player).x, duel.body(player).y)
    return surface and surface.id


def test_a_hit_shatters_the_glass_under_its_victim_and_it_grows_back():
    duel = play("glass_floor", hero("B:1", at=(-5, -10)), foe(6.5), ticks=10)
    assert duel.tile(-3.5, -10) == "cracked_glass" and duel.tile(3, -10) == "glass"
    assert duel.until(90).tile(-3.5, -10) == "broken_glass"
    assert duel.until(520).tile(-3.5, -10) == "glass"


def test_on_ice_a_fighter_slides_on_after_letting_go():
    duel = play("all_ice", hero("right:50"), foe(FAR, aside=FAR), ticks=50)
    let_go = duel.at()[0]
    assert 1 < duel.until(160).at()[0] - let_go < 3
    stopped = duel.at()
    assert duel.until(170).at() == stopped


def test_a_flood_keeps_everyone_wet_for_longer_than_water_lies():
    duel = play("flooded", hero(), foe(FAR), ticks=800)
    assert duel.statuses(0) == duel.statuses(1) == ["wet"]


def test_holes_open_and_keep_growing():
    duel = play("growing_holes", hero(), foe(FAR), ticks=0)
    solid = [int((duel.until(t).world.tiles.array["flags"] & FOOTING).sum()) for t in (1, 300, 900)]
    assert solid[0] > solid[1] > solid[2] + 100


def test_a_fire_trail_burns_whoever_follows_but_not_who_lays_it():
    duel = play("fire_trails", hero("right:100", at=(-7, -10)), foe(0, "none:20 right:80"))
    assert "burn" in duel.statuses(1) and duel.hp(1) < duel.hp(0) == 100


def test_the_lava_wave_is_announced_burns_who_stands_and_passes():
    duel = play("lava_wave", hero(at=(-5, -3)), foe(FAR), ticks=0)
    until(duel, lambda: surface_under(duel, 0) == "magma")
    assert [event.moment for event in duel.all(VariantActed)] == ["warn", "act"]
    assert until(duel, lambda: not surface_under(duel, 0)).hp() < 95


def test_in_darkness_only_attacks_nearness_and_lightning_show_a_fighter():
    def is_seen():
        return spatial.can_see(duel.world, duel.body(1), duel.body(0))

    duel = play("darkness", hero(timed(100, "B:1", 330, "right:50")), foe(9), ticks=99)
    assert [is_seen() for tick in (99, 105, 200, 275, 320, 385) if duel.until(tick)] == [
        *(False, True),
        *(False, True),
        *(False, True),
    ]


def test_meteors_are_telegraphed_belong_to_nobody_and_hit_any_seat():
    duel = play("meteor_shower", hero(hp=1000), foe(FAR, hp=1000), ticks=41)
    assert duel.world.state.telegraphs and not duel.all(events.Hit)
    until(duel, lambda: duel.hits(0) and duel.hits(1), 1500)
    assert {hit.player for hit in duel.all(events.Hit)} == {-1}


def test_lightning_strikes_the_healthiest():
    duel = play("lightning_rod", hero(hp=50), foe(FAR), ticks=320)
    assert (duel.hits(0), duel.hits(1)) == ([], [16, 16])


def test_a_gust_is_announced_and_then_blows_everyone_the_same_way():
    duel = play("gale", hero(at=(0, -8)), foe(10, aside=18), ticks=185)
    assert duel.at() == (0, -8) and duel.all(VariantActed, moment="warn")
    (x, y), (other_x, other_y) = duel.until(205).at(0), duel.at(1)
    assert (x, y) != (0, -8) and (x, y + 16) == pytest.approx((other_x, other_y))


def test_a_red_light_strikes_who_walks_and_spares_who_stands_and_swings():
    pacing = "right:20 left:20 " * 10
    duel = play("red_light", hero(pacing), foe(FAR, "B:1 none:29 " * 13), ticks=0)
    assert not until(duel, lambda: rule_of(duel).red_age(duel.world) == -1).hits(0)
    assert duel.until(duel.world.state.tick + 30).hits(0) == [18] and not duel.hits(1)


def test_the_horde_bites_every_seat_can_be_killed_and_leaves_with_the_round():
    swings = "B:1 none:27 " * 40
    duel = play("horde", hero(swings, hp=900), foe(FAR, hp=200), ticks=0, best_of=1)
    until(duel, lambda: duel.hits(0) and duel.hits(1) and duel.all(events.Death, killer=0))
    until(duel, lambda: duel.match.phase == "round_end", 3000)
    assert duel.match.round_winner == 0 and not horde.creatures(duel.world)


def test_endless_magic_stays_full_and_casts_again_sooner():
    again = timed(1, cast("fireball"), 65, cast("fireball"))
    duel = play("endless_magic", hero(again), foe(FAR, aside=FAR))
    assert duel.spells == ["fireball"] * 2 and duel.magic() == 480
    assert Duel(hero(again), foe(FAR, aside=FAR)).spells == ["fireball"]


@pytest.mark.parametrize(
    ("variant", "allowed", "forbidden"),
    [("weapons_only", events.Swing, events.Cast), ("spells_only", events.Cast, events.Swing)],
)
def test_one_kind_of_attack_is_forbidden_to_people_and_bots_do_not_try_it(
    variant, allowed, forbidden
):
    both = timed(400, cast("fireball"), 480, "B:1", 520, "X:1")
    duel = play(variant, hero(both, hp=900), {"at": (-4, -10), "bot": "expert"}, ticks=540)
    assert duel.all(allowed, player=1) and not duel.all(forbidden)
    assert not duel.all(events.Fizzle, player=1, reason="magic")


def test_each_fighter_has_an_element_of_their_own_that_is_never_spent_or_changed():
    duel = play("one_element", hero(timed(5, "Y:1", 10, "RT:1", 80, "RT:1")), foe(FAR), ticks=1)
    own = duel.fighter().charge
    assert own != duel.fighter(1).charge
    assert [swing.charge for swing in duel.until(100).all(events.Swing)] == [own, own]


def test_a_shot_bounces_off_the_wall_and_hits_who_stands_behind_its_user():
    duel = play("ricochet", hero("B:1", facing="left"), foe(3))
    assert duel.fighter().weapon == "cannon" and duel.all(VariantActed) and duel.hits()


def test_the_roulette_deals_another_weapon_and_the_own_comes_back_after_the_round():
    duel = play("weapon_roulette", hero(weapon="claw"), foe(FAR), ticks=359)
    before = duel.fighter().weapon
    assert duel.until(360).fighter().weapon not in (before, duel.fighter(1).weapon)
    duel.world.dying.append(1)
    assert duel.until(362).fighter().weapon == "claw"


def test_one_light_hit_knocks_out():
    assert play("one_hit", hero("B:1"), foe(1.5), ticks=20).all(events.Death, body=1, killer=0)


def test_vampires_drink_a_share_of_their_hits_and_never_drain_to_nothing():
    duel = play("vampires", hero(timed(300, "B:1"), hp=5), foe(1.5), ticks=299)
    assert (duel.hp(0), duel.hp(1)) == (1, pytest.approx(85.75))
    assert duel.until(310).hp() == pytest.approx(1 + 0.6 * duel.hits()[0])


def test_the_bomb_is_passed_by_a_hit_and_goes_off_on_its_last_carrier():
    duel = play("hot_potato", hero(), foe(6), ticks=110)
    first = duel.match.variants.carrier
    players = [hero(weapon="cannon"), foe(6, weapon="cannon")]
    players[first]["input"] = timed(200, "B:1")
    duel = play("hot_potato", *players, ticks=260)
    assert duel.match.variants.carrier == 1 - first
    assert duel.until(600).hits(1 - first)[-1] == 50 and not duel.hits(first)


def test_a_dodge_drops_a_mine_that_only_a_foe_sets_off():
    duel = play("minefield", hero("down+A:1"), foe(4, timed(60, "left:30")))
    assert [(hit.player, hit.target) for hit in duel.all(events.Hit)] == [(0, 1)]


def test_a_light_hit_sends_its_victim_into_the_wall_and_back():
    duel = play("pinball", hero("B:1", at=(13, -10)), foe(24.5), ticks=60)
    assert duel.all(VariantActed) and duel.at(1)[0] < 14


def test_a_chain_takes_up_its_slack_and_drags_the_other_along():
    duel = play("chained", hero("right:50 left:90", at=(-2, -10)), foe(16), ticks=140)
    assert duel.at(1)[0] < 3 and gap_between(duel.body(0), duel.body(1)) < 6 * TILE


def test_fighters_swap_places_after_a_warning():
    duel = play("swap_places", hero(), foe(FAR), ticks=358)
    assert duel.at() == (-10, -10) and duel.all(VariantActed, moment="warn")
    assert (duel.until(360).at(0), duel.at(1)) == ((10, -10), (-10, -10))
