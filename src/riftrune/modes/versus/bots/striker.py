"""Plays a ball: gets behind it, and strikes it toward the objective."""

from collections import deque
from typing import Final

from riftrune.bots import navigation
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import known_spells, move_analysis_of
from riftrune.bots.move_timing import castable, reaches, weapon_moves
from riftrune.bots.movement import Positioning
from riftrune.bots.perception import Situation
from riftrune.modes.versus.bots import pursuit
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim import spatial
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.geometry import (
    BY_DEGREE,
    Vector,
    along,
    degrees,
    direction,
    distance_between,
    dot,
)
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY, WALL
from riftrune.sim.units import ONE, TILE

STANCE_GAP: Final = 3 * TILE // 2
NEAR_GAP: Final = 3 * TILE  # it leaves a foe alone for a ball this near
_DETOUR_DEGREES: Final = 0, 25, -25, 50, -50, 80, -80
_CLEAR_RUN: Final = 5 * TILE
_DANGER_GAP: Final = 8 * TILE  # from its own pit, where any way out will do
_LEAD_FRAMES: Final = 8
_SHOT_GAP: Final = 8 * TILE
_SHOT_DEGREES: Final = 14


class Striker:
    def __init__(self, catalog: Catalog, profile: BotProfile, rng: Rng) -> None:
        self._profile = profile
        self._rng = rng
        analyses = move_analysis_of(catalog)
        self._shots = [
            spell
            for spell in known_spells(catalog, profile)
            if spell.bot_tactic == "attack" and analyses[spell.id].shot_speed
        ]
        self._sightings: deque[tuple[int, Vector]] = deque()
        self._ball: Vector = (0, 0)  # where it expects the ball
        self._way: Vector = (ONE, 0)  # in which the ball should go

    def takes_over(self, now: Situation, objective: Objective | None) -> bool:
        """Look at the ball, and say whether to play it now instead of the foe."""
        if not objective or objective.ball == NOBODY:
            self._sightings.clear()
            return False
        self._watch(now, objective.ball)
        self._way = self._way_for_ball(now, objective.at)
        return now.gap_to(self._ball) < NEAR_GAP or not pursuit.is_engaged(now)

    def toward_ball(self, now: Situation) -> Vector:
        return direction(self._ball[0] - now.at[0], self._ball[1] - now.at[1])

    def desired(self, now: Situation, positioning: Positioning) -> Vector:
        """Round the ball to the place behind it, and from there into it."""
        (x, y), toward = self._way, self.toward_ball(now)
        alignment = dot(toward, self._way)
        positioning.out_of_reach = None
        if alignment > ONE * 9 // 10 and now.gap_to(self._ball) < 2 * STANCE_GAP:
            return positioning.head_for(now, self._ball)
        stance = along(self._ball, self._way, -STANCE_GAP)
        if alignment < -ONE // 4:
            side = -1 if dot(toward, (-y, x)) > 0 else 1
            beside = along(along(self._ball, self._way, -TILE // 2), (-y, x), side * STANCE_GAP)
            stance = beside if navigation.is_safe(now, beside) else stance
        return positioning.head_for(now, stance)

    def choose(self, now: Situation, objective: Objective) -> Move | None:
        gap, toward = now.gap_to(self._ball), self.toward_ball(now)
        if not spatial.is_clear(now.world, now.at, self._ball, WALL, now.body.level):
            return None
        alignment = dot(toward, self._way)
        swings = [m for m in weapon_moves(now, self._profile) if m.kind != "special"]
        swings = [move for move in swings if reaches(now, move, max(gap, move.bot_range[0]), 0)]
        is_hurried = bool(now.target and distance_between(now.target.at, self._ball) < NEAR_GAP)
        if swings and gap < _SHOT_GAP and self._is_worth_it(objective, toward, is_hurried):
            return swings[0] if is_hurried and self._rng.chance(50) else swings[-1]
        if alignment >= BY_DEGREE[_SHOT_DEGREES][0] and NEAR_GAP < gap < _SHOT_GAP:
            shots = castable(now, self._shots)
            return self._rng.pick(shots) if shots else None
        return None

    def _is_worth_it(self, objective: Objective, toward: Vector, is_hurried: bool) -> bool:
        """A weaker bot settles for a worse angle, and so does one with a foe at its heels."""
        own = objective.own_pit
        if own and distance_between(own, self._ball) < _DANGER_GAP:
            homeward = direction(own[0] - self._ball[0], own[1] - self._ball[1])
            if dot(toward, homeward) < 0:
                return True
        slack = 12 + (100 - self._profile.accuracy_percent) // 2 + 20 * is_hurried
        return dot(toward, self._way) >= BY_DEGREE[slack][0]

    def _watch(self, now: Situation, ball: int) -> None:
        """It sees the ball a reaction late, and expects it to roll on as it did."""
        body, seen = now.world.bodies.at[ball], self._sightings
        seen.append((now.tick, (body.x, body.y)))
        while len(seen) > 2 and seen[2][0] <= now.observation.tick:
            seen.popleft()
        (before, start), (tick, end) = seen[0], seen[min(1, len(seen) - 1)]
        frames, span = min(now.tick - tick, 2 * _LEAD_FRAMES) + _LEAD_FRAMES, max(1, tick - before)
        ahead = (end[0] - start[0]) * frames // span, (end[1] - start[1]) * frames // span
        self._ball = now.world.state.floors[0].clamp(
            (end[0] + ahead[0], end[1] + ahead[1]), TILE // 2
        )

    def _way_for_ball(self, now: Situation, goal: Vector) -> Vector:
        """Straight at the goal, unless a wall is in the way or there is no floor to strike from."""
        ball = self._ball
        straight = direction(goal[0] - ball[0], goal[1] - ball[1])
        run, course = min(_CLEAR_RUN, distance_between(ball, goal)), degrees(*straight)
        for turn in _DETOUR_DEGREES:
            way = BY_DEGREE[(course + turn) % 360]
            is_open = spatial.is_clear(now.world, ball, along(ball, way, run))
            if is_open and navigation.is_safe(now, along(ball, way, -STANCE_GAP)):
                return way
        toward = self.toward_ball(now)
        return toward if now.gap_to(ball) < NEAR_GAP else straight
