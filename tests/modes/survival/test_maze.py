import pytest
from support.boss_harness import face, follow_the_arrow, in_maze
from support.duel import cast
from support.promises import FIXTURES, printed_by
from support.samples import resume_scenario
from support.survival_harness import CATALOG, SurvivalHarness, tough

from riftrune.match import report
from riftrune.modes.survival.rules import maze, maze_plans, summary
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.sites.state import HaulLost, SiteCompleted
from riftrune.modes.survival.rules.state import (
    GnomeCaught,
    MazeBegan,
    MazeSolved,
    MazeTicked,
    WaveBegan,
)
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, ONE, TILE

SPELLS = {spell.element: spell.id for spell in CATALOG.spells.values() if spell.mode == "R"}
SIDES = -TILE, TILE


def sites_of(game, origin):
    return [site for site in game.run.sites.placed if CATALOG[SITES][site.id].origin == origin]


def cell_of(game, row=0):
    return maze.cell_at(game.world, (game.body(row).x, game.body(row).y))


def quiet_maze(**rules):
    game = in_maze(**rules)
    crowd_update.dismiss(game.world)
    return game


def pick_up(game, name):
    (site,) = (site for site in game.run.sites.placed if site.id == name)
    health.place(game.world, game.body(), site.at)
    return game.play_until(lambda: site not in game.run.sites.placed, 60)


@pytest.mark.parametrize("gnomes", [1, 2])
def test_every_maze_has_treasure_off_the_way_sealed_vaults_and_shortcuts(gnomes):
    for seed in range(40):
        plan = maze_plans.plan_of(seed, gnomes)
        steps = maze_plans.distances(plan.passages, [maze_plans.START])
        sealed = [cell for cell, count in enumerate(steps) if count == maze_plans.UNREACHED]
        assert sealed == sorted(inside for _, inside in plan.vaults) and sealed
        assert len(set(plan.hideouts)) == gnomes and set(plan.hideouts) <= set(plan.way)
        assert plan.treasures and not {*plan.treasures, *sealed} & set(plan.way)
        assert plan.shortcuts
        for one, other in plan.shortcuts:
            assert len(maze_plans.path(plan.passages, one, [other])) > maze_plans.LEAST_SAVING


