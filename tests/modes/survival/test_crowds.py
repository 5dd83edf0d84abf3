"""Many at once: how they move, how they are hit, and what happens when a pool is full."""

import numpy as np
from support.duel import cast
from support.fray import CATALOG, PACING, Fray, tough

from riftrune.modes.survival.rules import drops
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
    fray = Fray(tough(), scene={"spider": 600}).play(600)
    gaps = gaps_to_nearest(fray.places())
    assert np.median(gaps) > 0.8 * SPIDER_WIDTH
    assert gaps.min() > 0.4 * SPIDER_WIDTH
    assert np.linalg.norm(fray.places() - fray.at(), axis=1).max() < 10


def test_a_heap_on_one_spot_comes_apart():
    fray = Fray(tough(at=(-10, 0)))
    fray.swarm("spider", 150, 8, spread=0)
    assert np.median(gaps_to_nearest(fray.play(150).places())) > 0.7 * SPIDER_WIDTH


def test_the_small_do_not_sink_into_the_large():
    fray = Fray(tough(), scene={"spider": 200, "turtle": 30}).play(500)
    gaps = np.linalg.norm(fray.places("spider")[:, None] - fray.places("turtle")[None], axis=2)
    assert gaps.min() > CATALOG.enemies["turtle"].radius / TILE


def test_a_crowd_flows_round_both_ends_of_a_wall_and_never_into_it():
    fray, ends = Fray(tough(at=(-5, 0))), set()
    fray.wall(3.5, -5, 5)
    fray.swarm("spider", 120, 8, spread=2.5)
    for _ in range(90):
        abreast = [y for x, y in fray.play(10).places() if 3 <= x < 4]
        assert all(abs(y) >= 5 for y in abreast)
        ends |= {y > 0 for y in abreast}
    assert (ends, fray.places()[:, 0].max() < 3) == ({True, False}, True)


def test_one_spell_tears_through_dozens_and_knocks_the_living_back():
    fray = Fray(tough(cast("earth_stomp")))
    fray.play_until(lambda: fray.spells).swarm("spider", 60, *fray.at(), spread=2)
    assert fray.play(40).run.kills["spider"] > 40
    fray = Fray(tough("RT:1"))
    spider = fray.put("spider", 2, hp=1000)
    before = fray.play_until(lambda: fray.lost(spider)).gap(spider)
    assert fray.play(12).gap(spider) > before + 1


def test_a_piercing_shot_strikes_each_in_its_way_once():
    fray = Fray(tough(cast("fireball")))
    _, y = fray.play_until(lambda: fray.world.state.shot_count).at()
    line = [fray.dummy(x, y) for x in (3, 4.1, 5.2, 6.3)]
    fray.play(25)
    assert sum(hit.hits for hit in fray.all(events.CrowdHit, source="fireball")) == 4
    assert all(fray.statuses(row) == ["burn"] for row in line)


def test_hit_pause_comes_at_most_once_in_20_frames():
    fray = Fray(tough("B:300", weapon="claw", skills={"haste": 5}))
    fray.dummy(1.2)
    paused = sorted(set(fray.trace(300, lambda: fray.body().paused_tick)))[1:]
    assert len(fray.all(events.CrowdHit, source="claw.light")) > len(paused) > 5
    assert min(np.diff(paused)) >= 20


def test_when_the_field_is_full_the_rest_of_a_wave_is_lost_and_the_run_goes_on():
    fray = Fray(tough(), wave=69, spawns=True, scene={"spider": PACING.most_alive - 10})
    assert max(fray.trace(60, lambda: fray.world.state.crowd_count)) == PACING.most_alive
    assert fray.run.spawned > 10


def test_when_no_row_is_free_nothing_is_made_and_a_slime_leaves_one_half():
    fray = Fray(tough())
    slime, room = fray.put("slime", 6), fray.world.capacity.bodies - FIRST_OF_CROWD
    assert fray.swarm("spider", 2 * room, 0, spread=60) == room - 1
    fray.body(slime).hp = 0
    assert (len(fray.play(1).enemies("slimelet")), fray.world.state.crowd_count) == (1, room)


def test_when_the_shots_are_full_a_new_one_is_not_made():
    fray = Fray(tough("B:1 none:200 B:1"))
    world = fray.play_until(lambda: fray.world.state.shot_count).world
    world.shots.words[:] = world.shots.words[0]
    world.shots.array["speed"], world.state.shot_count = 1, world.capacity.shots
    last_id = world.state.last_id
    assert fray.play(220).used() == ["firebolt"] * 2
    assert (world.state.shot_count, world.state.last_id) == (world.capacity.shots, last_id)


def test_the_clouds_of_enemies_never_cost_a_player_their_trap():
    fray = Fray(tough("none:5 Y+up:1", skills={"trap": 1}))
    world, spores = fray.world, fray.world.catalog.attacks["spore_lob"]
    use = MoveInstance(fray.dummy(20, 20), world.catalog.move_number[spores.id], 0, 0, ONE, 0, 0)
    for _ in range(MOST_FIELDS):
        zones.open_field(world, spores.effects[0], use, Shape(0, 0, 1), 600)
    assert [zone.use.body for zone in fray.play(10).world.state.zones].count(0) == 1


def test_when_the_fields_are_full_a_new_trap_is_not_laid_but_an_aura_goes_on():
    fray = Fray(tough("Y+up:1 none:1 " * 200, skills={"trap": 1, "aura": 1}))
    for _ in range(2 * MOST_FIELDS + 20):
        fray.play(1).fighter().ability_slots[-2].frames_left = 0
    assert MOST_FIELDS <= len(fray.world.state.zones) <= MOST_FIELDS + 2
    near = fray.dummy(fray.at()[0] - 2, fray.at()[1] - 1)
    assert fray.press("").play(40).dealt("aura") == fray.lost(near) > 0


def test_when_the_drops_are_full_the_oldest_makes_room_and_pays_its_shard():
    fray = Fray()
    for number in range(drops.CAPACITY + 5):
        drops.leave(fray.play(1).world, 0, fray.point(10, number / 10))
    assert sorted(fray.world.drops.array["born"]) == list(range(6, drops.CAPACITY + 6))
    assert fray.world.mode.state.shards_found == 5
