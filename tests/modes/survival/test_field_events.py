"""What sets each formation and event apart, and the schedule that brings them."""

import numpy as np
import pytest
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, tough

from riftrune.content.loader import BUILT_IN, load_catalog
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.survival.rules import saving
from riftrune.modes.survival.rules.enemies import director, field_events, waves
from riftrune.modes.survival.rules.enemies import director_state as told
from riftrune.modes.survival.rules.enemies.elite_definitions import EliteOrder
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS, schedule_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.spec import SPEC
from riftrune.sim import events, spatial, terrain
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import MARCHING
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

RIGHT = 0


def begun(event, script="", wave=1, **rules):
    """On the event's first frame. It goes to the right, over a field without ruins."""
    run = SurvivalHarness(tough(), scene_events=(event,), wave=wave, **rules).play(1)
    terrain.raise_blocks(run.world, tiles(run, 0, 0, 24), None)
    (active,) = run.run.director.active
    active.degrees, active.frame = RIGHT, CATALOG[EVENTS][event].warning_frames - 1
    return run.press(script).play(1)


def tiles(run, x, y, radius):
    return spatial.tiles_in(run.world, Shape(*run.point(x, y), radius * TILE))


def strip(run, x, width=2):
    points = (run.point(x + dx + 0.5, y + 0.5) for dx in range(width) for y in range(-16, 16))
    return [spatial.tile_at(run.world, *point) for point in points]


def chasm(run, x):
    for tile in strip(run, x):
        terrain.set_ground(run.world, tile, "hole", 0)
    return run


def headings(run):
    marching = (run.body(row) for row in run.enemies() if run.body(row).act == MARCHING)
    return {(round(body.face_x / ONE), round(body.face_y / ONE)) for body in marching}


def surfaces_of(run):
    laid = run.world.tiles.array[run.world.tiles.array["surface_due"] > 0]["surface"]
    return {CATALOG.surfaces[number].id for number in laid.tolist()}


def test_every_event_has_a_test():
    tests = [name for name in globals() if name.startswith("test_")]
    assert [e for e in CATALOG[EVENTS] if not any(n.startswith(f"test_{e}_") for n in tests)] == []


def test_stampede_runs_straight_past_who_leaves_its_lane_and_then_hunts():
    run = begun("stampede", "up:50").play(150)
    assert headings(run) == {(1, 0)} and not run.lost()
    assert not headings(run.play_until(lambda: run.all(told.EventEnded)).play(1))


def test_stampede_pours_into_a_chasm():
    run = chasm(begun("stampede"), -8).play(130)
    assert run.run.floor.fallen >= 80 and not run.enemies() and not run.lost()


def test_stampede_piles_up_at_a_frost_wall():
    run = begun("stampede", f"left:2 none:20 {cast('frost_wall')}").play(120)
    assert sum(crash.count for crash in run.all(told.FormationCrashed)) >= 10


def test_ring_closes_in_from_all_sides_but_its_gap():
    run = begun("ring")
    x, y = run.places().T
    assert np.hypot(x, y) == pytest.approx(8.5, abs=0.1)
    assert not ((x > 0) & (np.abs(y) < 2)).any() and ((x < 0) & (np.abs(y) < 1)).any()
    assert np.hypot(*run.play(90).places().T).max() < 6.5


def test_wall_is_wider_than_the_view_and_has_a_door_to_one_side():
    across = np.sort(begun("wall").places()[:, 1])
    door = np.diff(across).argmax()
    assert across[-1] - across[0] > 24 and np.diff(across)[door] > 3
    assert not across[door] < 0 < across[door + 1]


def test_pincer_comes_from_both_sides_into_one_chasm():
    run = begun("pincer", "up:45").play(10)
    assert headings(run) == {(1, 0), (-1, 0)}
    assert not chasm(run, 1).play(190).enemies() and run.run.floor.fallen > 80


def test_crossfire_sends_its_columns_in_turn_and_ice_trips_them():
    run = begun("crossfire")
    assert headings(run) == {(1, 0)}
    surfaces.lay(run.world, strip(run, -12), "ice", 0)
    assert run.play(85).all(told.FormationCrashed)
    assert len(headings(run)) == 1 and (1, 0) not in headings(run)


def test_flight_crosses_a_chasm():
    run = chasm(begun("flight"), -8).play(110)
    assert run.lost() and not run.run.floor.fallen


