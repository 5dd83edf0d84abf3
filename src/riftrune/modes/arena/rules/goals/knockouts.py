"""A point for each knockout. One on a side that is well ahead counts double."""

from typing import Final

from riftrune.modes.arena.rules.goals import shrinking
from riftrune.modes.arena.rules.goals.scored import GOAL_PRIORITY, ScoredGoal, contest_of
from riftrune.modes.arena.rules.goals.state import Contest
from riftrune.modes.arena.rules.state import ArenaState, state_of
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.events import Death, Hit, Hurt
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.world import World

BOUNTY_POINTS: Final = 2
_EDGE_MARGIN: Final = 3 * TILE


class Knockouts(ScoredGoal):
    def advance(self, world: World, state: ArenaState) -> None:
        super().advance(world, state)
        for event in world.events:
            if (type(event) is Hit or type(event) is Hurt) and self._are_foes(
                event.player, event.target
            ):
                contest_of(world).last_foes[event.target] = event.player

    def died(self, world: World, state: ArenaState, death: Death) -> None:
        """Whoever last hurt them has the point, so a jump into a hole denies nobody."""
        super().died(world, state, death)
        contest, team = contest_of(world), self.teams[death.body]
        is_credited = self._are_foes(death.killer, death.body)
        foe = death.killer if is_credited else contest.last_foes[death.body]
        contest.last_foes[death.body] = NOBODY
        if foe == NOBODY:
            self.award(world, team, -1, death.at)
        else:
            points = BOUNTY_POINTS if self.has_bounty(contest, team) else 1
            self.award(world, self.teams[foe], points, death.at)

    def has_bounty(self, contest: Contest, team: int) -> bool:
        return self.lead_of(contest, team) >= self.definition.catch_up_lead

    def objective_of(self, world: World, player: int) -> Objective | None:
        """To keep off the edge, once the floor closes in."""
        contest, frames = contest_of(world), state_of(world).phase_frames
        if (radius := shrinking.radius_at(self.definition, contest, frames)) is None:
            return None
        radius = max(radius - _EDGE_MARGIN, min(radius, contest.inner_radius) - TILE)
        return Objective(world.state.floors[0].centre, radius, GOAL_PRIORITY // 2)

    def _are_foes(self, one: int, other: int) -> bool:
        players = range(len(self.teams))
        return one in players and other in players and self.teams[one] != self.teams[other]
