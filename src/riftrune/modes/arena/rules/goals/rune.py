"""A point for each second that a side has the rune to itself. A knockout steals some.

The rune moves on after a while, or when its floor is broken, and away from whoever leads.
"""

from typing import Final

import numpy as np

from riftrune.modes.arena.rules.goals import sites
from riftrune.modes.arena.rules.goals.goal import Outcome
from riftrune.modes.arena.rules.goals.scored import (
    DECIDING_PRIORITY,
    GOAL_PRIORITY,
    ScoredGoal,
    contest_of,
    is_on_grid,
)
from riftrune.modes.arena.rules.goals.state import Contest, PointsStolen, Rune, RuneMoved
from riftrune.modes.arena.rules.state import ArenaState
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim import spatial
from riftrune.sim.events import Death
from riftrune.sim.geometry import Shape, Vector, distance_between
from riftrune.sim.rows import ALIVE, FOOTING, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

WARNING_FRAMES: Final = 5 * FPS // 2
CATCH_UP_RATE: Final = 2
LAST_CHANCE_FRAMES: Final = 10 * FPS  # after the time limit, while a side that trails is scoring

_CHECK_FRAMES: Final = FPS // 2
_HOP_TILES: Final = 14  # of walking, from one place to the next
_STONE_COST: Final = 6
_SLACK: Final = 4
_RESPAWN_TILES: Final = 14
_DECIDING_POINTS: Final = 4


def rune_of(world: World) -> Rune:
    rune = contest_of(world).rune
    assert rune
    return rune


class HoldTheRune(ScoredGoal):
    def begin_round(self, world: World) -> None:
        super().begin_round(world)
        at = sites.fair_site(world, [at for _, at in sites.standing_at(world)])
        contest_of(world).rune = Rune(at, self.definition.stay_frames, [0] * len(self.teams))

    def check(self, world: World) -> None:
        super().check(world)
        rune = rune_of(world)
        require(is_on_grid(world, rune.at) and is_on_grid(world, rune.next_at or rune.at), "rune")
        require(rune.holder in (NOBODY, *self.sides), "rune.holder")
        require(len(rune.held_frames) == len(self.teams), "rune.held_frames")
        require(all(0 <= frames < FPS for frames in rune.held_frames), "rune.held_frames")

    def advance(self, world: World, state: ArenaState) -> None:
        super().advance(world, state)
        rune = rune_of(world)
        self._steal(world)
        self._move(world, rune, state.phase_frames)
        self._find_holder(world, rune)
        if (team := rune.holder) != NOBODY:
            rate = CATCH_UP_RATE if self.is_catching_up(contest_of(world), team) else 1
            points, rune.held_frames[team] = divmod(rune.held_frames[team] + rate, FPS)
            self.award(world, team, points, rune.at)

    def is_catching_up(self, contest: Contest, team: int) -> bool:
        return -self.lead_of(contest, team) >= self.definition.catch_up_lead

    def judge(self, world: World, state: ArenaState) -> Outcome | None:
        """Time is not up for a side that trails, as long as it keeps the rune."""
        contest, holder = contest_of(world), rune_of(world).holder
        is_late = 0 <= state.phase_frames - contest.limit_frames < LAST_CHANCE_FRAMES
        is_open = not contest.is_overtime and max(contest.scores) < self.points_to_win
        if is_late and is_open and holder != NOBODY and self.lead_of(contest, holder) < 0:
            return None
        return super().judge(world, state)

    def respawn_costs(self, world: World, player: int) -> sites.Costs:
        rune = rune_of(world)
        return np.abs(sites.walks(world, rune.next_at or rune.at) - _RESPAWN_TILES)

    def objective_of(self, world: World, player: int) -> Objective | None:
        contest, rune, body = contest_of(world), rune_of(world), world.bodies.at[player]
        at = rune.at
        if rune.next_at and rune.holder != body.team:
            at = rune.next_at
        is_deciding = max(contest.scores) + _DECIDING_POINTS >= self.points_to_win
        priority = DECIDING_PRIORITY if is_deciding or contest.is_overtime else GOAL_PRIORITY
        is_losing_it = rune.holder not in (NOBODY, body.team)
        return Objective(at, self.definition.radius - TILE // 4, priority, is_losing_it)

    def _steal(self, world: World) -> None:
        """Otherwise a fighter loses nothing by dying on the rune, and need not defend.

        All lose before any gains, so that no seat is first. Without a foe, the points are gone.
        """
        scores, players, gains = contest_of(world).scores, range(len(self.teams)), []
        for death in [event for event in world.events if type(event) is Death]:
            if death.body not in players:
                continue
            team = self.teams[death.body]
            if points := min(self.definition.stolen_points, scores[team]):
                thief = self.teams[death.killer] if death.killer in players else team
                self.award(world, team, -points, death.at)
                world.emit(PointsStolen(team, NOBODY if thief == team else thief, points, death.at))
                gains += [(thief, points, death.at)] * (thief != team)
        for gain in gains:
            self.award(world, *gain)

    def _find_holder(self, world: World, rune: Rune) -> None:
        """One who is staggered, or over a hole, neither holds the rune nor keeps others from it."""
        present = []
        for player, team in enumerate(self.teams):
            body = world.bodies.at[player]
            if (
                body.traits & OWN_TRAITS == ALIVE
                and not body.hitstun_frames
                and team not in present
                and distance_between((body.x, body.y), rune.at) <= self.definition.radius
                and spatial.flags_at(world, body.x, body.y) & FOOTING
            ):
                present.append(team)
        rune.holder, rune.is_contested = (
            present[0] if len(present) == 1 else NOBODY,
            len(present) > 1,
        )

    def _move(self, world: World, rune: Rune, frames: int) -> None:
        if rune.next_at and frames >= rune.move_frame:
            world.emit(RuneMoved(rune.at, rune.next_at))
            rune.at, rune.next_at = rune.next_at, None
            rune.move_frame = frames + self.definition.stay_frames
        elif not rune.next_at and frames % _CHECK_FRAMES == 0:
            is_due = frames >= rune.move_frame - WARNING_FRAMES
            if is_due or self._is_broken(world, rune):
                rune.next_at = self._next_site(world, rune)
                rune.move_frame = frames + WARNING_FRAMES

    def _is_broken(self, world: World, rune: Rune) -> bool:
        tiles = spatial.tiles_in(world, Shape(*rune.at, self.definition.radius))
        return 2 * int(sites.safe_tiles(world)[tiles].sum()) < len(tiles)

    def _next_site(self, world: World, rune: Rune) -> Vector | None:
        contest, tiles = contest_of(world), world.tiles.array
        is_stone = np.array([not kind.breaks_into for kind in world.catalog.tiles])[tiles["ground"]]
        costs = 2 * np.abs(sites.walks(world, rune.at) - _HOP_TILES) + _STONE_COST * is_stone
        costs += sites.distances(world, world.state.floors[0].centre) // 2
        for team, at in sites.standing_at(world):
            if self.lead_of(contest, team) < 0:
                costs += np.minimum(sites.distances(world, at), _HOP_TILES) // 2
            elif self.lead_of(contest, team) > 0:
                costs -= np.minimum(sites.distances(world, at), _HOP_TILES) // 2
        return sites.cheapest(world, costs, _SLACK)
