"""What sets each enemy apart."""

import numpy as np
import pytest
from pytest import approx
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tiles_per_frame, tough

from riftrune.sim import events, rows
from riftrune.sim.units import FPS, ONE, TILE

ENEMIES = CATALOG.enemies


def move_of(enemy):
    return CATALOG.attacks[ENEMIES[enemy].attack]


def damage_of(enemy):
    return move_of(enemy).effects[0].hit.damage / ONE


def winding_up(enemy, distance):
    game = SurvivalHarness(tough())
    row = game.put(enemy, distance)
    return game.play_until(lambda: game.all(events.WoundUp)), row


def test_a_spider_runs_straight_at_the_nearest_player():
    game = SurvivalHarness(survivor(at=(-9, 0)), survivor(at=(9, 0)))
    spider = game.put("spider", 1)
    assert game.play(60).at(spider) == approx((1 + 60 * tiles_per_frame("spider"), 0), abs=0.02)


def test_contact_hurts_by_the_second_and_adds_up():
    game = SurvivalHarness(tough())
    game.put("spider", 1)
    before = game.play(60).lost()
    assert game.play(2 * FPS).lost() - before == approx(2 * ENEMIES["spider"].contact / ONE)
    game.put("spider", -1)
    before = game.play(60).lost()
    assert game.play(2 * FPS).lost() - before == approx(4 * ENEMIES["spider"].contact / ONE)


def test_a_frog_sits_and_then_leaps():
    game = SurvivalHarness()
    frog = game.put("frog", 11)
    steps = -np.diff(game.trace(120, lambda: game.at(frog)[0]))
    assert (steps == 0).mean() > 0.5
    assert steps[steps != 0].min() > 2 * tiles_per_frame("frog")


def test_a_bat_weaves_to_both_sides_on_its_way():
    game = SurvivalHarness()
    bat = game.put("bat", 11)
    path = np.array(game.trace(120, lambda: game.at(bat)))
    sideways = np.diff(path[:, 1])
    assert min(sideways.max(), -sideways.min()) > tiles_per_frame("bat")
    assert path[-1, 0] < 6


@pytest.mark.parametrize(("enemy", "passes"), [("ghost", True), ("spider", False)])
def test_a_ghost_passes_through_the_wall_that_others_walk_round(enemy, passes):
    game = SurvivalHarness(tough())
    game.wall(3.5, -4, 4)
    row = game.put(enemy, 6)
    path = game.trace(420, lambda: game.at(row))
    assert any(game.tile(*at) == "ruin" for at in path) == passes
    assert (max(abs(y) for _, y in path) < 1) == passes
    assert game.gap(row) < 1


def test_bees_close_ranks_where_spiders_would_not():
    def narrowing(enemy):
        game = SurvivalHarness(survivor(at=(-11, 0)))
        for y in range(-3, 4):
            game.put(enemy, 11, y * 1.5)
        before = game.places()[:, 1].std()
        game.play_until(lambda: game.places()[:, 0].mean() < 3)
        return game.places()[:, 1].std() / before

    assert narrowing("bee_swarm") < narrowing("spider") * 0.7


def test_a_slime_splits_in_two_and_those_do_not():
    game = SurvivalHarness(tough("B:2000"))
    game.put("slime", 2)
    game.play_until(lambda: not game.enemies("slime"))
    assert len(game.enemies("slimelet")) == 2
    game.press("Y:30").play_until(lambda: not game.enemies())
    assert game.run.kills == {"slime": 1, "slimelet": 2}


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("left:60", 0)], ids=["stays", "walks_off"])
def test_a_brute_shows_its_heavy_blow_before_it_lands(script, hits):
    game, brute = winding_up("brute", 4)
    at = game.at(brute)
    game.press(script).play(move_of("brute").startup_frames - 1)
    assert (len(game.world.state.telegraphs), game.taken("smash"), game.at(brute)) == (1, [], at)
    assert game.play(2).taken("smash") == [damage_of("brute")] * hits


def test_a_stun_breaks_off_a_wind_up():
    game = SurvivalHarness(tough(skills={"chain_lightning": 1}))
    game.put("brute", 4, hp=10_000)
    game.play_until(lambda: game.all(events.WoundUp)).press("Y+up:1").play(3)
    assert game.world.state.telegraphs == []
    assert game.play(60).taken("smash") == []


def test_a_crab_comes_straight_from_afar_and_sideways_when_near():
    game, near = SurvivalHarness(tough()), ENEMIES["crab"].distance / TILE
    crab = game.put("crab", near + 4)
    x, y = game.play_until(lambda: game.gap(crab) < near - 0.3).at(crab)
    assert abs(y) < 1
    x_after, y_after = game.play(15).at(crab)
    assert abs(y_after - y) > 1.5 * (x - x_after) > 0


