"""A point for driving the orb into another side's pit. The pit of a side that leads is wider."""

from typing import Final

import numpy as np

from riftrune.modes.arena.rules.goals import orb as orb_motion
from riftrune.modes.arena.rules.goals import sites
from riftrune.modes.arena.rules.goals.scored import (
    DECIDING_PRIORITY,
    GOAL_PRIORITY,
    ScoredGoal,
    contest_of,
    is_on_grid,
)
from riftrune.modes.arena.rules.goals.state import Contest, Orb, OrbSunk
from riftrune.modes.arena.rules.state import ArenaState
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.combat import health
from riftrune.sim.geometry import Vector, direction, distance_between
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.ranges import MOVE, require
from riftrune.sim.world import World

KICK_OFF_FRAMES: Final = 5 * FPS // 2
WIDENING: Final = TILE // 2  # of a pit, for each point of lead
MOST_WIDENINGS: Final = 3

_START_TILES: Final = 4  # from the own pit
_THREAT_GAP: Final = 7 * TILE
_COVER_RADIUS: Final = 3 * TILE


def orb_of(world: World) -> Orb:
    orb = contest_of(world).orb
    assert orb
    return orb


class RiftBall(ScoredGoal):
    def begin_round(self, world: World) -> None:
        """The pits lie on the first spawns, which the layout rules keep safe and fair."""
        super().begin_round(world)
        floor = world.state.floors[0]
        spawns = world.catalog.arenas[floor.layout].spawns
        pits = [floor.from_centre(spawn) for spawn in spawns[: len(self.sides)]]
        orb = contest_of(world).orb = Orb(sites.fair_site(world, pits), 0, pits)
        for player, entrant in enumerate(self.setup.entrants):
            if entrant.at is None:
                self._line_up(world, orb, player)
        self._kick_off(world, orb, 0)

    def end_round(self, world: World) -> None:
        orb_motion.vanish(world, orb_of(world))

    def check(self, world: World) -> None:
        super().check(world)
        orb, players = orb_of(world), len(self.teams)
        require(len(orb.pits) == len(self.sides), "orb.pits")
        require(all(is_on_grid(world, at) for at in (orb.home, *orb.pits)), "orb.pits")
        require(orb.body == NOBODY or players <= orb.body < world.state.body_count, "orb.body")
        require(orb.body == NOBODY or world.bodies.at[orb.body].team == orb_motion.TEAM, "orb.body")
        require(all(MOVE[0] <= part <= MOVE[1] for part in orb.velocity), "orb.velocity")
        require(all(0 <= player < players for player in orb.strikers), "orb.strikers")

    def advance(self, world: World, state: ArenaState) -> None:
        super().advance(world, state)
        orb, frames = orb_of(world), state.phase_frames
        if orb.body == NOBODY:
            if frames >= orb.due_frame:
                self._kick_off(world, orb, frames)
            return
        body = world.bodies.at[orb.body]
        if body.traits & OWN_TRAITS != ALIVE or frames >= orb.due_frame:
            self._put_away(world, orb, frames)
            return
        for player in orb_motion.advance(world, orb, self.definition):
            others = [one for one in orb.strikers if self.teams[one] != self.teams[player]]
            orb.strikers, orb.due_frame = (player, *others), frames + self.definition.stay_frames
        for team, pit in zip(self.sides, orb.pits, strict=True):
            if distance_between((body.x, body.y), pit) <= self.pit_radius(contest_of(world), team):
                self._sink(world, orb, team, pit)
                self._put_away(world, orb, frames)
                return

    def pit_radius(self, contest: Contest, team: int) -> int:
        lead = self.lead_of(contest, team) - self.definition.catch_up_lead + 1
        widenings = MOST_WIDENINGS if contest.is_overtime else min(max(lead, 0), MOST_WIDENINGS)
        return self.definition.radius + WIDENING * widenings

    def respawn_costs(self, world: World, player: int) -> sites.Costs:
        return 2 * np.abs(sites.walks(world, self._pit_of(orb_of(world), player)) - _START_TILES)

    def objective_of(self, world: World, player: int) -> Objective | None:
        """Of a team, the one nearest to the orb plays it, and the others cover the pit."""
        orb, team = orb_of(world), self.teams[player]
        own = self._pit_of(orb, player)
        if orb.body == NOBODY:
            return Objective(_between(orb.home, own, 6), _COVER_RADIUS, GOAL_PRIORITY)
        ball = world.bodies.at[orb.body]
        at = ball.x, ball.y
        priority = DECIDING_PRIORITY if distance_between(at, own) < _THREAT_GAP else GOAL_PRIORITY
        gaps = [
            distance_between(at, spot) for side, spot in sites.standing_at(world) if side == team
        ]
        body = world.bodies.at[player]
        if distance_between(at, (body.x, body.y)) > min(gaps, default=0) + 2 * TILE:
            return Objective(_between(at, own, 3), _COVER_RADIUS, priority)
        pits = (pit for side, pit in zip(self.sides, orb.pits, strict=True) if side != team)
        target = min(pits, key=lambda pit: distance_between(at, pit), default=None)
        return Objective(target, 0, priority, ball=orb.body, own_pit=own) if target else None

    def _pit_of(self, orb: Orb, player: int) -> Vector:
        return orb.pits[self.sides.index(self.teams[player])]

    def _line_up(self, world: World, orb: Orb, player: int) -> None:
        """In front of the own pit, and clear of those who stand there already."""
        costs = 4 * np.abs(sites.walks(world, self._pit_of(orb, player)) - _START_TILES)
        costs += 2 * sites.distances(world, orb.home)
        for other in range(player):
            mate = world.bodies.at[other]
            costs += 50 * (sites.distances(world, (mate.x, mate.y)) < 2)
        if at := sites.cheapest(world, costs):
            body = world.bodies.at[player]
            health.place(world, body, at)
            body.face_x, body.face_y = direction(orb.home[0] - at[0], orb.home[1] - at[1])

    def _kick_off(self, world: World, orb: Orb, frames: int) -> None:
        orb_motion.appear(world, orb)
        if orb.body != NOBODY:
            orb.due_frame = frames + self.definition.stay_frames

    def _put_away(self, world: World, orb: Orb, frames: int) -> None:
        orb_motion.vanish(world, orb)
        orb.home, orb.due_frame = sites.fair_site(world, orb.pits), frames + KICK_OFF_FRAMES

    def _sink(self, world: World, orb: Orb, team: int, pit: Vector) -> None:
        """An own goal counts for the last other side to drive the orb, or the only other side."""
        world.emit(OrbSunk(team, pit))
        others = [self.teams[player] for player in orb.strikers if self.teams[player] != team]
        if len(self.sides) == 2:
            others = [side for side in self.sides if side != team]
        self.award(world, others[0] if others else team, 1 if others else -1, pit)


def _between(start: Vector, end: Vector, parts: int) -> Vector:
    """The point one part in so many along the way."""
    return start[0] + (end[0] - start[0]) // parts, start[1] + (end[1] - start[1]) // parts
