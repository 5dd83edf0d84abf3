"""A crowded picture stays readable, and a great fall looks like one."""

import numpy as np
import pytest
from support.arena_view_harness import check_text
from support.survival_view_harness import STURDY, SurvivalViewHarness

from riftrune.engine.render import instances, sprites
from riftrune.engine.render.frame import Sprites
from riftrune.modes.survival.rules.floor.state import StreakReached
from riftrune.sim import terrain
from riftrune.sim.units import PX, TILE


def crowded(spiders, players=1, **settings):
    rules = {"spawns": False, "enemies": {"spider": spiders}}
    return SurvivalViewHarness(*[STURDY] * players, rules=rules, **settings)


def arrowheads(show):
    rows = show.frame().panes[0].world.rows()
    is_triangle = (rows[:, instances.KIND] == instances.STAR) & (rows[:, instances.SIZES + 2] == 3)
    return {tuple(fill) for fill in rows[is_triangle][:, instances.FILL]}


@pytest.mark.parametrize(("spiders", "is_marked"), [(20, False), (1500, True)])
def test_each_fighter_gets_an_arrowhead_only_in_a_great_crowd(spiders, is_marked):
    show = crowded(spiders, 4)
    show.run(60)
    for look in show.style.looks:
        assert (tuple(np.float32(look.identity.primary)) in arrowheads(show)) == is_marked


def test_those_who_fall_turn_blue_and_stay_within_a_narrow_chasm():
    show = crowded(600)
    show.run(170)
    body, world = show.world.bodies.at[0], show.world
    column, row = body.x // TILE + 3, body.y // TILE
    for tile in np.add.outer(
        np.arange(row - 12, row + 12) * world.width, (column, column + 1)
    ).flat:
        terrain.set_ground(world, int(tile), "hole", 0)
    show.run(60)
    layers = [one.records for one in show.frame().panes[0].layers if isinstance(one, Sprites)]
    records = np.concatenate(layers)
    cold = records[records[:, sprites.FLASH] == -1]
    red, _, blue = cold[:, sprites.LIGHT].T
    assert len(cold) > 10 and (blue > 2 * red).all()
    assert np.abs(cold[:, sprites.X] - (column + 1) * TILE / PX).max() < 1.5 * TILE / PX


@pytest.mark.parametrize("players", [1, 4])
def test_the_count_of_a_streak_stands_at_the_edge_clear_of_other_text(players):
    show = crowded(1, players)
    show.state.floor.streak, show.state.floor.streak_frame = 1234, show.state.frames
    show.run(40)
    (count,) = (box for box in show.boxes() if box.text == "1234")
    assert count.left > 860 and (count.bottom < 140 or count.top > 580)
    check_text(show, sizes=(80, 150))


@pytest.mark.parametrize("shake", [0, 100])
def test_a_great_fall_moves_the_camera_in_for_a_moment_unless_shake_is_off(shake):
    show = crowded(0, shake=shake)
    show.run(60)
    zooms = [show.frame().panes[0].camera.zoom]
    show.view.observe(show.world, [StreakReached(500, 4, (0, 0))])
    for frames in (25, 150):
        for _ in range(frames):
            show.view.pass_time(show.world)
        zooms.append(show.frame().panes[0].camera.zoom)
    before, during, after = zooms
    assert (during > 1.1 * before) == bool(shake) and after == pytest.approx(before, rel=0.02)
