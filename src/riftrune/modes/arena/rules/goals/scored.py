"""What the goals with a score share: respawns, the time limit and overtime.

The first side to reach the target wins, or the one that leads when time is up. A tie goes into
overtime, where nobody respawns and the floor falls away, so it always ends.
"""

from typing import Final

import numpy as np

from riftrune.modes.arena.rules.goals import shrinking, sites
from riftrune.modes.arena.rules.goals.definition import GoalDef
from riftrune.modes.arena.rules.goals.goal import Goal, Outcome
from riftrune.modes.arena.rules.goals.state import Contest, OvertimeBegan, Scored
from riftrune.modes.arena.rules.state import ArenaSetup, ArenaState, CollapseBegan, state_of
from riftrune.modes.versus.rules import rounds
from riftrune.sim.events import Death
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

GOAL_PRIORITY: Final = 50
DECIDING_PRIORITY: Final = 80
MOST_POINTS: Final = 2000

_SAFE_TILES: Final = 8  # between a respawn and a foe
_CROWDING_COST: Final = 5  # for each tile less
_RESPAWN_SLACK: Final = 3


def contest_of(world: World) -> Contest:
    contest = state_of(world).contest
    assert contest
    return contest


def is_on_grid(world: World, at: Vector) -> bool:
    return 0 <= at[0] < world.width * TILE and 0 <= at[1] < world.capacity.height * TILE


class ScoredGoal(Goal):
    def __init__(self, definition: GoalDef, setup: ArenaSetup) -> None:
        super().__init__(definition, setup)
        self.sides = sorted(set(self.teams))
        self.points_to_win = definition.points_to_win[max(0, len(self.sides) - 2)]
        if len(self.sides) < len(self.teams):
            self.points_to_win = definition.team_points_to_win or self.points_to_win
        self.near_win = self.points_to_win - max(1, self.points_to_win // 4)

    def begin_round(self, world: World) -> None:
        state, players = state_of(world), len(self.teams)
        world.closes_holes |= self.definition.mends_floor
        for standing in state.standings:
            standing.lives = 1
        radii = shrinking.radii_of(world, self.definition.last_tiles)
        state.contest = Contest([0] * players, [NOBODY] * players, self.time_limit_frames, *radii)

    def check(self, world: World) -> None:
        require(state_of(world).contest, "contest")
        contest, players = contest_of(world), len(self.teams)
        require(len(contest.scores) == len(contest.last_foes) == players, "contest.scores")
        require(all(0 <= score <= MOST_POINTS for score in contest.scores), "contest.scores")
        require(all(NOBODY <= foe < players for foe in contest.last_foes), "contest.last_foes")
        require(0 <= contest.limit_frames <= self.time_limit_frames, "contest.limit_frames")
        require(0 <= contest.inner_radius <= contest.outer_radius <= 400 * TILE, "contest.radius")
        require(bool(contest.rune) == (self.definition.rules == "rune"), "contest.rune")
        require(bool(contest.orb) == (self.definition.rules == "ball"), "contest.orb")

    def advance(self, world: World, state: ArenaState) -> None:
        contest, frames = contest_of(world), state.phase_frames
        since = frames - shrinking.begins_at(self.definition, contest)
        if since == 1 and frames <= contest.limit_frames:
            world.emit(CollapseBegan())
        if since > 0 and since % shrinking.STEP_FRAMES == 0:
            shrinking.doom_beyond(world, shrinking.radius_at(self.definition, contest, frames) or 0)

    def died(self, world: World, state: ArenaState, death: Death) -> None:
        standing = state.standings[death.body]
        if contest_of(world).is_overtime:
            standing.lives = 0
        else:
            standing.respawn_tick = world.state.tick + self.definition.respawn_frames

    def respawn(self, world: World, state: ArenaState, player: int) -> bool:
        costs, team = self.respawn_costs(world, player), self.teams[player]
        for other, at in sites.standing_at(world):
            if other != team:
                nearness = np.maximum(0, _SAFE_TILES - sites.distances(world, at))
                costs = costs + _CROWDING_COST * nearness
        if site := sites.cheapest(world, costs, _RESPAWN_SLACK):
            rounds.respawn_at(world, self.setup, player, site)
        else:  # there is nothing left to play on, so time is up
            contest = contest_of(world)
            contest.limit_frames = min(contest.limit_frames, state.phase_frames)
        return site is not None

    def respawn_costs(self, world: World, player: int) -> sites.Costs:
        """A short walk from the nearest foe, and toward the centre."""
        team, centre = self.teams[player], world.state.floors[0].centre
        foes = [sites.walks(world, at) for other, at in sites.standing_at(world) if other != team]
        inward = sites.distances(world, centre)
        return inward + np.maximum(2 * _SAFE_TILES, np.min(foes, axis=0)) if foes else inward

    def judge(self, world: World, state: ArenaState) -> Outcome | None:
        contest = contest_of(world)
        is_time_up = state.phase_frames >= contest.limit_frames
        if not is_time_up and max(contest.scores) < self.points_to_win:
            return None
        leaders = self.leaders(contest)
        if len(leaders) == 1:
            return Outcome(leaders[0], timed_out=is_time_up and not contest.is_overtime)
        if not contest.is_overtime:
            contest.is_overtime = True
            contest.limit_frames = min(contest.limit_frames, state.phase_frames)
            world.emit(OvertimeBegan())
        alive = [team for team, own in zip(self.teams, state.standings, strict=True) if own.lives]
        left = [team for team in leaders if team in alive]
        return None if len(left) > 1 else Outcome(left[0] if left else NOBODY)

    def leaders(self, contest: Contest) -> list[int]:
        best = max(contest.scores)
        return [team for team in self.sides if contest.scores[team] == best]

    def lead_of(self, contest: Contest, team: int) -> int:
        """Over the best of the others. It is negative for a side that trails."""
        others = (contest.scores[other] for other in self.sides if other != team)
        return contest.scores[team] - max(others, default=contest.scores[team])

    def award(self, world: World, team: int, points: int, at: Vector) -> None:
        scores = contest_of(world).scores
        if points := min(max(points, -scores[team]), MOST_POINTS - scores[team]):
            scores[team] += points
            world.emit(Scored(team, points, scores[team], at))
