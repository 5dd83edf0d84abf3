"""The last team with a life left wins."""

from riftrune.modes.arena.rules import collapse
from riftrune.modes.arena.rules.ghosts import returning
from riftrune.modes.arena.rules.goals.goal import Goal, Outcome
from riftrune.modes.arena.rules.state import ArenaState, state_of
from riftrune.modes.versus.rules import rounds
from riftrune.sim.events import Death
from riftrune.sim.rows import FALLING, NOBODY
from riftrune.sim.units import ONE, scale
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World


class Elimination(Goal):
    def advance(self, world: World, state: ArenaState) -> None:
        collapse.advance(world, state)

    def died(self, world: World, state: ArenaState, death: Death) -> None:
        standing = state.standings[death.body]
        standing.lives -= 1
        if standing.lives:
            standing.respawn_tick = world.state.tick + self.definition.respawn_frames

    def respawn(self, world: World, state: ArenaState, player: int) -> bool:
        if state.ghosts and (ghost := state.ghosts[player]) and ghost.return_tick:
            return returning.come_back(world, player, ghost)
        return rounds.respawn(world, self.setup, player)

    def check(self, world: World) -> None:
        require(state_of(world).contest is None, "contest")

    def judge(self, world: World, state: ArenaState) -> Outcome | None:
        left: list[int] = []
        is_time_up = state.phase_frames == self.time_limit_frames
        for team, standing in zip(self.teams, state.standings):  # noqa: B905  a keyword is slow
            if standing.lives and team not in left:
                if left and not is_time_up:
                    return None
                left.append(team)
        if not left:
            return Outcome(NOBODY)
        if len(left) == 1 and max(self.teams) > 0 and self._is_safe(world, state, left[0]):
            return Outcome(left[0])
        if is_time_up:
            return Outcome(self._leader(world, state, sorted(left)), timed_out=True)
        return None

    def _is_safe(self, world: World, state: ArenaState, team: int) -> bool:
        """Whether the last team has a member who is not over an edge on their last life."""
        return any(
            self.teams[one.index] == team
            and standing.lives
            > bool(one.edge_frames or world.bodies.at[one.index].traits & FALLING)
            for one, standing in zip(world.state.fighters, state.standings, strict=True)
        )

    def _leader(self, world: World, state: ArenaState, teams_left: list[int]) -> int:
        """Who wins on time: most lives, then share of health, then damage dealt."""
        scores = {}
        for team in teams_left:
            players = [player for player, own in enumerate(self.teams) if own == team]
            standings = [state.standings[player] for player in players]
            bodies = [world.bodies.at[player] for player in players]
            scores[team] = (
                sum(standing.lives for standing in standings),
                scale(sum(body.hp for body in bodies), ONE, sum(body.max_hp for body in bodies)),
                sum(standing.round_damage for standing in standings),
            )
        leaders = [team for team, score in scores.items() if score == max(scores.values())]
        return leaders[0] if len(leaders) == 1 else NOBODY