def test_haunting_passes_walls_and_holes():
    run = chasm(begun("haunting"), -8)
    run.wall(-6, -8, 8)
    assert run.play(150).places()[:, 0].min() > -5.5 and not run.run.floor.fallen


def test_phalanx_outlasts_a_spell_but_not_a_chasm():
    run = begun("phalanx", f"left:2 none:20 {cast('fireball')}").play(100)
    assert run.dealt("fireball") and not run.all(events.CrowdDied)
    assert chasm(run, -4).play(60).run.floor.fallen >= 10


def test_thief_comes_and_steals():
    run = begun("thief")
    assert run.play_until(lambda: run.all(told.ThiefStole), 300).run.director.elites


def test_collapse_takes_a_quarter_with_the_crowd_on_it_and_spares_who_walks_out():
    run = begun("collapse", "left:40").play(170)
    run.swarm("spider", 40, 12)
    run.play(120)
    assert run.run.floor.fallen >= 30 and not run.taken("field_collapse")
    assert not spatial.is_walkable(run.world, *run.point(8, 4))
    assert spatial.is_walkable(run.world, *run.point(0, 8))


@pytest.mark.parametrize(("script", "is_hit"), [("", True), ("left:120", False)])
def test_meteors_aim_at_who_stands_still_and_leave_craters(script, is_hit):
    run = begun("meteors", script).play(120)
    assert bool(run.taken("field_meteorite")) == is_hit and run.all(events.TileDestroyed)


def test_downpour_lays_water():
    assert surfaces_of(begun("downpour").play(60)) == {"water"}


def test_cold_snap_lays_ice():
    assert surfaces_of(begun("cold_snap").play(60)) == {"ice"}


def test_gale_holds_the_crowd_off_and_leaves_the_player():
    run = begun("gale")
    downwind = run.put("spider", 5)
    assert run.play(120).gap(downwind) > 5 and run.at(0) == (0, 0)


def test_rift_surge_lets_a_spell_be_cast_more_often():
    script = " none:30 ".join([cast("lightning_strike")] * 4)
    plain = SurvivalHarness(tough(script)).play(260)
    assert len(begun("rift_surge", script).play(260).all(events.Cast)) > len(plain.all(events.Cast))


def test_hunt_brings_two_elites_with_different_traits():
    one, other = begun("hunt", wave=17).run.director.elites
    assert one.traits != other.traits


def test_a_formation_is_announced_before_anyone_enters_and_grows_with_the_wave():
    early = SurvivalHarness(tough(), scene_events=("stampede",)).play(2 * FPS)
    assert early.all(told.EventAnnounced) and not early.enemies()
    assert chasm(begun("stampede", wave=61), -12).play(340).run.floor.fallen >= 1000


@pytest.mark.parametrize(("script", "is_hit"), [("", True), ("none:430 up:40", False)])
def test_an_ambush_warns_who_stays_in_one_place(script, is_hit):
    run = SurvivalHarness(tough(script), spawns=True).play(1)
    run.run.spawned, run.run.wave_size = 0, 0
    run.dummy(11)
    assert run.play(520).all(told.Ambushed) and bool(run.taken("field_ambush")) == is_hit


def script_of(seed, wave, seconds=300):
    """What the schedule brings in so long a time, with the second of each."""
    run = SurvivalHarness(tough(), seed=seed, wave=wave, spawns=True).play(1)
    state, brought = run.run, []
    for second in range(seconds):
        state.director.frames, run.world.events = second * FPS, []
        director.advance(run.world, state, survival_of(run.world).setup)
        brought += [(second, one.event) for one in state.director.active]
        brought += [(second, *one.traits) for one in state.director.elites]
        state.director.active.clear()
        state.director.elites.clear()
    return brought


def test_a_seed_has_its_own_script_with_something_new_each_minute():
    scripts = [script_of(seed, 9) for seed in (1, 1, 2, 3)]
    assert scripts[0] == scripts[1] and len({tuple(script) for script in scripts}) == 3
    for script in scripts:
        firsts = {name: second for second, name in reversed(script)}
        assert np.diff([0, *sorted(firsts.values()), 300]).max() <= 60


def test_an_event_comes_every_half_minute_and_none_twice_before_all_have_come():
    known = {one.id for one in CATALOG[EVENTS].values() if one.weight and one.from_wave <= 9}
    script = [(second, name) for second, name in script_of(4, 9, 400) if name in known]
    assert {name for _, name in script[: len(known)]} == known
    assert np.diff([second for second, _ in script]).max() <= 30


