import pytest
from support.fray import Fray, tough
from support.lair import face, follow_the_arrow, in_maze

from riftrune.match import report
from riftrune.modes.survival.rules import maze, maze_plan, summary
from riftrune.modes.survival.rules.boss_state import GnomeCaught, MazeBegan, MazeSolved, MazeTicked
from riftrune.modes.survival.rules.state import WaveBegan
from riftrune.sim import events
from riftrune.sim.combat import health
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, TILE


def test_every_maze_is_eleven_by_eleven_connected_and_without_a_loop():
    grids = set()
    for seed in range(300):
        lines = maze_plan.layout_of(seed).lines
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
    fray = in_maze(wave=wave)
    assert [foe.boss_id for foe in fray.run.fight.bosses] == ["gnome"] * gnomes
    assert len({fray.at(foe.body) for foe in fray.run.fight.bosses}) == gnomes
    assert fray.run.fight.maze.frames_left == seconds * FPS


def test_a_scenario_reports_the_maze():
    listed = report.run(Fray(wave=5).session, 5)["events"]
    assert [event["type"] for event in listed] == ["wave", "maze"]


def test_nothing_else_spawns_and_guards_sleep_until_a_player_is_near():
    fray = in_maze(spawns=True)
    guards = fray.enemies()
    assert len(guards) > 10 and fray.play(600).enemies("maze_guard") == fray.enemies() == guards
    assert {fray.body(row).act for row in guards} == {ASLEEP} and not fray.lost()
    fray.press(follow_the_arrow).play_until(lambda: fray.taken("contact"))
    assert sum(fray.body(row).act == ASLEEP for row in fray.enemies()) > len(guards) / 2


@pytest.mark.parametrize("seed", range(1, 7))
@pytest.mark.parametrize("wave", [5, 15])
def test_the_arrow_leads_to_every_gnome_in_time(wave, seed):
    fray = in_maze(tough(follow_the_arrow), wave=wave, seed=seed)
    fray.play_until(lambda: fray.run.phase != "maze", maze.limit_frames(wave) - 1)
    assert [event.left for event in fray.all(GnomeCaught)] == ([0] if wave == 5 else [1, 0])
    assert fray.run.mazes_solved == 1 and not fray.enemies()


@pytest.mark.parametrize("is_seen", [True, False])
def test_the_gnome_is_hurt_only_in_line_of_sight(is_seen):
    fray = in_maze(tough(ultimate="nova"))
    crowd_update.dismiss(fray.world)
    (foe,), seed = fray.run.fight.bosses, fray.run.fight.maze.seed
    (cell,) = maze_plan.hideouts(seed, 1)
    x, y = maze.centre_of(fray.world, cell)
    beside = [
        other
        for other in range(maze_plan.CELLS)
        if sum(abs(a - b) for a, b in zip(maze.centre_of(fray.world, other), (x, y), strict=True))
        == 4 * TILE
        and (other in maze_plan.passages_of(seed)[cell]) == is_seen
    ]
    health.place(fray.world, fray.body(), maze.centre_of(fray.world, beside[0]))
    fray.play(170)
    assert bool(fray.all(events.WoundUp, move="gnome_pebble")) == is_seen
    for knack in fray.fighter().ability_slots:
        knack.frames_left = 0
    face(fray, foe.body).press("Y:32").play(60)
    assert "nova" in fray.used() and bool(fray.lost(foe.body)) == is_seen
    assert bool(fray.all(events.Blocked, guard="unseen")) != is_seen


def test_when_the_time_is_up_the_players_start_again_in_a_new_maze():
    fray = in_maze(tough(follow_the_arrow), tough(), wave=55)
    start, first, walls = fray.at(), fray.run.fight.maze, fray.world.tiles.array["flags"].copy()
    fray.play(120).press("").play_until(lambda: len(fray.all(MazeBegan)) == 2, 50 * FPS)
    assert fray.when(MazeBegan) == [1, 1 + 50 * FPS]
    assert [event.seconds_left for event in fray.all(MazeTicked)] == list(range(10, 0, -1))
    again = fray.run.fight.maze
    assert (again.attempt, again.frames_left) == (2, first.limit_frames)
    assert fray.at() == start and (fray.world.tiles.array["flags"] != walls).any()
    assert len(fray.run.fight.bosses) == 2 and not fray.all(MazeSolved)


def test_the_clock_stands_while_a_card_is_chosen():
    fray = in_maze()
    fray.run.survivors[0].picks = 1
    left = fray.play(1).run.fight.maze.frames_left
    assert fray.play(100).run.fight.maze.frames_left == left


def test_after_the_maze_the_run_goes_on_in_the_field():
    fray, fresh = in_maze(tough(follow_the_arrow)), Fray().world
    fray.play_until(lambda: fray.all(WaveBegan, wave=6), 75 * FPS)
    assert fray.world.state.floors == fresh.state.floors and fray.run.fight.maze is None
    assert (fray.world.tiles.array["flags"] == fresh.tiles.array["flags"]).all()


def test_in_boss_mode_the_maze_is_the_whole_run():
    fray = in_maze(tough(follow_the_arrow), wave=25, boss_mode=True)
    fray.play_until(lambda: fray.run.phase == "game_over", 70 * FPS)
    assert fray.run.is_won and summary.shards_earned(fray.world, 0) == 0