def test_later_mazes_have_two_gnomes_and_less_time_to_spare():
    assert [len(in_maze(wave=wave).run.fight.bosses) for wave in (5, 15)] == [1, 2]
    plan = maze_plans.plan_of(1, 2)
    limits = [maze.limit_frames(wave, plan) // FPS for wave in (15, 25, 55, 95)]
    assert [limits[0] - limit for limit in limits] == [0, 3, 12, 12]


@pytest.mark.parametrize("number", range(len(CATALOG.elements)))
def test_a_seal_opens_to_its_own_element_only(number):
    game, element = quiet_maze(seed=3), list(CATALOG.elements)[number]
    (seal,) = (site for site in sites_of(game, "wall") if site.element == element)
    behind, before = (maze.cell_at(game.world, (seal.at[0] + n, seal.at[1] + n)) for n in SIDES)
    health.place(game.world, game.body(), maze.centre_of(game.world, before))
    game.press(f"B:10 none:30 {cast(SPELLS['earth' if element == 'ice' else 'ice'])}").play(120)
    assert behind not in maze.passages_in(game.world)[before]
    game.press(cast(SPELLS[element])).play(60)
    assert behind in maze.passages_in(game.world)[before]


def test_a_fireball_opens_its_seal_from_afar():
    game = quiet_maze(seed=3)
    seal = next(site for site in sites_of(game, "wall") if site.tiles[1] - site.tiles[0] > 1)
    seal.element, (x, y) = "fire", seal.at
    terrain.swing_door(game.world, [spatial.tile_at(game.world, x - 4 * TILE, y)], None)
    health.place(game.world, game.body(), (x - 4 * TILE, y))
    game.body().face_x, game.body().face_y = ONE, 0
    game.press(cast("fireball")).play_until(lambda: seal not in game.run.sites.placed, 90)


@pytest.mark.slow
def test_treasure_is_paid_only_when_the_gnome_is_caught():
    game = pick_up(quiet_maze(), "maze_chest").play(60)
    assert game.run.sites.haul == ["maze_chest"] and not game.run.survivors[0].rewards
    game.press(follow_the_arrow).play_until(
        lambda: game.all(SiteCompleted, site="maze_chest"), 3000
    )
    assert game.run.phase == "rest" and game.run.survivors[0].rewards
    assert not game.run.sites.placed


def test_an_hourglass_adds_time():
    game = quiet_maze()
    before = game.run.fight.maze.frames_left
    assert pick_up(game, "hourglass").run.fight.maze.frames_left == before + 15 * FPS - 1


def test_a_scenario_reports_the_maze():
    listed = report.run(SurvivalHarness(wave=5).session, 5)["events"]
    assert [event["type"] for event in listed] == ["wave", "maze"]


def test_nothing_else_spawns_and_guards_sleep_until_a_player_is_near():
    game = in_maze(spawns=True, events=False)
    guards = game.enemies()
    assert "phasing" in CATALOG.enemies["maze_guard"].traits
    assert len(guards) > 5 and game.play(600).enemies("maze_guard") == game.enemies() == guards
    assert {game.body(row).act for row in guards} == {ASLEEP} and not game.lost()
    game.press(follow_the_arrow).play_until(lambda: game.taken("contact"))
    assert sum(game.body(row).act == ASLEEP for row in game.enemies()) > len(guards) / 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.parametrize("wave", [5, 15])
def test_the_arrow_leads_to_every_gnome_in_time(wave, seed):
    game = in_maze(tough(follow_the_arrow), wave=wave, seed=seed)
    game.play_until(lambda: game.run.phase != "maze", game.run.fight.maze.frames_left - 1)
    assert [event.left for event in game.all(GnomeCaught)] == ([0] if wave == 5 else [1, 0])
    assert game.run.mazes_solved == 1 and not game.enemies()


@pytest.mark.parametrize("is_seen", [True, False])
def test_the_gnome_is_hurt_only_in_line_of_sight(is_seen):
    game = in_maze(tough(ultimate="nova"))
    crowd_update.dismiss(game.world)
    (foe,), passages = game.run.fight.bosses, maze.passages_in(game.world)
    cell = cell_of(game, foe.body)
    beside = [one for one in maze_plans.neighbours(cell) if (one in passages[cell]) == is_seen]
    health.place(game.world, game.body(), maze.centre_of(game.world, beside[0]))
    game.play(170)
    assert bool(game.all(events.WoundUp, move="gnome_pebble")) == is_seen
    for knack in game.fighter().ability_slots:
        knack.frames_left = 0
    face(game, foe.body).press("Y:32").play(60)
    assert "nova" in game.used() and bool(game.lost(foe.body)) == is_seen
    assert bool(game.all(events.Blocked, guard="unseen")) != is_seen


def test_when_the_time_is_up_the_haul_and_half_the_health_are_lost_and_a_bare_maze_begins():
    game = quiet_maze(wave=55)
    start, walls = game.at(), game.world.tiles.array["flags"].copy()
    pick_up(game, "satchel").run.fight.maze.frames_left = 10 * FPS + 1
    game.play_until(lambda: len(game.all(MazeBegan)) == 2)
    assert [event.seconds_left for event in game.all(MazeTicked)] == list(range(10, 0, -1))
    assert game.all(HaulLost, count=1) and not game.run.sites.haul and game.hp() == 500_000
    assert game.at() == start and (game.world.tiles.array["flags"] != walls).any()
    assert game.run.sites.placed == sites_of(game, "wall") and game.run.fight.maze.attempt == 2
    assert len(game.run.fight.bosses) == 2 and not game.all(MazeSolved)


def test_the_clock_stands_while_a_card_is_chosen():
    game = in_maze()
    game.run.survivors[0].picks = 1
    left = game.play(1).run.fight.maze.frames_left
    assert game.play(100).run.fight.maze.frames_left == left


def test_after_the_maze_the_run_goes_on_in_the_field():
    game, fresh = in_maze(tough(follow_the_arrow)), SurvivalHarness().world
    game.play_until(lambda: game.all(WaveBegan, wave=6), 75 * FPS)
    assert game.world.state.floors == fresh.state.floors and game.run.fight.maze is None
    assert (game.world.tiles.array["flags"] == fresh.tiles.array["flags"]).all()


@pytest.mark.slow
def test_in_boss_mode_the_maze_is_the_whole_run():
    game = in_maze(tough(follow_the_arrow), wave=25, boss_mode=True)
    game.play_until(lambda: game.run.phase == "game_over", 70 * FPS)
    assert game.run.is_won and summary.shards_earned(game.world, 0) == 0


@pytest.mark.slow
def test_a_run_that_0_1_0_saved_inside_a_maze_goes_on(tmp_path):
    save = FIXTURES / "saves/maze_v1.run"
    scenario = resume_scenario(tmp_path, save, 'ticks = 1500\n[[player]]\nbot = "master"')
    listed = [event["type"] for event in printed_by("simulate", scenario)["events"]]
    assert "maze_solved" in listed and "maze" not in listed