def test_only_spiders_and_frogs_march_before_the_first_boss():
    early = [event for event in CATALOG[EVENTS].values() if event.from_wave <= 10]
    assert {group.enemy for event in early for group in event.formation} == {"spider", "frog"}


def test_new_kinds_join_one_by_one_and_also_after_the_last_boss():
    def shares(wave):
        kinds = waves.shares_of(CATALOG, SurvivalHarness(wave=wave).run)
        return {enemy.id: share / enemy.share / 100 for enemy, share in kinds}

    assert shares(11) == {"spider": 1, "frog": 1, "bat": 0.25}
    assert set(shares(19).values()) == {1} and len(shares(19)) == len(waves.roster(CATALOG, 1))
    assert shares(74).keys() > shares(69).keys()


def test_those_who_cross_holes_come_for_a_player_on_an_island():
    run = SurvivalHarness(tough(), wave=29, spawns=True, events=False)
    for tile in set(tiles(run, 0, 0, 7)) - set(tiles(run, 0, 0, 3)):
        terrain.set_ground(run.world, tile, "hole", 0)
    came = {spawned.enemy for spawned in run.play(150).all(events.CrowdSpawned)}
    assert {"bat", "ghost"} <= came <= {"bat", "ghost", "frog"}


def test_a_run_rolls_back_and_saves_in_the_midst_of_it_all():
    scene = {"scene_events": ("stampede", "meteors"), "scene_elites": (EliteOrder(),) * 2}
    run = SurvivalHarness(tough(), wave=31, **scene).play(170)
    world, snapshot = run.world, run.world.snapshot()
    check_world(world)
    loaded = saving.SCHEMA.load(CATALOG, saving.SCHEMA.serialize(world)).world
    run.earns_xp = True
    expected = run.play(40).world.checksum()
    world.restore(snapshot)
    for twin in (world, loaded):
        for _ in range(40):
            step(twin, [0])
        assert twin.checksum() == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda one: setattr(one.active[0], "degrees", 360),
        lambda one: setattr(one.active[0], "player", 1),
        lambda one: setattr(one.active[0], "event", "picnic"),
        lambda one: setattr(one.elites[0], "traits", []),
        lambda one: setattr(one.elites[0].ai, "body", 0),
        lambda one: one.elites.append(one.elites[0]),
        lambda one: one.active.extend(one.active * field_events.MOST_ACTIVE),
    ],
)
def test_a_state_out_of_range_is_refused(damage):
    run = SurvivalHarness(scene_events=("ring",), scene_elites=(EliteOrder(),)).play(1)
    damage(run.run.director)
    with pytest.raises(ValueError, match=r"outside|unknown|shares"):
        check_world(run.world)


@pytest.mark.slow
def test_a_mod_adds_to_it_all_and_a_saved_run_goes_on_without(tmp_path):
    (tmp_path / "more.toml").write_text(
        '[elite.swift]\nspeed_factor = 2\n[event.breeze]\ninherits = "gale"\n'
        '[schedule.deep]\ninherits = "survival"\ndepth = 2\nelites_at_once = 2\n'
    )
    modded = load_catalog([BUILT_IN, tmp_path])
    assert [schedule_of(modded, depth).id for depth in (1, 2, 5)] == ["survival", "deep", "deep"]
    scene = {"scene_events": ("breeze",), "scene_elites": (EliteOrder(traits=("swift",)),)}
    run = SurvivalHarness(catalog=modded, **scene).play(5)
    world, missing = saving.SCHEMA.load(CATALOG, saving.SCHEMA.serialize(run.world))
    assert missing == ["event.breeze", "elite.swift"]
    step(world, [0])
    assert director.is_idle(survival_of(world).state)


def test_a_scenario_reports_its_elites_and_events():
    data = {"mode": "survival", "ticks": 1, "skip_countdown": True, "player": [{}]}
    data |= {"elites": [{"traits": ["warded"], "enemy": "frog"}], "first_events": ["ring"]}
    session = start_scenario(decode_scenario(data, "run", CATALOG), CATALOG)
    reported = [SPEC.describe_event(event) for event in session.tick()]
    assert {"type": "elite", "id": "warded", "traits": ["warded"], "enemy": "frog"} in reported
    assert {"type": "event", "id": "ring"} in reported
