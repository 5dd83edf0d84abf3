"""What sets each enemy apart."""

import numpy as np
import pytest
from pytest import approx
from support.duel import cast
from support.fray import CATALOG, Fray, survivor, tiles_per_frame, tough

from riftrune.sim import events, rows
from riftrune.sim.units import FPS, ONE, TILE

ENEMIES = CATALOG.enemies


def move_of(enemy):
    return CATALOG.attacks[ENEMIES[enemy].attack]


def damage_of(enemy):
    return move_of(enemy).effects[0].hit.damage / ONE


def winding_up(enemy, distance):
    fray = Fray(tough())
    row = fray.put(enemy, distance)
    return fray.play_until(lambda: fray.all(events.WoundUp)), row


def test_a_spider_runs_straight_at_the_nearest_player():
    fray = Fray(survivor(at=(-9, 0)), survivor(at=(9, 0)))
    spider = fray.put("spider", 1)
    assert fray.play(60).at(spider) == approx((1 + 60 * tiles_per_frame("spider"), 0), abs=0.02)


def test_contact_hurts_by_the_second_and_adds_up():
    fray = Fray(tough())
    fray.put("spider", 1)
    before = fray.play(60).lost()
    assert fray.play(2 * FPS).lost() - before == approx(2 * ENEMIES["spider"].contact / ONE)
    fray.put("spider", -1)
    before = fray.play(60).lost()
    assert fray.play(2 * FPS).lost() - before == approx(4 * ENEMIES["spider"].contact / ONE)


def test_a_frog_sits_and_then_leaps():
    fray = Fray()
    frog = fray.put("frog", 11)
    steps = -np.diff(fray.trace(120, lambda: fray.at(frog)[0]))
    assert (steps == 0).mean() > 0.5
    assert steps[steps != 0].min() > 2 * tiles_per_frame("frog")


def test_a_bat_weaves_to_both_sides_on_its_way():
    fray = Fray()
    bat = fray.put("bat", 11)
    path = np.array(fray.trace(120, lambda: fray.at(bat)))
    sideways = np.diff(path[:, 1])
    assert min(sideways.max(), -sideways.min()) > tiles_per_frame("bat")
    assert path[-1, 0] < 6


@pytest.mark.parametrize(("enemy", "passes"), [("ghost", True), ("spider", False)])
def test_a_ghost_passes_through_the_wall_that_others_walk_round(enemy, passes):
    fray = Fray(tough())
    fray.wall(3.5, -4, 4)
    row = fray.put(enemy, 6)
    path = fray.trace(420, lambda: fray.at(row))
    assert any(fray.tile(*at) == "ruin" for at in path) == passes
    assert (max(abs(y) for _, y in path) < 1) == passes
    assert fray.gap(row) < 1


def test_bees_close_ranks_where_spiders_would_not():
    def narrowing(enemy):
        fray = Fray(survivor(at=(-11, 0)))
        for y in range(-3, 4):
            fray.put(enemy, 11, y * 1.5)
        before = fray.places()[:, 1].std()
        fray.play_until(lambda: fray.places()[:, 0].mean() < 3)
        return fray.places()[:, 1].std() / before

    assert narrowing("bee_swarm") < narrowing("spider") * 0.7


def test_a_slime_splits_in_two_and_those_do_not():
    fray = Fray(tough("B:2000"))
    fray.put("slime", 2)
    fray.play_until(lambda: not fray.enemies("slime"))
    assert len(fray.enemies("slimelet")) == 2
    fray.press("Y:30").play_until(lambda: not fray.enemies())
    assert fray.run.kills == {"slime": 1, "slimelet": 2}


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("left:60", 0)], ids=["stays", "walks_off"])
def test_a_brute_shows_its_heavy_blow_before_it_lands(script, hits):
    fray, brute = winding_up("brute", 4)
    at = fray.at(brute)
    fray.press(script).play(move_of("brute").startup_frames - 1)
    assert (len(fray.world.state.telegraphs), fray.taken("smash"), fray.at(brute)) == (1, [], at)
    assert fray.play(2).taken("smash") == [damage_of("brute")] * hits


def test_a_stun_breaks_off_a_wind_up():
    fray = Fray(tough(skills={"chain_lightning": 1}))
    fray.put("brute", 4, hp=10_000)
    fray.play_until(lambda: fray.all(events.WoundUp)).press("Y+up:1").play(3)
    assert fray.world.state.telegraphs == []
    assert fray.play(60).taken("smash") == []


def test_a_crab_comes_straight_from_afar_and_sideways_when_near():
    fray, near = Fray(tough()), ENEMIES["crab"].distance / TILE
    crab = fray.put("crab", near + 4)
    x, y = fray.play_until(lambda: fray.gap(crab) < near - 0.3).at(crab)
    assert abs(y) < 1
    x_after, y_after = fray.play(15).at(crab)
    assert abs(y_after - y) > 1.5 * (x - x_after) > 0


