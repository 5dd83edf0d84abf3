"""A fighter's animation state: follows the body from tick to tick, and chooses its pose."""

from collections import deque
from math import atan2, cos, hypot, remainder, tau
from typing import Final

from riftrune.engine.render.frame import Point
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.poses import Pose, blend, sample
from riftrune.presentation.figures.weapons import model_of
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.fighter.controls import HEAVY_FRAMES
from riftrune.sim.fighter.edges import EDGE_FRAMES
from riftrune.sim.fighter.magic import active_mode
from riftrune.sim.kernels.bodies import FALL_FRAMES
from riftrune.sim.rows import ALIVE, FALLING, HELPLESS, Body
from riftrune.sim.state import Action, Fighter
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World

SPAWN_FRAMES: Final = 26
DEATH_FRAMES: Final = 30
_TELEPORT_PX: Final = 60  # a longer step is a teleport, and is not drawn as a movement
_STRIDE_PX: Final = 84
_WOUNDED_BELOW: Final = 0.45  # of full health
_FAR_PUSH: Final = 3 * TILE
_SPENT_PUSH: Final = TILE // 4
_STREAK_FRAMES: Final = 12
_FLAIL_FRAMES: Final = 18
_BREATH_FRAMES: Final = 110
_MODE_POSES: Final = {"R": poses.WEAVING, "L": poses.WEAVING, "B": poses.INVOKING}


