"""The goals with a score: knockouts, sumo, hold the rune and rift ball."""

from functools import cache

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, timed

from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.match import report
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.goals.state import (
    OrbAppeared,
    OrbStruck,
    OrbSunk,
    OvertimeBegan,
    RuneMoved,
    Scored,
)
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.geometry import Shape, distance_between
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.world_checks import check_world

SCORED = [goal.id for goal in built_in_catalog()[GOALS].values() if not goal.uses_lives]
HEAVY = "RT:1"
# An open yard with a wall all round, and each goal again with a time limit of two seconds.
STONE, FLOOR = "o" * 24, "o" * 4 + "." * 16 + "o" * 4
GRID = "\n".join([STONE] * 3 + [FLOOR] * 6 + [STONE] * 3)
YARD = f'[arena.yard]\nspawns = [[-9, 0], [9, 0], [0, -4], [0, 4]]\ngrid = """\n{GRID}\n"""\n'
SHORT = "time_limit_frames = 120\novertime_frames = 120\nshrink_frames = 0\n"
MOD = YARD + "".join(f'[goal.short_{goal}]\ninherits = "{goal}"\n{SHORT}' for goal in SCORED)


@cache
def modded(text=MOD):
    return catalog_with((Mod("m", (("a.toml", text),)),))


def yard(goal, *players, ticks=0, **rules):
    return Duel(*players, ticks=ticks, catalog=modded(), arena="yard", goal=goal, **rules)


def at(x, y=0, script="", **more):
    return {"at": (x, y), "facing": "right", "input": script} | more


def scores(duel):
    return duel.match.contest.scores


def point(duel, x, y):
    return duel.world.state.floors[0].from_centre((round(x * TILE), round(y * TILE)))


def ball(*players, orb=(0, 0), goal="rift_ball"):
    """The first side's pit is at (-9, 0), and the second's at (9, 0)."""
    duel = yard(goal, *players)
    health.place(duel.world, duel.body(duel.match.contest.orb.body), point(duel, *orb))
    return duel


def orb_at(duel):
    return duel.at(duel.match.contest.orb.body)


def rune(*players, goal="hold_the_rune"):
    duel = yard(goal, *players)
    duel.match.contest.rune.at = point(duel, 0, 0)
    return duel


def test_a_knockout_is_a_point_and_its_victim_comes_back_whatever_the_lives():
    duel = Duel(hero("B:1"), foe(1, hp=1), ticks=200, goal="knockouts", lives=1)
    assert (scores(duel), duel.match.phase, duel.hp(1)) == ([1, 0], "combat", 100)
    assert distance_between(*((duel.body(n).x, duel.body(n).y) for n in (0, 1))) > 6 * TILE


def test_a_knockout_of_a_side_that_is_well_ahead_counts_double():
    duel = Duel(hero("B:1"), foe(1, hp=1), ticks=0, goal="knockouts")
    scores(duel)[1] = 2
    assert scores(duel.until(30)) == [2, 2]


def test_two_knockouts_on_one_frame_are_valued_alike_in_either_seat():
    for leader in (0, 1):
        duel = Duel(hero("B:1", hp=1), foe(1, "B:1", hp=1), ticks=0, goal="knockouts")
        scores(duel)[leader] = 1
        assert sorted(scores(duel.until(30))) == [1, 2]


def test_a_fall_costs_a_point_unless_a_foe_has_hurt_the_fighter_in_that_life():
    walks_off = timed(240, "right:150")
    for script, expected in (("", [0, 0]), ("B:1", [1, 1])):
        players = at(-6, 0, script), at(-5, 0, walks_off)
        duel = Duel(*players, ticks=0, goal="knockouts", arena="rift_canyon")
        scores(duel)[1] = 1
        assert scores(duel.until(400)) == expected


def test_reaching_the_target_wins_the_round_for_the_team_and_the_report_says_so():
    players = at(0, 5, team=1), at(0, 0, "B:1", team=1), at(1, hp=1, team=2)
    duel = yard("knockouts", *players, best_of=1)
    target = arena_of(duel.world).goal.points_to_win
    scores(duel)[0] = target - 1
    result = report.run(duel.session, 300)
    assert (result["winner"], result["scores"]) == (0, [target, target, 0])
    (event,) = [event for event in result["events"] if event["type"] == "score"]
    assert (event["player"], event["points"], event["score"]) == (0, 1, target)


