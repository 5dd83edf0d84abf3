"""Many at once: how they move, how they are hit, and what happens when a pool is full."""

import numpy as np
from support.duel import cast
from support.survival_harness import CATALOG, PACING, SurvivalHarness, tough

from riftrune.modes.survival.rules import rewards
from riftrune.sim import events
from riftrune.sim.combat import zones
from riftrune.sim.combat.zones import MOST_FIELDS
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, TILE

SPIDER_WIDTH = 2 * CATALOG.enemies["spider"].radius / TILE


def gaps_to_nearest(places):
    gaps = np.linalg.norm(places[:, None] - places[None], axis=2)
    np.fill_diagonal(gaps, np.inf)
    return gaps.min(axis=1)


def test_a_crowd_queues_round_a_player_and_does_not_pile_up():
    game = SurvivalHarness(tough(), scene={"spider": 600}).play(600)
    gaps = gaps_to_nearest(game.places())
    assert np.median(gaps) > 0.8 * SPIDER_WIDTH
    assert gaps.min() > 0.4 * SPIDER_WIDTH
    assert np.linalg.norm(game.places() - game.at(), axis=1).max() < 10


def test_a_heap_on_one_spot_comes_apart():
    game = SurvivalHarness(tough(at=(-10, 0)))
    game.swarm("spider", 150, 8, spread=0)
    assert np.median(gaps_to_nearest(game.play(150).places())) > 0.7 * SPIDER_WIDTH


def test_the_small_do_not_sink_into_the_large():
    game = SurvivalHarness(tough(), scene={"spider": 200, "turtle": 30}).play(500)
    gaps = np.linalg.norm(game.places("spider")[:, None] - game.places("turtle")[None], axis=2)
    assert gaps.min() > CATALOG.enemies["turtle"].radius / TILE


def test_a_crowd_flows_round_both_ends_of_a_wall_and_never_into_it():
    game, ends = SurvivalHarness(tough(at=(-5, 0))), set()
    game.wall(3.5, -5, 5)
    game.swarm("spider", 120, 8, spread=2.5)
    for _ in range(90):
        abreast = [y for x, y in game.play(10).places() if 3 <= x < 4]
        assert all(abs(y) >= 5 for y in abreast)
        ends |= {y > 0 for y in abreast}
    assert (ends, game.places()[:, 0].max() < 3) == ({True, False}, True)


def test_one_spell_tears_through_dozens_and_knocks_the_living_back():
    game = SurvivalHarness(tough(cast("earth_stomp")))
    game.play_until(lambda: game.spells).swarm("spider", 60, *game.at(), spread=2)
    assert game.play(40).run.kills["spider"] > 40
    game = SurvivalHarness(tough("RT:1"))
    spider = game.put("spider", 2, hp=1000)
    before = game.play_until(lambda: game.lost(spider)).gap(spider)
    assert game.play(12).gap(spider) > before + 1


def test_a_piercing_shot_strikes_each_in_its_way_once():
    game = SurvivalHarness(tough(cast("fireball")))
    _, y = game.play_until(lambda: game.world.state.shot_count).at()
    line = [game.dummy(x, y) for x in (3, 4.1, 5.2, 6.3)]
    game.play(25)
    assert sum(hit.hits for hit in game.all(events.CrowdHit, source="fireball")) == 4
    assert all(game.statuses(row) == ["burn"] for row in line)


def test_hit_pause_comes_at_most_once_in_20_frames():
    game = SurvivalHarness(tough("B:300", weapon="claw", skills={"haste": 5}))
    game.dummy(1.2)
    paused = sorted(set(game.trace(300, lambda: game.body().paused_tick)))[1:]
    assert len(game.all(events.CrowdHit, source="claw.light")) > len(paused) > 5
    assert min(np.diff(paused)) >= 20


def test_when_the_field_is_full_the_rest_of_a_wave_is_lost_and_the_run_goes_on():
    game = SurvivalHarness(tough(), wave=69, spawns=True, scene={"spider": PACING.most_alive - 10})
    assert max(game.trace(60, lambda: game.world.state.crowd_count)) == PACING.most_alive
    assert game.run.spawned > 10


def test_when_no_row_is_free_nothing_is_made_and_a_slime_leaves_one_half():
    game = SurvivalHarness(tough())
    slime, room = game.put("slime", 6), game.world.capacity.bodies - FIRST_OF_CROWD
    assert game.swarm("spider", 2 * room, 0, spread=60) == room - 1
    game.body(slime).hp = 0
    assert (len(game.play(1).enemies("slimelet")), game.world.state.crowd_count) == (1, room)


def test_when_the_shots_are_full_a_new_one_is_not_made():
    game = SurvivalHarness(tough("B:1 none:200 B:1"))
    world = game.play_until(lambda: game.world.state.shot_count).world
    world.shots.words[:] = world.shots.words[0]
    world.shots.array["speed"], world.state.shot_count = 1, world.capacity.shots
    last_id = world.state.last_id
    assert game.play(220).used() == ["firebolt"] * 2
    assert (world.state.shot_count, world.state.last_id) == (world.capacity.shots, last_id)


def test_the_clouds_of_enemies_never_cost_a_player_their_trap():
    game = SurvivalHarness(tough("none:5 Y+up:1", skills={"trap": 1}))
    world, spores = game.world, game.world.catalog.attacks["spore_lob"]
    use = MoveInstance(game.dummy(20, 20), world.catalog.move_number[spores.id], 0, 0, ONE, 0, 0)
    for _ in range(MOST_FIELDS):
        zones.open_field(world, spores.effects[0], use, Shape(0, 0, 1), 600)
    assert [zone.source.body for zone in game.play(10).world.state.zones].count(0) == 1


def test_when_the_fields_are_full_a_new_trap_is_not_laid_but_an_aura_goes_on():
    game = SurvivalHarness(tough("Y+up:1 none:1 " * 200, skills={"trap": 1, "aura": 1}))
    for _ in range(2 * MOST_FIELDS + 20):
        game.play(1).fighter().ability_slots[-2].frames_left = 0
    assert MOST_FIELDS <= len(game.world.state.zones) <= MOST_FIELDS + 2
    near = game.dummy(game.at()[0] - 2, game.at()[1] - 1)
    assert game.press("").play(40).dealt("aura") == game.lost(near) > 0


def test_when_the_drops_are_full_the_oldest_makes_room_and_pays_its_shard():
    game = SurvivalHarness()
    for number in range(rewards.DROP_CAPACITY + 5):
        rewards.leave_drop(game.play(1).world, 0, game.point(10, number / 10))
    assert sorted(game.world.drops.array["born"]) == list(range(6, rewards.DROP_CAPACITY + 6))
    assert game.world.mode.state.shards_found == 5