class Actor:
    def __init__(self, body: Body, age: int = 0, is_decoy: bool = False) -> None:
        self._is_decoy = is_decoy
        self.owner = body.owner
        self.age = age
        self.at = self._was_at = body.x / PX, body.y / PX
        self.facing = self._was_facing = atan2(body.face_y, body.face_x)
        self.pose = self._was_posed = sample(poses.SPAWN, age / SPAWN_FRAMES)
        self.trail: deque[Point] = deque(maxlen=9)
        self.speed = 0.0
        self.dead_frames = 0 if body.traits & ALIVE else DEATH_FRAMES
        self.flash_frames = 0
        self.is_hit_hard = False
        self.wounds = 0.0  # from 0 while healthy to 1 near death
        self.windup = 0.0  # the share of a move's start-up that has passed, or 0
        self.edge_share = 0.0  # of the moment to get back from over an edge that is left
        self.thrown_from, self.streak = self.at, 0.0  # a long push leaves one, which fades to 0
        self._held, self._held_frames = poses.REST, 0
        self._walked = 0.0

    def hold(self, pose: Pose, frames: int) -> None:
        """Strike a pose for a moment, unless the fighter is hit or begins a move."""
        self._held, self._held_frames = pose, frames

    def advance(self, world: World, body: Body, fighter: Fighter) -> None:
        self.age += 1
        self.flash_frames = max(0, self.flash_frames - 1)
        self._was_at, self._was_facing, self._was_posed = self.at, self.facing, self.pose
        if not body.traits & ALIVE:
            self.dead_frames += 1
            self.speed = self.edge_share = self.streak = 0.0
            self.trail.clear()
            if self.dead_frames < DEATH_FRAMES:
                self.pose = sample(poses.DEATH, self.dead_frames / DEATH_FRAMES)
            return
        self.dead_frames = 0
        self._move(body)
        self._follow_push(body)
        own = world.bodies.at[self.owner]  # a decoy must look as hurt as its owner
        self.wounds = max(0.0, 1 - own.hp / max(1, own.max_hp) / _WOUNDED_BELOW)
        self.windup = _windup(world, fighter)
        self.edge_share = 0.0 if self._is_decoy else fighter.edge_frames / EDGE_FRAMES
        self._held_frames = max(0, self._held_frames - 1)
        self.facing += remainder(atan2(body.face_y, body.face_x) - self.facing, tau) * 0.5
        wanted = self._wanted_pose(world, body, fighter)
        if not fighter.action and abs(self.pose.twist) > tau * 0.6:
            self.pose = self._was_posed = self.pose._replace(twist=remainder(self.pose.twist, tau))
        self.pose = blend(self.pose, wanted, 0.75 if fighter.action or body.hitstun_frames else 0.4)

    def position(self, between: float) -> Point:
        (x0, y0), (x1, y1) = self._was_at, self.at
        return x0 + (x1 - x0) * between, y0 + (y1 - y0) * between

    def heading(self, between: float) -> float:
        return self._was_facing + (self.facing - self._was_facing) * between

    def stance(self, between: float) -> tuple[float, Pose]:
        """Which way it faces, and its pose."""
        if between >= 1:
            return self.facing, self.pose
        return self.heading(between), blend(self._was_posed, self.pose, between)

    def _move(self, body: Body) -> None:
        self.at = body.x / PX, body.y / PX
        self.speed = hypot(self.at[0] - self._was_at[0], self.at[1] - self._was_at[1])
        if self.speed > _TELEPORT_PX:
            self._was_at, self.speed, self.streak = self.at, 0.0, 0.0
            self.trail.clear()
        self._walked += self.speed
        self.trail.appendleft(self._was_at)

    def _follow_push(self, body: Body) -> None:
        if self.streak < 1 and is_thrown_far(body):
            self.thrown_from, self.streak = self.at, 1.0
        elif self.streak and (self.streak < 1 or hypot(body.push_x, body.push_y) < _SPENT_PUSH):
            self.streak = max(0.0, self.streak - 1 / _STREAK_FRAMES)

    def _wanted_pose(self, world: World, body: Body, fighter: Fighter) -> Pose:
        if body.traits & FALLING:
            return sample(poses.FALL, 1.15 - body.fall_frames / FALL_FRAMES)
        if self.streak == 1 and not (fighter.action or fighter.dodge_frames):
            along = cos(atan2(body.push_y, body.push_x) - self.facing)
            return blend(poses.THROWN_BACK, poses.THROWN_AHEAD, 0.5 + along / 2)
        if body.hitstun_frames:
            return poses.HURT
        if self._held_frames and not fighter.action:
            return self._held
        if body.traits & HELPLESS:
            return poses.DAZED
        if fighter.dodge_frames:
            return poses.DODGE
        if fighter.action:
            return _acting(world, fighter, fighter.action)
        if self.edge_share:
            flailing = sample(poses.TEETER, self.age / _FLAIL_FRAMES % 1)
            return flailing._replace(size=0.8 + 0.2 * self.edge_share)
        if self.age < SPAWN_FRAMES and not self.speed:
            return sample(poses.SPAWN, self.age / SPAWN_FRAMES)
        if fighter.is_crafting:
            return poses.CRAFTING
        if self.speed > 0.3:
            legs = sample(poses.WALK, self._walked / _STRIDE_PX % 1)
        else:
            legs = sample(poses.IDLE, self.age / _BREATH_FRAMES % 1)
        if self.wounds:
            legs = blend(legs, poses.WEARY._replace(stride=legs.stride), min(0.8, 2 * self.wounds))
        if fighter.charge:
            legs = legs._replace(**poses.HOLDING_OUT)
        is_charging = fighter.input_state.charge_frames > HEAVY_FRAMES // 2
        held = poses.CHARGING if is_charging else _MODE_POSES.get(active_mode(fighter))
        return held._replace(stride=legs.stride, crouch=held.crouch + legs.crouch) if held else legs


def is_thrown_far(body: Body) -> bool:
    return hypot(body.push_x, body.push_y) > _FAR_PUSH


def _windup(world: World, fighter: Fighter) -> float:
    if not (action := fighter.action):
        return 0.0
    frames = world.catalog.moves[action.instance.move].startup_frames
    return (action.frame + 1) / frames if action.frame < frames else 0.0


def _acting(world: World, fighter: Fighter, action: Action) -> Pose:
    move = world.catalog.moves[action.instance.move]
    if isinstance(move, Spell):
        clip = poses.GREAT_CAST if move.mode == "B" or not move.mobility else poses.CAST
    else:
        clip = getattr(model_of(world.catalog, fighter.weapon), move.kind)
    past = action.frame - move.startup_frames
    return sample(clip, 1 + past / (move.startup_frames if past < 0 else move.recovery_frames or 1))
