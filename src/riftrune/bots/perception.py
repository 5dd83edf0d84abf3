"""What a duelling bot knows, one reaction time late: opponents in sight, shots and telegraphs."""

from collections import deque
from typing import Final

from msgspec import Struct

from riftrune.bots.levels import varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.sim import spatial
from riftrune.sim.definitions.moves import Tactic
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Shape, Vector, direction, distance_between, length
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND, GUARDED, HELPLESS, WALL, Body
from riftrune.sim.state import Fighter, Zone
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SIGHT_RANGE: Final = 64 * TILE
MOST_OPPONENTS: Final = 8
FORESIGHT_FRAMES: Final = 12
LOW_HEALTH_PERCENT: Final = 30


class Sighting(Struct):
    """An opponent at one moment. A decoy looks like a fighter."""

    body: int
    tick: int
    x: int
    y: int
    step: Vector
    hp: int
    guarded: bool
    open_until: int  # the tick until which it cannot answer
    safe_until: int
    in_mode: bool

    def expected_at(self, tick: int) -> Vector:
        """Where it will be if it keeps walking for a moment."""
        frames = min(tick - self.tick, FORESIGHT_FRAMES)
        return self.x + self.step[0] * frames, self.y + self.step[1] * frames


class Threat(Struct):
    """An attack on its way. It fills `shape` on tick `due`, or with a `speed` sets off along it."""

    id: int
    shape: Shape
    due: int
    speed: int = 0


class Observation(Struct):
    tick: int
    opponents: list[Sighting] = []  # nearest first
    threats: list[Threat] = []


class Perception:
    def __init__(self, reaction_frames: int, rng: Rng | None = None) -> None:
        """Without a generator, the reaction time never varies."""
        self._usual_frames = self._delay_frames = reaction_frames
        self._rng = rng
        self._vary_tick = 0
        self._on_the_way: deque[Observation] = deque()
        self._known: Observation | None = None

    def look(self, world: World, viewer: Body) -> Observation | None:
        """Observe the world, and return the newest observation older than the reaction time."""
        tick = world.state.tick
        if self._rng and tick >= self._vary_tick:
            self._vary_tick = tick + FPS
            self._delay_frames = varied(self._rng, self._usual_frames)
        observation = Observation(tick) if viewer.traits & BLIND else _observe(world, viewer)
        self._on_the_way.append(observation)
        while self._on_the_way and self._on_the_way[0].tick + self._delay_frames <= tick:
            self._known = self._on_the_way.popleft()
        return self._known


def _observe(world: World, viewer: Body) -> Observation:
    state, bodies = world.state, world.bodies.at
    observation = Observation(state.tick)
    around = Shape(viewer.x, viewer.y, SIGHT_RANGE)
    for index in spatial.bodies_in(world, around, viewer.team)[:MOST_OPPONENTS]:
        if spatial.can_see(world, viewer, bodies[index]):
            _note_opponent(world, index, observation)
    for zone in state.telegraphs:
        if bodies[zone.source.body].team != viewer.team:
            observation.threats.append(Threat(zone.id, zone.shape, zone.until))
    for index in range(state.shot_count):
        shot = world.shots.at[index]
        if shot.team != viewer.team:
            path = Shape(shot.x, shot.y, shot.radius, shot.dx, shot.dy, shot.range_left, 180)
            observation.threats.append(Threat(shot.id, path, state.tick, shot.speed))
    return observation


def _note_opponent(world: World, index: int, observation: Observation) -> None:
    body, fighter, tick = world.bodies.at[index], world.fighter_of(index), observation.tick
    busy_frames = FPS // 3 if body.traits & HELPLESS else body.hitstun_frames
    if fighter and (action := fighter.action):
        move = world.catalog.moves[action.instance.move]
        windup_frames = move.startup_frames - action.frame
        if windup_frames <= 0:
            busy_frames = max(busy_frames, windup_frames + move.recovery_frames)
        elif move_analysis_of(world.catalog)[move.id].is_instant:
            reach = Shape(body.x, body.y, move.bot_range[1], body.face_x, body.face_y, 0, 180)
            observation.threats.append(Threat(-action.began, reach, tick + windup_frames))
    observation.opponents.append(
        Sighting(
            index,
            tick,
            body.x,
            body.y,
            (body.step_x, body.step_y),
            body.hp,
            guarded=bool(body.traits & GUARDED),
            open_until=tick + busy_frames,
            safe_until=body.invulnerable_until,
            in_mode=bool(fighter and magic.active_mode(fighter)),
        )
    )


class SeenTarget(Struct):
    """The opponent that the bot is fighting, where the bot believes it to be."""

    seen: Sighting
    at: Vector
    gap: int
    toward: Vector
    in_line: bool  # no wall or ledge would stop a blow


class Situation(Struct):
    """All that one decision goes by. It is made anew each time, so it is safe under rollback."""

    world: World
    fighter: Fighter
    body: Body
    at: Vector
    tick: int
    observation: Observation
    target: SeenTarget | None

    def health_is_under(self, percent: int) -> bool:
        return 100 * self.body.hp < percent * self.body.max_hp

    @property
    def busy_frames(self) -> int:
        """Until the bot can begin a move."""
        frames = max(self.body.hitstun_frames, self.fighter.dodge_frames)
        if action := self.fighter.action:
            move = self.world.catalog.moves[action.instance.move]
            frames = max(frames, move.startup_frames + move.recovery_frames - action.frame)
        return frames + self.body.pause_frames

    def own_field(self, tactic: Tactic) -> Zone | None:
        moves = self.world.catalog.moves
        for zone in self.world.state.zones:
            is_own = zone.source.body == self.fighter.index
            if is_own and moves[zone.source.move].bot_tactic == tactic:
                return zone
        return None

    def gap_to(self, point: Vector) -> int:
        return distance_between(point, self.at)


def assess(world: World, player: int, observation: Observation) -> Situation:
    """The situation now. Its target is the locked one, which a decoy can be, or the nearest."""
    fighter, body, tick = world.state.fighters[player], world.bodies.at[player], world.state.tick
    at, target = (body.x, body.y), None
    if observation.opponents:
        locked = (one for one in observation.opponents if one.body == fighter.target)
        seen = next(locked, observation.opponents[0])
        there = seen.expected_at(tick)
        x, y = there[0] - at[0], there[1] - at[1]
        in_line = spatial.is_clear(world, at, (seen.x, seen.y), WALL, body.level)
        target = SeenTarget(seen, there, length(x, y), direction(x, y), in_line)
    return Situation(world, fighter, body, at, tick, observation, target)
