"""What sets apart each boon of the Mode B spells, and of the wall, the clone and the field.

The survivor faces right. Enemies that are put down after `release` meet only the boon.
"""

import pytest
from support.post_scenes import PostScene

from riftrune.sim import events
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world


def after(name, then=""):
    return PostScene(name).release(then=then)


def test_ice_plough_shoves_foes_into_a_hole():
    game = after("ice_plough")
    game.post(4, 0.5)
    for x in (7, 8):
        game.dig(x, 0.5)
    assert game.play(75).fallen() == 1


def test_icicle_battery_shoots_through_a_row_of_foes():
    game = after("icicle_battery")
    rows = game.post(2, 3), game.post(2, 5), game.post(14)
    assert game.play(110).hurt(*rows) == [True, True, False]


def test_palisade_freezes_and_repels_behind_the_player_too():
    game = after("palisade")
    row = game.post(-2)
    assert game.play(20).has(row, "freeze") and game.gap(row) > 2.8


def test_understudy_repeats_a_spell_at_a_foe_whom_the_player_does_not_face():
    game = after("understudy").play(14)
    row = game.post(1.5, -6)
    assert game.release("fireball").play(45).has(row, "burn")


def test_last_laugh_outlasts_the_plain_clone_and_then_explodes():
    game = after("last_laugh")
    row = game.post(5)
    assert not game.play(200).lost(row) and game.play(45).lost(row)


def test_silver_thread_cuts_between_the_player_and_the_clone():
    game = after("silver_thread", then="none:20 down:30").play(55)
    (_, y), (x, _) = game.at(), game.at(game.world.state.zones[0].body)
    between, beside = game.post(x / 2, -y / 2), game.post(4)
    assert game.play(12).hurt(between, beside) == [True, False]


def test_consecration_drives_foes_out_of_the_field():
    game = after("consecration")
    row = game.post(-1.5)
    assert game.play(90).gap(row) > 3 and game.lost(row)


def test_moat_leaves_an_island_and_a_path_back():
    game = after("moat").play(50)
    assert game.is_hole(2.5, 0.5) and game.is_hole(0.5, 2.5)
    assert not any(game.is_hole(x, 0.5) for x in range(-5, 1))


def test_grave_flowers_hurt_the_neighbours_of_the_dead_and_heal():
    game = after("grave_flowers")
    game.body().hp -= 50 * ONE
    game.post(2.6, hp=1)
    neighbour, apart = game.post(3.7), game.post(-3.7)
    assert game.play(15).hurt(neighbour, apart) == [True, False] and game.lost() < 50


def test_meteor_shower_finds_foes_outside_the_crater():
    game = after("meteor_shower")
    row = game.post(6, 6)
    assert game.play(20).has(row, "burn")


def test_skipping_stone_leaves_pits_beyond_the_crater():
    game = after("skipping_stone").play(70)
    assert game.is_hole(15.5, 0.5) and not game.is_hole(15.5, 3.5)


def test_lava_streams_lay_magma_beyond_the_crater():
    game = after("lava_streams")
    row = game.post(11, 3.9)
    assert game.play(60).has(row, "burn") and "magma" in game.surfaces()


def test_ice_age_freezes_beyond_the_cone():
    game = after("ice_age")
    far, behind = game.post(12), game.post(-3)
    assert game.play(80).has(far, "freeze") and not game.lost(behind)


def test_splinters_fly_from_the_slain():
    def splinters(hp):
        game = PostScene("splinters")
        game.post(4, hp=hp)
        return game.release().play(2).world.state.shot_count

    assert splinters(hp=1) > 0 == splinters(hp=10_000)


def test_calving_drops_only_the_far_end():
    game = PostScene("calving")
    near = game.post(2)
    game.post(4.6)
    assert game.release().play(70).fallen() == 1 and game.enemies() == [near]


def test_storm_eye_goes_with_the_player():
    game = after("storm_eye", then="none:50 down:80")
    row = game.post(-2, 11)
    assert not game.play(25).lost(row) and game.play(90).lost(row)


def test_flash_flood_conducts_through_its_own_water():
    game = after("flash_flood")
    row = game.post(7, 1)
    assert game.play(20).has(row, "wet") and not game.lost(row)
    assert game.play(20).all(events.Reacted, reaction="conduct") and not game.lost()


def test_twister_goes_to_a_foe_and_moves_them():
    game = after("twister")
    row = game.post(5, 5)
    assert game.play(100).lost(row) and game.at(row) != (5, 5)


def test_undertow_pours_a_crowd_from_both_sides_into_the_chasm():
    game = after("undertow")
    for x in range(4, 10):
        game.post(x, 3), game.post(x, -3)
    assert game.play(150).fallen() == 12


def test_forked_rift_opens_chasms_to_both_sides():
    game = after("forked_rift").play(60)
    assert game.is_hole(8.5, 3.5) and game.is_hole(8.5, -3.5)


def test_runaway_rift_hunts_a_foe_down():
    game = after("runaway_rift")
    game.post(8, 8)
    assert game.play(100).fallen() == 1


def test_backlash_hurls_away_whom_the_storm_pulled_in():
    game = PostScene("backlash")
    row = game.post(-4)
    assert game.release().play(20).gap(row) < 2 and game.play(40).gap(row) > 6


def test_black_hole_gathers_foes_and_then_collapses():
    game = after("black_hole")
    rows = game.post(7, 3.8), game.post(7, -3.8)
    game.play(110)
    assert all(abs(game.at(row)[1]) < 1.5 and game.lost(row) < 20 for row in rows)
    assert game.play(15).lost(rows[0]) > 40


def test_tendrils_haul_in_the_farthest():
    game = after("tendrils")
    near, far = game.post(0, 3), game.post(-8)
    assert game.play(3).hurt(near, far) == [False, True] and game.play(30).gap(far) < 4


def test_steady_lance_turns_with_the_player():
    game = after("steady_lance", then="none:55 down:4")
    row = game.post(0, 7)
    assert not game.play(25).lost(row) and game.play(55).lost(row)


def test_solar_flares_go_off_one_by_one_beside_the_lance():
    game = after("solar_flares")
    near, far = game.post(2.6, 1.8), game.post(10.4, 1.8)
    assert game.play(18).hurt(near, far) == [True, False] and game.play(25).has(far, "burn")


def test_parting_light_clears_a_lane():
    game = after("parting_light")
    left, right = game.post(8, -1.5), game.post(8, 1.5)
    game.play(60)
    assert game.at(left)[1] < -4 and game.at(right)[1] > 4


@pytest.mark.slow
def test_the_three_of_rift_fissure_drop_most_of_a_thousand():
    game = PostScene(dict.fromkeys(("undertow", "forked_rift", "runaway_rift"), 3))
    assert game.swarm("skeleton", 1000, 9, spread=5) == 1000
    crowd, bodies = game.enemies(), game.world.bodies.array
    bodies["hp"][crowd] = bodies["max_hp"][crowd] = 10_000 * ONE  # so that only a fall kills
    game.release().play(200)
    check_world(game.world)
    assert game.fallen() > 500
