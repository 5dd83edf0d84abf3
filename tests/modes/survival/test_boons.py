"""What sets each boon of the Mode R spells and the first three of Mode L apart."""

from math import hypot

from support.boon_scenes import BoonScene
from support.elements import reactions, surface

from riftrune.sim import events


def hurt(game, rows):
    return [game.lost(row) > 0 for row in rows]


def places(game, move):
    return [game.in_tiles(event.at) for event in game.acted(move)]


def sturdy(game, x, y=0):
    """An enemy that walks, can be pushed, and outlasts any blow."""
    return game.put("spider", x, y, hp=100_000)


def standing(game, x, y=0):
    """One that can be pushed, but takes no step."""
    row = sturdy(game, x, y)
    game.play(1).body(row).speed = 0


def test_cinder_split_embers_kill_beside_the_balls_way_and_split_again():
    game = BoonScene("cinder_split")
    victims = game.dummy(4), game.dummy(6, 1.7), game.dummy(6.5, 4.5)
    for row in victims:
        game.body(row).hp = 1
    game.cast().play(110)
    assert not game.enemies()
    assert len(game.acted()) >= 3


def test_firewall_burns_whoever_crosses_the_balls_way_after_it_has_gone():
    game = BoonScene("firewall").cast().play(130)
    on_it, beside = game.dummy(5.2), game.dummy(5.2, 3)
    game.play(30)
    assert hurt(game, [on_it, beside]) == [True, False]


def test_powder_keg_leaves_a_crater_behind_the_first_foe_and_a_perfect_cast_another():
    plain, perfect = BoonScene("powder_keg"), BoonScene("powder_keg")
    for game in (plain, perfect):
        game.dummy(4)
        game.cast(perfect=game is perfect).play(110)
    assert (plain.tile(6.2, 0.2), plain.tile(10.2, 0.2)) == ("rift", "field")
    assert [len(game.acted()) for game in (plain, perfect)] == [1, 2]


def test_shatterguard_outlasts_a_swing_and_answers_each_block_with_a_freezing_blast():
    game = BoonScene("shatterguard").cast(then="none:20 B:1").play(80)
    assert game.all(events.Swing) and "shatterguard" in game.statuses()
    bystander, _ = game.dummy(0, 3), sturdy(game, -1)
    game.play_until(lambda: game.acted("shatterguard_blast"), 60).play(1)
    assert "freeze" in game.statuses(bystander)
    assert "shatterguard" in game.statuses() and not game.lost()


def test_hailstorm_goes_with_the_player():
    game = BoonScene("hailstorm")
    ahead, behind = game.dummy(1.5, 7), game.dummy(1.5, -7)
    game.cast(then="none:14 down:50").play(110)
    assert hurt(game, [ahead, behind]) == [True, False]


def test_ice_ram_carries_the_player_the_way_they_walked_and_leaves_ice():
    game = BoonScene("ice_ram").press("up:6").play(6)
    foe = game.dummy(1, -5)
    game.cast().play(70)
    assert game.at()[1] < -5 and game.lost(foe)
    assert surface(game, 0.2, -3) == "ice"


def test_lightning_rod_strikes_long_after_the_cast_in_any_direction():
    game = BoonScene("lightning_rod").cast().play(120)
    near, far = game.dummy(2, -4), game.dummy(2, 11)
    game.play(25)
    assert hurt(game, [near, far]) == [True, False]


def test_thunderclap_throws_back_those_ahead_and_spares_those_behind():
    game = BoonScene("thunderclap").cast()
    game.play_until(game.acted)
    ahead, behind = sturdy(game, 3, 2), game.dummy(-3)
    game.play(28)
    assert game.gap(ahead) > 6 and not game.lost(behind)


def test_storm_front_soaks_a_distant_foe_before_the_bolt_comes():
    game = BoonScene("storm_front")
    foe = game.dummy(8.4)
    game.cast().play_until(lambda: "wet" in game.statuses(foe))
    assert not game.lost(foe)
    game.play(50)
    assert game.lost(foe) and "electrocute" in reactions(game)


def test_eruption_rings_the_stomp_with_magma():
    game = BoonScene("eruption").cast().play(70)
    vents = places(game, "eruption_vent")
    assert {surface(game, *at) for at in vents} == {"magma"}
    assert min(hypot(*at) for at in vents) > 4 and min(x for x, _ in vents) < 0


def test_landslide_drags_a_foe_who_stands_beyond_the_moat_into_it():
    game = BoonScene("landslide")
    standing(game, 5)
    game.cast().play(190)
    assert [event.count for event in game.all(events.CrowdFell)] == [1]


def test_fault_lines_tear_outward_and_leave_the_way_back():
    game = BoonScene("fault_lines").cast().play(130)
    assert game.tile(7, 0.2) == game.tile(-3.5, 6) == game.tile(-3.5, -6) == "rift"
    assert "rift" not in {game.tile(-x, 0.2) for x in range(9)}


