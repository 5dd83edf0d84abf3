import pytest
from support.boss_harness import face, follow_the_arrow, in_maze
from support.survival_harness import SurvivalHarness, tough

from riftrune.match import report
from riftrune.modes.survival.rules import maze, summary
from riftrune.modes.survival.rules.state import (
    GnomeCaught,
    MazeBegan,
    MazeSolved,
    MazeTicked,
    WaveBegan,
)
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, TILE


def test_every_maze_is_eleven_by_eleven_connected_and_without_a_loop():
    grids = set()
    for seed in range(300):
        lines = maze.layout_of(seed).lines
        free = {(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c == "o"}
        assert len(free) == 11 * 11 * 9 + (11 * 11 - 1) * 3  # the cells, and a tree of doorways
        queue = [free.pop()]
        for x, y in queue:
            near = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & free
            free -= near
            queue += near
        assert not free
        grids.add(tuple(lines))
    assert len(grids) == 300


@pytest.mark.parametrize(
    ("wave", "gnomes", "seconds"), [(5, 1, 75), (15, 2, 70), (45, 2, 55), (55, 2, 50), (95, 2, 50)]
)
def test_later_mazes_have_two_gnomes_and_less_time(wave, gnomes, seconds):
    game = in_maze(wave=wave)
    assert [foe.boss_id for foe in game.run.fight.bosses] == ["gnome"] * gnomes
    assert len({game.at(foe.body) for foe in game.run.fight.bosses}) == gnomes
    assert game.run.fight.maze.frames_left == seconds * FPS


def test_a_scenario_reports_the_maze():
    listed = report.run(SurvivalHarness(wave=5).session, 5)["events"]
    assert [event["type"] for event in listed] == ["wave", "maze"]


def test_nothing_else_spawns_and_guards_sleep_until_a_player_is_near():
    game = in_maze(spawns=True)
    guards = game.enemies()
    assert len(guards) > 10 and game.play(600).enemies("maze_guard") == game.enemies() == guards
    assert {game.body(row).act for row in guards} == {ASLEEP} and not game.lost()
    game.press(follow_the_arrow).play_until(lambda: game.taken("contact"))
    assert sum(game.body(row).act == ASLEEP for row in game.enemies()) > len(guards) / 2


@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("wave", [5, 15])
def test_the_arrow_leads_to_every_gnome_in_time(wave, seed):
    game = in_maze(tough(follow_the_arrow), wave=wave, seed=seed)
    game.play_until(lambda: game.run.phase != "maze", maze.limit_frames(wave) - 1)
    assert [event.left for event in game.all(GnomeCaught)] == ([0] if wave == 5 else [1, 0])
    assert game.run.mazes_solved == 1 and not game.enemies()


@pytest.mark.parametrize("is_seen", [True, False])
def test_the_gnome_is_hurt_only_in_line_of_sight(is_seen):
    game = in_maze(tough(ultimate="nova"))
    crowd_update.dismiss(game.world)
    (foe,), seed = game.run.fight.bosses, game.run.fight.maze.seed
    (cell,) = maze.hiding_places(seed, 1)
    x, y = maze.centre_of(game.world, cell)
    beside = [
        other
        for other in range(maze.CELLS)
        if sum(abs(a - b) for a, b in zip(maze.centre_of(game.world, other), (x, y), strict=True))
        == 4 * TILE
        and (other in maze.passages_of(seed)[cell]) == is_seen
    ]
    health.place(game.world, game.body(), maze.centre_of(game.world, beside[0]))
    game.play(170)
    assert bool(game.all(events.WoundUp, move="gnome_pebble")) == is_seen
    for knack in game.fighter().ability_slots:
        knack.frames_left = 0
    face(game, foe.body).press("Y:32").play(60)
    assert "nova" in game.used() and bool(game.lost(foe.body)) == is_seen
    assert bool(game.all(events.Blocked, guard="unseen")) != is_seen


def test_when_the_time_is_up_the_players_start_again_in_a_new_maze():
    game = in_maze(tough(follow_the_arrow), tough(), wave=55)
    start, first, walls = game.at(), game.run.fight.maze, game.world.tiles.array["flags"].copy()
    game.play(120).press("").play_until(lambda: len(game.all(MazeBegan)) == 2, 50 * FPS)
    assert game.when(MazeBegan) == [1, 1 + 50 * FPS]
    assert [event.seconds_left for event in game.all(MazeTicked)] == list(range(10, 0, -1))
    again = game.run.fight.maze
    assert (again.attempt, again.frames_left) == (2, first.limit_frames)
    assert game.at() == start and (game.world.tiles.array["flags"] != walls).any()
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


def test_in_boss_mode_the_maze_is_the_whole_run():
    game = in_maze(tough(follow_the_arrow), wave=25, boss_mode=True)
    game.play_until(lambda: game.run.phase == "game_over", 70 * FPS)
    assert game.run.is_won and summary.shards_earned(game.world, 0) == 0
