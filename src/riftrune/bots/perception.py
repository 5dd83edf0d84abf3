"""What a bot knows, one reaction time late: foes in line of sight, shots and telegraphs."""

from collections import deque
from typing import Final

from msgspec import Struct

from riftrune.bots.levels import varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.sim import spatial
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND, GUARDED, HELPLESS, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SIGHT_RANGE: Final = 64 * TILE
MOST_FOES: Final = 8
FORESIGHT_FRAMES: Final = 12


class Sighting(Struct):
    """A foe at one moment. A decoy looks like a fighter."""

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


class Glance(Struct):
    tick: int
    foes: list[Sighting] = []  # nearest first
    threats: list[Threat] = []


class Perception:
    def __init__(self, reaction_frames: int, rng: Rng) -> None:
        self._usual_frames = self._delay_frames = reaction_frames
        self._rng = rng
        self._vary_tick = 0
        self._on_the_way: deque[Glance] = deque()
        self._known: Glance | None = None

    def look(self, world: World, viewer: Body) -> Glance | None:
        """Take a glance, and return the newest one that has had time to sink in, if any has."""
        tick = world.state.tick
        if tick >= self._vary_tick:
            self._vary_tick = tick + FPS
            self._delay_frames = varied(self._rng, self._usual_frames)
        self._on_the_way.append(Glance(tick) if viewer.traits & BLIND else _glance(world, viewer))
        while self._on_the_way and self._on_the_way[0].tick + self._delay_frames <= tick:
            self._known = self._on_the_way.popleft()
        return self._known


def _glance(world: World, viewer: Body) -> Glance:
    state, bodies = world.state, world.bodies.at
    glance = Glance(state.tick)
    around = Shape(viewer.x, viewer.y, SIGHT_RANGE)
    for index in spatial.bodies_in(world, around, viewer.team)[:MOST_FOES]:
        if spatial.can_see(world, viewer, bodies[index]):
            _note_foe(world, index, glance)
    for zone in state.telegraphs:
        if bodies[zone.use.body].team != viewer.team:
            glance.threats.append(Threat(zone.id, zone.shape, zone.until))
    for index in range(state.shot_count):
        shot = world.shots.at[index]
        if shot.team != viewer.team:
            path = Shape(shot.x, shot.y, shot.radius, shot.dx, shot.dy, shot.range_left, 180)
            glance.threats.append(Threat(shot.id, path, state.tick, shot.speed))
    return glance


def _note_foe(world: World, index: int, glance: Glance) -> None:
    body, fighter, tick = world.bodies.at[index], world.fighter_of(index), glance.tick
    busy_frames = FPS // 3 if body.traits & HELPLESS else body.hitstun_frames
    if fighter and (action := fighter.action):
        move = world.catalog.moves[action.use.move]
        windup_frames = move.startup_frames - action.frame
        if windup_frames <= 0:
            busy_frames = max(busy_frames, windup_frames + move.recovery_frames)
        elif move_analysis_of(world.catalog)[move.id].is_instant:
            reach = Shape(body.x, body.y, move.bot_range[1], body.face_x, body.face_y, 0, 180)
            glance.threats.append(Threat(-action.began, reach, tick + windup_frames))
    glance.foes.append(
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
