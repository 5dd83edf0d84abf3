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
        """Knockouts on one frame are all valued before any counts, so that no seat is first."""
        super().advance(world, state)
        contest, awards = contest_of(world), []
        for event in world.events:
            if type(event) is Hit or type(event) is Hurt:
                if self._are_foes(event.player, event.target):
                    contest.last_foes[event.target] = event.player
            elif type(event) is Death and world.fighter_of(event.body):
                awards.append((*self._value_of(contest, event), event.at))
                contest.last_foes[event.body] = NOBODY
        for points, team, at in sorted(awards):
            self.award(world, team, points, at)

    def _value_of(self, contest: Contest, death: Death) -> tuple[int, int]:
        """Points, and for which team. The last foe to hurt them has it, even if they jumped."""
        team, is_credited = self.teams[death.body], self._are_foes(death.killer, death.body)
        foe = death.killer if is_credited else contest.last_foes[death.body]
        if foe == NOBODY:
            return -1, team
        return BOUNTY_POINTS if self.has_bounty(contest, team) else 1, self.teams[foe]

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
