"""A marker tells a player what they can see, and points only at what they cannot."""

from math import dist

import numpy as np
import pytest
from support.arena_view_harness import ArenaViewHarness, fighter
from support.survival_view_harness import STURDY, SurvivalViewHarness
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.render import instances
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, PX, TILE

STEAM = "L:12 L+up:4 L+down:4 L+B:1"


def arrows_to(show, player):
    rows, color = show.frame().overlay.rows(), show.style.looks[player].identity.primary
    rows = rows[rows[:, instances.KIND] == instances.KITE]
    rows = rows[np.isclose(rows[:, instances.FILL], color).all(1)]
    return rows[:, [instances.X, instances.Y]].tolist()


def arrows_in_first_cell(show, player):
    return [(x, y) for x, y in arrows_to(show, player) if x < 640 and y < 360]


def settle(show):
    for _ in range(60):
        show.view.pass_time(show.world)


def put_on_screen(show, player, at):
    """Where the first person's pane shows the logical point `at`."""
    pane = show.frame().panes[0]
    x, y = pane.to_screen(0, 0)
    spot = (
        round((to - origin) / pane.camera.zoom * PX) for to, origin in zip(at, (x, y), strict=True)
    )
    health.place(show.world, show.world.bodies.at[player], tuple(spot))
    show.view.observe(show.world, [events.Spawned(player)])


def shapes_of_lock(show, target):
    """How many shapes the first fighter's lock on `target` adds to the first pane."""
    counts = []
    for locked in (NOBODY, target):
        show.world.state.fighters[0].target = locked
        counts.append(len(show.frame(hud=False).panes[0].world))
    return counts[1] - counts[0]


@pytest.mark.parametrize(
    ("at", "arrows"),
    [((120, 240), 0), ((120, 50), 1), ((740, 200), 1)],
    ids=["beneath a card", "under a card", "beyond the cell"],
)
def test_on_the_2x2_screen_an_arrow_points_only_to_a_foe_that_the_cell_hides(at, arrows):
    others = (fighter(x, 15) for x in (-15, 0, 15))
    show = ArenaViewHarness(fighter(0, -6), *others, camera="grid")
    settle(show)
    put_on_screen(show, 1, at)
    assert dist(show.on_screen(1, seen_by=0), at) < 1
    assert len(arrows_in_first_cell(show, 1)) == arrows


def test_an_invisible_fighter_is_marked_in_their_own_cell_and_in_no_foes():
    show = ArenaViewHarness(
        *(fighter(x, 8) for x in (-2, 0, 2, 4)), camera="grid", always_show_names=True
    )
    assert show.texts().count("P1") == 1 + 4
    statuses.apply(show.world, 0, "invisibility")
    assert show.texts().count("P1") == 1 + 1


def test_no_name_shows_a_foe_inside_a_cloud():
    caster = fighter(-8, 4, STEAM, facing="right")
    show = ArenaViewHarness(caster, fighter(-5, 4), people=1, always_show_names=True)
    assert show.texts().count("P2") == 2
    show.run(45)
    assert show.texts().count("P2") == 1


def test_a_lock_does_not_point_back_at_an_invisible_attacker():
    def marks(attacker):
        show = ArenaViewHarness(attacker, fighter(4, 4), people=1)
        statuses.apply(show.world, 0, "invisibility")
        pictures = []
        for target in (NOBODY, 1):
            show.world.state.fighters[0].target = target
            pictures.append({row.tobytes() for row in show.frame(hud=False).panes[0].world.rows()})
        return pictures[1] - pictures[0]

    assert marks(fighter(-4, 4)) == marks(fighter(4, 12)) != set()


def test_healing_does_not_show_where_an_invisible_fighter_stands():
    show = ArenaViewHarness(fighter(-4, 4), fighter(4, 4), people=1)
    statuses.apply(show.world, 1, "invisibility")
    show.view.observe(show.world, [events.Healed(1, ONE)])
    assert not show.view.mode.stage.vfx.highlights.playing
    show.view.observe(show.world, [events.Healed(0, ONE)])
    assert show.view.mode.stage.vfx.highlights.playing


def test_a_locked_boss_has_a_ring():
    run = SurvivalViewHarness(STURDY, rules={"wave": 10, "boss_mode": True})
    run.until_move("golem_slam")
    assert shapes_of_lock(run, run.state.fight.bosses[0].body) > 0


@pytest.fixture(params=[False, True], ids=["shut", "open"])
def doorway(request):
    """A hero, and a creature behind a door whose far side the hero has seen before."""
    game = TavernViewHarness({"dungeon": 1})
    world, dungeon = game.world, game.state.portals[0].dungeon
    tiles, row = dungeon.doors[0].tiles, int(ai_states.creatures_on(world, 1)[-1])
    dx, dy = (0, TILE) if tiles[1] - tiles[0] == 1 else (TILE, 0)
    x, y = spatial.centre_of(world, tiles[0])
    health.place(world, world.bodies.at[0], (x - dx, y - dy))
    health.place(world, world.bodies.at[row], (x + dx, y + dy))
    terrain.swing_door(world, tiles, None)
    fog.explore(world, dungeon, 0)
    terrain.swing_door(world, tiles, None if request.param else "door")
    game.view.observe(world, [events.Spawned(0)])
    settle(game)
    return game, row, request.param


def test_a_lock_ring_shows_only_while_the_door_is_open(doorway):
    game, row, is_open = doorway
    assert shapes_of_lock(game, row) == is_open


def test_a_wound_shows_only_while_the_door_is_open(doorway):
    game, row, is_open = doorway
    body, vfx = game.world.bodies.at[row], game.view.mode.stage.vfx
    at, before = (body.x, body.y), len(vfx.highlights.playing)
    game.view.observe(game.world, [Struck(0, row, 5 * ONE, "poison", False, False, at)])
    assert len(vfx.highlights.playing) - before == is_open