def test_a_turret_stands_and_shoots_and_cannot_be_pushed():
    game = SurvivalHarness(tough("none:300 B:1"))
    turret = game.put("turret", 6, hp=1000)
    assert game.play(340).taken("turret_shot")[0] == damage_of("turret")
    assert (game.lost(turret) > 0, game.at(turret)) == (True, (6, 0))


def test_a_shaman_heals_the_enemies_around_it_but_not_itself():
    game, mend = SurvivalHarness(tough()), move_of("shaman").effects[0]
    shaman, near, far = game.put("shaman", 6.5), game.dummy(8), game.dummy(-8)
    for row in (shaman, near, far):
        game.body(row).hp = ONE
    game.play_until(lambda: game.all(events.Released, move="mend"))
    assert [game.hp(row) for row in (shaman, near, far)] == [1, 1 + 100_000 * mend.share / ONE, 1]


@pytest.mark.parametrize("start", [3, 12])
def test_an_archer_keeps_its_distance(start):
    game, distance = SurvivalHarness(tough()), ENEMIES["archer"].distance / TILE
    archer = game.put("archer", start)
    assert 0.7 * distance < game.play(400).gap(archer) < 1.05 * distance


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up:20", 0)], ids=["stays", "steps_aside"])
def test_an_arrow_flies_along_the_line_that_was_shown(script, hits):
    game, _ = winding_up("archer", 7)
    (line,) = game.world.state.telegraphs
    assert (line.shape.dx, line.shape.length > 7 * TILE) == (-ONE, True)
    assert game.press(script).play(100).taken("arrow") == [damage_of("archer")] * hits


def test_a_bomber_explodes_when_near_and_is_gone():
    game, bomber = winding_up("bomber", 8)
    assert game.gap(bomber) < ENEMIES["bomber"].reach / TILE * 1.05
    game.play(move_of("bomber").startup_frames + 1)
    assert (game.taken("blast"), game.enemies()) == ([damage_of("bomber")], [])


def test_a_bomber_that_is_killed_in_time_does_not_explode():
    game, _ = winding_up("bomber", 8)
    game.press("B:60").play(90)
    assert (game.taken("blast"), game.enemies(), game.world.state.telegraphs) == ([], [], [])


def test_a_wisps_spore_follows_a_player_who_stepped_aside_and_slows_them():
    game = SurvivalHarness(tough())
    game.put("wisp", 7)
    speed = game.play_until(lambda: game.world.state.shot_count).body().speed
    game.press("up:15").play_until(lambda: game.taken("homing_spore"), limit=150)
    assert game.at()[1] < -1.5
    assert (game.statuses(), game.body().speed < speed) == (["slow"], True)


def turtle_at_arms_length(facing, script):
    game = SurvivalHarness(tough(script))
    turtle = game.put("turtle", 2.2, hp=1000)
    game.body(turtle).face_x, game.body(turtle).face_y = facing * ONE, 0
    return game, turtle


@pytest.mark.parametrize(("facing", "is_hurt"), [(-1, False), (1, True)], ids=["front", "back"])
def test_a_turtle_blocks_weapons_and_shots_from_the_front(facing, is_hurt):
    game, _ = turtle_at_arms_length(facing, "B:1")
    assert bool(game.play(12).all(events.CrowdHit)) == is_hurt


def test_a_spell_that_fills_an_area_passes_a_turtles_guard():
    game, turtle = turtle_at_arms_length(-1, cast("earth_stomp", frames=4))
    assert game.play(70).lost(turtle) > 0


def test_a_hurt_turtle_withdraws_and_cannot_be_hurt_until_it_comes_out():
    game = SurvivalHarness(tough(skills={"aura": 5}))
    turtle = game.put("turtle", 2, hp=1000)
    first = game.play(3).lost(turtle)
    assert (first > 0, game.body(turtle).act) == (True, rows.WITHDRAWN)
    assert game.play(ENEMIES["turtle"].shell_frames - 4).lost(turtle) == first
    assert game.play(40).lost(turtle) > first


def test_a_mushroom_lobs_spores_that_leave_a_poison_cloud():
    game, mushroom = winding_up("spore_mushroom", 8)
    (mark,) = game.world.state.telegraphs
    assert game.in_tiles((mark.shape.x, mark.shape.y)) == approx((0, 0), abs=0.01)
    game.press("up:40").play_until(lambda: game.world.state.zones)
    assert game.play(10).statuses() == []
    assert game.press("down:40").play(80).statuses() == ["poison"]
    assert game.at(mushroom) == (8, 0)


@pytest.mark.parametrize(("distance", "is_moved"), [(12, False), (30, True)])
def test_a_stationary_enemy_that_is_out_of_view_for_8_seconds_is_brought_back(distance, is_moved):
    game = SurvivalHarness(tough(at=(10 - distance, 0)))
    turret = game.dummy(10)
    assert game.play(8 * FPS - 2).at(turret) == (10, 0)
    assert (game.play(30).at(turret) != (10, 0), game.gap(turret) < 14) == (is_moved, True)
