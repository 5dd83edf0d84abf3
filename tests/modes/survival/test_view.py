"""What a player is shown in a run."""

from math import atan2, remainder, tau

import numpy as np
import pytest
from support.survival_view_harness import ROAMING, STURDY, SurvivalViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render import instances
from riftrune.engine.render.frame import Sprites
from riftrune.engine.render.offscreen import Offscreen
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules import maze, state
from riftrune.presentation.palette import COMBO_ACTIVE, DANGER, LOW_DANGER
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.units import PX

ALL_BOSSES = [boss for boss in built_in_catalog()[BOSSES].values() if boss.wave]
HORDE = {"spider": 2500, "bat": 1000, "ghost": 700, "frog": 700, "archer": 100}


@pytest.fixture(scope="module")
def picture():
    picture = Offscreen()
    yield picture
    picture.close()


def shapes_in(run, color):
    """The shapes of the world that have this hue, however faded."""
    rows = run.frame().panes[0].world.rows()
    fills, wanted = rows[:, instances.FILL][:, :3], np.array(color[:3])
    peaks = fills.max(axis=1, keepdims=True)
    is_like = np.abs(fills - wanted / wanted.max() * peaks).max(axis=1) < 0.01 * peaks[:, 0]
    return rows[is_like]


def ground(run):
    layers = run.frame().panes[0].layers[:2]
    return [layer.records.tobytes() for layer in layers if isinstance(layer, Sprites)]


@pytest.mark.slow
def test_a_fighter_outshines_a_crowd_of_thousands(picture):
    run = SurvivalViewHarness(STURDY, rules={"spawns": False, "enemies": HORDE})
    run.run(90)
    light = picture.capture(run.frame(hud=False)).mean(axis=2)
    patches = light.reshape(18, 40, 32, 40).mean(axis=(1, 3))
    x, y = map(round, run.on_screen(0))
    assert light[y - 26 : y + 14, x - 20 : x + 20].mean() > np.percentile(patches, 99)
    assert picture.renderer.draw_calls <= 30


@pytest.mark.slow
@pytest.mark.parametrize("boss", ALL_BOSSES, ids=lambda boss: boss.id)
def test_each_move_of_a_boss_is_drawn_and_only_the_low_ones_are_marked_for_a_hop(boss):
    run = SurvivalViewHarness({**STURDY, "input": ROAMING}, rules={"wave": boss.wave})
    unseen, world_state = {move.attack for move in boss.moves}, run.world.state
    while unseen or world_state.telegraphs:
        assert world_state.tick < 4000, unseen
        run.run(6)
        if zones := [*world_state.telegraphs, *world_state.zones]:
            assert np.isfinite(run.frame().panes[0].world.rows()).all()
            assert bool(len(shapes_in(run, LOW_DANGER))) == any(zone.low for zone in zones)
            unseen -= {run.world.catalog.moves[zone.source.move].id for zone in zones}


def test_a_blow_that_cannot_be_hopped_is_announced_in_red():
    run = SurvivalViewHarness({**STURDY, "input": "up:20"}, rules={"wave": 10})
    run.until_move("golem_slam")
    assert len(shapes_in(run, DANGER))


def test_the_minotaurs_front_says_block():
    run = SurvivalViewHarness({**STURDY, "input": "up:25 B:900"}, rules={"wave": 30})
    run.until(events.Blocked)
    said = [
        flare[0].args
        for flare in run.view.mode.stage.vfx.highlights.playing
        if hasattr(flare[0], "args")
    ]
    assert ("BLOCK",) in said


def test_a_boss_is_introduced_and_its_bar_tells_its_condition():
    run = SurvivalViewHarness(STURDY, rules={"wave": 50})
    run.until(bosses.BossAppeared)
    assert {"FROST GIANT", "ICE ARMOUR", run.style.tr("about_boss.frost_giant")} <= set(run.texts())
    run.boss.hp //= 2
    run.until(bosses.ArmourBroke)
    assert {"DAZED", "THE ICE SHATTERS"} <= set(run.texts())
    assert "ICE ARMOUR" not in run.texts()


def test_ink_darkens_the_edge_of_the_picture_for_a_while(picture):
    run = SurvivalViewHarness(STURDY, rules={"spawns": False})

    def edge():
        return picture.capture(run.frame(hud=False))[:, :200].mean()

    run.run(40)
    clear = edge()
    statuses.apply(run.world, 0, "inked")
    run.run(15)
    assert edge() < clear * 0.7
    run.run(run.world.catalog.statuses[run.world.catalog.status_number["inked"]].frames + 40)
    assert edge() > clear * 0.8


def test_a_maze_has_a_clock_and_an_arrow_that_points_the_way():
    run = SurvivalViewHarness(STURDY, rules={"wave": 5})
    run.until(state.MazeBegan)
    run.state.fight.maze.frames_left = maze.ARROW_SECONDS * 60
    assert {"FIND THE GNOME", "0:15"} <= set(run.texts())
    body, (x, y) = run.world.bodies.at[0], maze.way(run.world, run.state, 0)
    tip = shapes_in(run, COMBO_ACTIVE)[-1]
    shown = atan2(tip[instances.Y] - body.y / PX, tip[instances.X] - body.x / PX)
    assert abs(remainder(shown - atan2(y - body.y, x - body.x), tau)) < 0.05


def test_a_new_maze_gets_its_own_walls():
    run = SurvivalViewHarness(STURDY, rules={"wave": 5})
    run.run(200)
    before, run.state.fight.maze.frames_left = ground(run), 1
    run.run(200)
    assert run.state.fight.maze.attempt == 2
    assert ground(run) != before


@pytest.mark.parametrize("captions", [True, False])
def test_a_fall_is_captioned_unless_captions_are_off(captions):
    run = SurvivalViewHarness({}, {}, rules={"spawns": False}, captions=captions)
    run.run(2)
    run.world.events = []
    health.kill(run.world, 1)
    run.view.observe(run.world, run.world.events)
    assert ("P2 HAS FALLEN" in run.texts()) == captions


@pytest.mark.parametrize("wave", [5, 19, 30, 70])
@pytest.mark.parametrize("back", [8, 400])
def test_the_view_follows_a_rollback_and_a_seek_even_into_another_room(wave, back):
    run = SurvivalViewHarness({**STURDY, "input": ROAMING}, rules={"wave": wave})
    start = run.world.snapshot()
    run.run(back)
    end, ticks = run.world.snapshot(), run.world.state.tick
    for snapshot in (start, end, start, end):
        run.world.restore(snapshot)
        for between in (0.0, 1.0):
            assert np.isfinite(run.frame(between=between).panes[0].world.rows()).all()
        run.view.observe(run.world, [])
        run.view.pass_time(run.world)
        x, y = run.on_screen(0)
        assert 0 < x < 1280 and 0 < y < 720
    assert run.world.state.tick == ticks


def test_drawing_changes_nothing_in_the_world():
    run = SurvivalViewHarness({**STURDY, "input": "B:200"}, rules={"wave": 64})
    run.run(200)
    before = run.world.snapshot()
    run.frame()
    assert run.world.snapshot() == before