def test_a_turret_stands_and_shoots_and_cannot_be_pushed():
    fray = Fray(tough("none:300 B:1"))
    turret = fray.put("turret", 6, hp=1000)
    assert fray.play(340).taken("turret_shot")[0] == damage_of("turret")
    assert (fray.lost(turret) > 0, fray.at(turret)) == (True, (6, 0))


def test_a_shaman_heals_the_enemies_around_it_but_not_itself():
    fray, mend = Fray(tough()), move_of("shaman").effects[0]
    shaman, near, far = fray.put("shaman", 6.5), fray.dummy(8), fray.dummy(-8)
    for row in (shaman, near, far):
        fray.body(row).hp = ONE
    fray.play_until(lambda: fray.all(events.Released, move="mend"))
    assert [fray.hp(row) for row in (shaman, near, far)] == [1, 1 + 100_000 * mend.share / ONE, 1]


@pytest.mark.parametrize("start", [3, 12])
def test_an_archer_keeps_its_distance(start):
    fray, distance = Fray(tough()), ENEMIES["archer"].distance / TILE
    archer = fray.put("archer", start)
    assert 0.7 * distance < fray.play(400).gap(archer) < 1.05 * distance


@pytest.mark.parametrize(("script", "hits"), [("", 1), ("up:20", 0)], ids=["stays", "steps_aside"])
def test_an_arrow_flies_along_the_line_that_was_shown(script, hits):
    fray, _ = winding_up("archer", 7)
    (line,) = fray.world.state.telegraphs
    assert (line.shape.dx, line.shape.length > 7 * TILE) == (-ONE, True)
    assert fray.press(script).play(100).taken("arrow") == [damage_of("archer")] * hits


def test_a_bomber_explodes_when_near_and_is_gone():
    fray, bomber = winding_up("bomber", 8)
    assert fray.gap(bomber) < ENEMIES["bomber"].reach / TILE * 1.05
    fray.play(move_of("bomber").startup_frames + 1)
    assert (fray.taken("blast"), fray.enemies()) == ([damage_of("bomber")], [])


def test_a_bomber_that_is_killed_in_time_does_not_explode():
    fray, _ = winding_up("bomber", 8)
    fray.press("B:60").play(90)
    assert (fray.taken("blast"), fray.enemies(), fray.world.state.telegraphs) == ([], [], [])


def test_a_wisps_spore_follows_a_player_who_stepped_aside_and_slows_them():
    fray = Fray(tough())
    fray.put("wisp", 7)
    speed = fray.play_until(lambda: fray.world.state.shot_count).body().speed
    fray.press("up:15").play_until(lambda: fray.taken("homing_spore"), limit=150)
    assert fray.at()[1] < -1.5
    assert (fray.statuses(), fray.body().speed < speed) == (["slow"], True)


def turtle_at_arms_length(facing, script):
    fray = Fray(tough(script))
    turtle = fray.put("turtle", 2.2, hp=1000)
    fray.body(turtle).face_x, fray.body(turtle).face_y = facing * ONE, 0
    return fray, turtle


@pytest.mark.parametrize(("facing", "is_hurt"), [(-1, False), (1, True)], ids=["front", "back"])
def test_a_turtle_blocks_weapons_and_shots_from_the_front(facing, is_hurt):
    fray, _ = turtle_at_arms_length(facing, "B:1")
    assert bool(fray.play(12).all(events.CrowdHit)) == is_hurt


def test_a_spell_that_fills_an_area_passes_a_turtles_guard():
    fray, turtle = turtle_at_arms_length(-1, cast("earth_stomp", frames=4))
    assert fray.play(70).lost(turtle) > 0


def test_a_hurt_turtle_withdraws_and_cannot_be_hurt_until_it_comes_out():
    fray = Fray(tough(skills={"aura": 5}))
    turtle = fray.put("turtle", 2, hp=1000)
    first = fray.play(3).lost(turtle)
    assert (first > 0, fray.body(turtle).act) == (True, rows.WITHDRAWN)
    assert fray.play(ENEMIES["turtle"].shell_frames - 4).lost(turtle) == first
    assert fray.play(40).lost(turtle) > first


def test_a_mushroom_lobs_spores_that_leave_a_poison_cloud():
    fray, mushroom = winding_up("spore_mushroom", 8)
    (mark,) = fray.world.state.telegraphs
    assert fray.in_tiles((mark.shape.x, mark.shape.y)) == approx((0, 0), abs=0.01)
    fray.press("up:40").play_until(lambda: fray.world.state.zones)
    assert fray.play(10).statuses() == []
    assert fray.press("down:40").play(80).statuses() == ["poison"]
    assert fray.at(mushroom) == (8, 0)


@pytest.mark.parametrize(("distance", "is_moved"), [(12, False), (30, True)])
def test_a_stationary_enemy_that_is_out_of_view_for_8_seconds_is_brought_back(distance, is_moved):
    fray = Fray(tough(at=(10 - distance, 0)))
    turret = fray.dummy(10)
    assert fray.play(8 * FPS - 2).at(turret) == (10, 0)
    assert (fray.play(30).at(turret) != (10, 0), fray.gap(turret) < 14) == (is_moved, True)
