"""The rules of each device, on the built-in arena that has it. Places are tiles from the centre."""

import pytest
from support.duel import Duel, cast, timed

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules import collapse
from riftrune.sim import events, spatial, terrain
from riftrune.sim.devices.lasting import RETURN_FRAMES
from riftrune.sim.devices.plan import plan_of
from riftrune.sim.elements.surfaces import surface_at
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import ABYSS, FOOTING, NOBODY, WALL
from riftrune.sim.units import TILE
from riftrune.sim.validation.world_checks import check_world

CATALOG = built_in_catalog()
WITH_DEVICES = [
    one.id for one in CATALOG.arenas.values() if any(cell.device for cell in one.legend)
]


def alone(arena, at, script="", ticks=1, facing="right", other=None):
    player = {"at": at, "facing": facing, "input": script}
    return Duel(player, other or {"input": ""}, arena=arena, ticks=ticks)


def point(duel, at):
    return duel.world.state.floors[0].from_centre((int(at[0] * TILE), int(at[1] * TILE)))


def place_of(duel, player=0):
    x, y = duel.world.state.floors[0].centre
    return (duel.body(player).x - x) / TILE, (duel.body(player).y - y) / TILE


def flags_at(duel, at):
    return spatial.flags_at(duel.world, *point(duel, at))


def cover(duel, at, surface):
    terrain.set_lasting_surface(duel.world, spatial.tile_at(duel.world, *point(duel, at)), surface)


def test_a_conveyor_carries_whoever_stands_on_it_into_the_pit():
    assert alone("assembly_line", (12.5, 3.5), ticks=150).when(events.Fall, body=0)


def test_a_conveyor_warns_and_then_runs_backward():
    period = CATALOG.devices["conveyor"].period_frames
    duel = alone("assembly_line", (12.5, 5.5), timed(period, "up:15"), period + 60)
    assert duel.when(events.DeviceActed, moment="warn")[0] <= period - 60
    assert place_of(duel)[0] < 11


def test_ice_jams_a_conveyor():
    duel = alone("assembly_line", (12.5, 3.5))
    cover(duel, (12.5, 3.5), "ice")
    assert place_of(duel.until(60))[0] == pytest.approx(12.5, abs=0.2)


def test_wind_pushes_only_those_without_shelter():
    wind = CATALOG.devices["wind"]
    ticks = wind.period_frames - wind.active_frames + 60
    duel = alone("windjammer", (4, 1), ticks=ticks, other={"at": (8, 1.5), "input": ""})
    assert place_of(duel)[1] > 3 and place_of(duel, 1) == (8, 1.5)


def test_a_vent_warns_a_second_before_it_burns_and_throws():
    duel = alone("caldera", (7, 0), ticks=260)
    (hurt, *_) = duel.when(events.Hurt, target=0)
    assert hurt - CATALOG.devices["fire_vent"].warning_frames in duel.when(events.DeviceActed)
    assert place_of(duel)[0] > 8


@pytest.mark.parametrize(("surface", "left"), [("ice", "ice"), ("water", "steam")])
def test_ice_caps_a_vent_and_water_on_it_boils(surface, left):
    duel = alone("caldera", (0, -12))
    cover(duel, (6, 0), surface)
    assert surface_at(duel.until(240).world, *point(duel, (6, 0))).id == left


def test_a_teleporter_takes_whoever_enters_it_once():
    duel = alone("waygates", (-12, -10), "right:12", ticks=90)
    assert len(duel.all(events.DeviceActed, body=0)) == 1
    assert place_of(duel) == pytest.approx((-3, -3), abs=0.5)


def test_a_shot_goes_through_a_teleporter_unless_ice_shuts_the_other_end():
    def hits(is_frozen):
        duel = alone("waygates", (-14, -10), cast("fireball"), other={"at": (0, -3), "input": ""})
        if is_frozen:
            cover(duel, (-3, -3), "ice")
        return duel.until(120).hits()

    assert hits(is_frozen=False) and not hits(is_frozen=True)


def test_a_bumper_throws_a_fighter_back_and_reflects_a_shot():
    duel = alone("billiards", (4, 0), "right:8", ticks=40)
    assert duel.all(events.DeviceActed, body=0) and place_of(duel)[0] < 4
    duel = alone("billiards", (3, 0), cast("fireball"))
    while not duel.all(events.DeviceActed, body=NOBODY):
        assert duel.until(duel.world.state.tick + 1).world.state.tick < 120
    assert duel.world.shots.at[0].dx < 0


def test_a_fading_tile_drops_whoever_stands_still_and_comes_back():
    platform = CATALOG.devices["platform"]
    watcher = {"at": (0.5, 0.5), "input": ""}
    duel = Duel(watcher, {"input": ""}, {"input": ""}, arena="mirage", ticks=platform.period_frames)
    assert duel.when(events.WentOverEdge) == [platform.period_frames - platform.active_frames]
    assert flags_at(duel, (0.5, 0.5)) == FOOTING and not duel.all(events.TileDestroyed)


def test_a_turning_bridge_takes_its_rider_a_quarter_turn_round():
    duel = alone("sundial", (6, 0), ticks=CATALOG.devices["turning_bridge"].period_frames + 10)
    assert place_of(duel) == pytest.approx((0, 6), abs=0.3)
    assert flags_at(duel, (0, 6)) & FOOTING and not flags_at(duel, (6, 0)) & FOOTING


def test_a_gate_waits_for_whoever_stands_on_it():
    ticks = CATALOG.devices["gate"].period_frames // 2 + 30
    duel = alone("labyrinth", (5, 8), timed(ticks, "right:20"), ticks - 1)
    assert flags_at(duel, (5, 9)) & WALL and not flags_at(duel, (5, 8)) & WALL
    assert flags_at(duel.until(ticks + 40), (5, 8)) & WALL


def test_an_arenas_water_outlasts_a_puddle_and_comes_back_after_it_is_gone():
    puddle = CATALOG.surfaces[CATALOG.surface_number["water"]].frames
    duel = alone("aqueduct", (-15, -5))
    dried, kept = point(duel, (10.5, 0.5)), point(duel, (11.5, 0.5))
    terrain.set_surface(duel.world, spatial.tile_at(duel.world, *dried), None, NOBODY)
    assert not surface_at(duel.until(RETURN_FRAMES + 10).world, *dried)
    duel.until(puddle + 10)
    assert surface_at(duel.world, *dried).id == surface_at(duel.world, *kept).id == "water"


@pytest.mark.slow
@pytest.mark.parametrize("arena", WITH_DEVICES)
def test_no_device_brings_back_what_the_collapse_has_taken(arena):
    duel = Duel({"input": ""}, arena=arena, ticks=1, lives=99)
    world, plan = duel.world, plan_of(duel.world)
    for ring in range(world.width // 2):
        collapse._collapse_ring(world, ring)
    world.state.device_frames = max(group.device.period_frames for group in plan.groups) // 2 + 1
    for _ in range(max(90, *(group.device.period_frames for group in plan.groups))):
        advance_play(world, [0])
        world.state.tick += 1
    advance_play(world, [0])
    check_world(world)
    assert {world.tiles.at[index].flags for index in plan.cells} == {ABYSS}


def test_an_arena_without_a_legend_runs_no_devices():
    assert Duel({"input": ""}, {"input": ""}, ticks=2).world.state.device_frames == 0