def test_the_leader_wins_when_time_is_up_and_the_timer_replaces_the_goals_limit():
    duel = yard("short_knockouts", at(-5), at(5))
    scores(duel)[1] = 1
    assert duel.until(130).all(RoundEnded) == [RoundEnded(1, False, timed_out=True)]
    timed_duel = yard("short_knockouts", at(-5), at(5), ticks=130, timer_minutes=1)
    assert not timed_duel.all(RoundEnded) and not timed_duel.all(OvertimeBegan)


@pytest.mark.parametrize("goal", SCORED)
def test_a_tie_goes_into_overtime_where_the_floor_falls_until_one_side_is_left(goal):
    duel = yard(f"short_{goal}", at(-9, 4), at(5, 4), ticks=600)
    assert duel.when(OvertimeBegan) == [120]
    assert [event.winner for event in duel.all(RoundEnded)] in ([1], [NOBODY])


def test_with_no_floor_left_to_respawn_on_time_is_up():
    duel = yard("knockouts", at(0, 0, "B:1"), at(1, hp=1), ticks=30, timer_minutes=60)
    for index in spatial.tiles_in(duel.world, Shape(*point(duel, 0, 0), 20 * TILE)):
        terrain.set_ground(duel.world, index, "void", NOBODY)
    assert [event.winner for event in duel.until(160).all(RoundEnded)] == [0]


def test_the_floor_closes_in_on_a_leader_who_keeps_away():
    duel = yard("knockouts", at(-11, 5), at(0))
    duel.match.phase_frames = duel.match.contest.limit_frames - 10 * FPS
    scores(duel)[0] = 1
    assert duel.until(4 * FPS + 30).all(events.Death, body=0) and scores(duel) == [0, 0]


def test_in_sumo_no_damage_knocks_out_but_a_push_off_the_ring_does():
    duel = yard("sumo", at(0, 0, "B:1"), at(1, hp=1), ticks=60)
    assert (duel.hp(1), scores(duel)) == (1, [0, 0])
    pushed = yard("sumo", at(0, 1, HEAVY, facing="down"), at(0, 2.2), ticks=0)
    pushed.body(1).hp //= 4
    assert scores(pushed.until(90)) == [1, 0] and pushed.all(events.Death)[0].fell


def test_the_rune_gives_a_point_a_second_to_a_side_that_has_it_alone():
    assert scores(rune(at(0), at(8)).until(2 * FPS)) == [2, 0]
    assert scores(rune(at(-1), at(1)).until(2 * FPS)) == [0, 0]
    assert scores(rune(at(-1, team=0), at(1, team=0), at(8)).until(2 * FPS)) == [2, 0, 0]


def test_a_side_that_is_far_behind_scores_twice_as_fast():
    duel = rune(at(0), at(8))
    scores(duel)[1] = 15
    assert scores(duel.until(2 * FPS)) == [4, 15]


@pytest.mark.parametrize(
    ("before", "after"), [([0, 5], [2, 3]), ([3, 1], [4, 0]), ([3, 0], [3, 0])]
)
def test_under_the_rune_a_knockout_steals_two_points_or_what_there_is(before, after):
    duel = rune(at(6.5, 0, HEAVY), at(8, hp=1))
    scores(duel)[:] = before
    assert scores(duel.until(FPS)) == after and duel.all(events.Death)


def test_under_the_rune_a_death_without_a_foe_loses_the_points_to_nobody():
    duel = rune(at(-8), at(8))
    scores(duel)[:] = 5, 5
    duel.world.dying.append(0)
    assert scores(duel.until(5)) == [3, 5]


def test_time_is_not_up_while_a_side_that_trails_keeps_the_rune():
    duel = rune(at(0), at(8), goal="short_hold_the_rune")
    scores(duel)[1] = 3
    assert [event.winner for event in duel.until(250).all(RoundEnded)] == [0]


def test_the_rune_moves_to_sound_floor_when_its_own_is_broken():
    duel = rune(at(-9), at(9))
    for index in spatial.tiles_in(duel.world, Shape(*point(duel, 0, 0), 3 * TILE)):
        terrain.break_ground(duel.world, index, NOBODY)
    (moved,) = duel.until(4 * FPS).all(RuneMoved)
    assert duel.tile(*duel.in_tiles(moved.end)) == "floor"