def test_shadow_cut_kills_on_its_way_and_so_shortens_the_cooldown():
    empty, crowded = BoonScene("shadow_cut"), BoonScene("shadow_cut")
    crowded.body(crowded.dummy(2, 1)).hp = 1
    waits = [game.cast().play(50).fighter().slots[0].frames_left for game in (empty, crowded)]
    assert not crowded.enemies() and waits[0] - waits[1] >= 30


def test_shadow_bait_lures_a_foe_to_where_the_player_was_and_opens_a_pit_there():
    game = BoonScene("shadow_bait").cast()
    game.play_until(game.acted)
    sturdy(game, 0, 3)
    game.play(100)
    assert game.tile(0.2, 0.2) == "rift" and game.all(events.CrowdFell)


def test_night_blades_fly_out_all_round_the_landing_and_come_back():
    game = BoonScene("night_blades")
    foes = game.dummy(7), game.dummy(1)
    game.cast().play_until(game.acted)
    assert game.play(2).world.state.shot_count == 6
    game.play_until(lambda: not game.world.state.shot_count, 90)
    assert hurt(game, foes) == [True, True]
    assert all(abs(game.in_tiles(burst.shape.end)[0] - 4) < 1.5 for burst in game.all(events.Burst))


def test_lighthouse_strikes_behind_the_player_and_twice_at_epic_rank():
    counts = []
    for rank in (1, 3):
        game = BoonScene({"lighthouse": rank})
        game.dummy(-4, 1)
        counts.append(len(game.cast().play(115).all(events.CrowdHit, source="lighthouse")))
    assert counts == [1, 2]


def test_prism_fans_out_only_from_a_foe():
    missed, struck = BoonScene("prism"), BoonScene("prism")
    struck.dummy(3)
    aside = [game.dummy(9, 2.2) for game in (missed, struck)]
    assert not missed.cast().play(55).lost(aside[0])
    assert struck.cast().play(55).lost(aside[1])


def test_sunspots_wait_on_the_beams_way_for_a_foe():
    game = BoonScene("sunspots").cast().play(120)
    sown = len(game.world.state.zones)
    foe = game.dummy(6.8)
    game.play(6)
    assert game.lost(foe) and len(game.world.state.zones) == sown - 1


def test_pressure_cooker_scalds_and_at_last_flings_a_foe_out():
    game = BoonScene("pressure_cooker")
    scalded = game.dummy(3)
    game.cast().play(155)
    assert game.lost(scalded) and not game.acted("pressure_cooker_burst")
    flung = sturdy(game, 5.5)
    game.play_until(lambda: game.acted("pressure_cooker_burst"), 20).play(20)
    assert game.gap(flung) > 8


def test_geysers_spring_up_in_many_places_and_leave_water():
    game = BoonScene("geysers").cast().play(170)
    springs = places(game, "geysers")
    assert len(set(springs)) > 10 and surface(game, *springs[-1]) == "water"


def test_steam_devil_carries_a_foe_away_from_the_player():
    game = BoonScene("steam_devil").cast()
    game.play_until(game.acted)
    foe = sturdy(game, 2.5, 1.2)
    game.play(150)
    assert game.gap(foe) > 6


def test_ricochet_turns_from_the_first_foe_to_one_off_the_line():
    game = BoonScene("ricochet")
    game.body(game.dummy(4)).hp = 1
    aside = game.dummy(4, 4)
    assert game.cast().play(70).lost(aside)


def test_ball_lightning_arrives_long_after_the_bolt_and_bursts():
    game = BoonScene("ball_lightning")
    foe = game.dummy(7, 1.8)
    assert not game.cast().play(80).lost(foe)
    assert game.play(90).lost(foe)
    assert places(game, "ball_lightning_burst")[0][0] > 7


def test_barrage_keeps_firing_the_way_that_the_player_turns():
    game = BoonScene("barrage")
    behind = game.dummy(-6, 0.7)
    game.cast(then="none:24 left:4").play(110)
    assert game.lost(behind)


def test_aftershocks_tear_a_trench_across_the_aim():
    game = BoonScene("aftershocks").cast().play(145)
    assert {game.tile(6.2, y) for y in range(-5, 6)} == {"rift"}
    assert game.tile(11, 0) != "rift"


def test_rockfall_lands_beyond_the_pit_half_a_second_after_it_is_shown():
    game = BoonScene("rockfall").cast()
    x, y = game.play_until(game.acted).in_tiles(game.acted()[0].at)
    foe = game.dummy(x + (x - 6) * 0.2, y * 1.2)
    assert hypot(x - 6, y) > 2.6
    assert not game.play(25).all(events.Burst, move="rockfall")
    assert "stun" in game.play(8).statuses(foe)


def test_epicentre_shakes_a_foe_who_stands_beside_the_pit_into_it():
    game = BoonScene("epicentre")
    standing(game, 6, 4.5)
    game.cast().play(190)
    assert [event.count for event in game.all(events.CrowdFell)] == [1]