def test_a_heavy_blow_drives_the_orb_into_the_pit_and_it_comes_back():
    duel = ball(at(-1.5, 0, HEAVY), at(0, 5)).until(300)
    assert scores(duel) == [1, 0] and [event.team for event in duel.all(OrbSunk)] == [1]
    assert len(duel.all(OrbAppeared)) == 1 and not duel.all(events.Hit)


def test_a_spell_drives_the_locked_orb_and_leaves_no_status_on_it():
    duel = ball(at(-5, 3, f"{LOCK} {cast('fireball')}"), at(11, -5), orb=(-1, 3)).until(120)
    assert duel.all(OrbStruck, player=0) and orb_at(duel)[0] > 6
    assert duel.statuses(duel.match.contest.orb.body) == []


def test_the_orb_rolls_further_on_ice_and_bounces_off_walls():
    plain, icy = (ball(at(-7.5, 4, "B:1"), at(0, -5), orb=(-6.3, 4)) for _ in range(2))
    for index in spatial.tiles_in(icy.world, Shape(*point(icy, 0, 4), 12 * TILE)):
        terrain.set_surface(icy.world, index, "ice", NOBODY)
    assert orb_at(icy.until(150))[0] > orb_at(plain.until(150))[0] + 5
    bounced = ball(at(0, 2, HEAVY, facing="down"), at(9, -5), orb=(0, 3.4)).until(45)
    assert bounced.all(OrbStruck, player=NOBODY) and orb_at(bounced)[1] < 5.5


def test_an_own_goal_counts_for_the_other_side_and_the_leaders_pit_widens():
    duel = ball(at(-3, 0, HEAVY, facing="left"), at(0, 5), orb=(-4.5, 0)).until(60)
    goal, contest = arena_of(duel.world).goal, duel.match.contest
    assert scores(duel) == [0, 1] and goal.pit_radius(contest, 1) > goal.pit_radius(contest, 0)


def test_an_orb_over_a_hole_drifts_to_the_floor():
    duel = Duel(at(-16), at(16), ticks=0, goal="rift_ball", arena="rift_canyon")
    health.place(duel.world, duel.body(duel.match.contest.orb.body), point(duel, 1, 0))
    assert duel.tile(*orb_at(duel.until(120))) != "void"


@pytest.mark.parametrize("goal", ["hold_the_rune", "rift_ball"])
def test_a_bot_goes_for_the_objective(goal):
    duel = yard(goal, {"bot": "expert"}, at(11, 5), ticks=6 * FPS)
    assert duel.all(Scored, team=0) and not duel.all(Scored, team=1)


@pytest.mark.parametrize(
    ("goal", "spoil"),
    [
        ("knockouts", lambda match: setattr(match, "contest", None)),
        ("knockouts", lambda match: match.contest.scores.pop()),
        ("hold_the_rune", lambda match: setattr(match.contest.rune, "holder", 3)),
        ("rift_ball", lambda match: setattr(match.contest.orb, "body", 0)),
        ("rift_ball", lambda match: setattr(match.contest.orb, "home", (-1, 1 << 40))),
    ],
)
def test_a_state_from_outside_is_checked(goal, spoil):
    duel = yard(goal, at(-5), at(5), ticks=1)
    check_world(duel.world)
    spoil(duel.match)
    with pytest.raises(ValueError, match="out of range"):
        check_world(duel.world)


def test_a_mods_goal_with_a_score_needs_a_time_limit():
    with pytest.raises(BadInputError, match=r"a\.toml.*goal\.endless.*needs a time limit"):
        modded('[goal.endless]\nrules = "rune"\n')


@pytest.mark.slow
@pytest.mark.parametrize("arena", built_in_catalog().arenas)
def test_on_each_arena_everyone_starts_on_floor_and_so_do_the_rune_and_the_orb(arena):
    for goal in SCORED:
        duel = Duel({}, {}, {}, {}, ticks=2, goal=goal, arena=arena)
        contest = duel.match.contest
        places = [(duel.body(player).x, duel.body(player).y) for player in range(4)]
        places += [contest.rune.at] if contest.rune else []
        places += [contest.orb.home, *contest.orb.pits] if contest.orb else []
        assert all(spatial.is_walkable(duel.world, *place) for place in places), goal
