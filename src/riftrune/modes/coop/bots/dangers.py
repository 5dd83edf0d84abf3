"""Scores the danger of each direction that a co-op bot could walk in, and times its hops.

A score adds up how deep, in world units, the path leads into enemies, zones and shots.
"""

from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.bots import hazards
from riftrune.bots.navigation import ways_by_angle
from riftrune.modes.coop.bots.perception import CrowdPerception, Sight, stable_random
from riftrune.sim import geometry
from riftrune.sim.effects.attacks import Area
from riftrune.sim.effects.travelling import SWEEP_LEAD_DEGREES, Ring, Sweep
from riftrune.sim.geometry import Shape, Vector, degrees, direction, dot, length
from riftrune.sim.kernels import routes
from riftrune.sim.rows import HELPLESS, ROOTED, Body, new_ints
from riftrune.sim.state import Zone
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

# The eight directions, and last of all standing still.
WAYS: Final = (*geometry.BY_BUTTONS, 0)
STILL: Final = len(geometry.BY_BUTTONS)
HORIZON_FRAMES: Final = 40
FIELD_FRAMES: Final = 10, 22
MARGIN: Final = TILE // 2
NEAREST: Final = 32  # so many enemies count singly, and a sample of as many stands for the rest
ZONE_WEIGHT: Final = 8
SHOT_WEIGHT: Final = 5
SURFACE_DEPTH: Final = 4 * TILE  # the danger of a way that is all in flames
_CROWD_FRAMES: Final = np.array([7, 18, HORIZON_FRAMES])[:, None]
_CROWD_PERCENT: Final = np.array([150, 50, 8])
_UNITS: Final = np.array([*geometry.BY_BUTTONS.values(), (0, 0)], np.int64)
_DX: Final = _UNITS[:, :1]
_DY: Final = _UNITS[:, 1:]
HOP_LEAD_FRAMES: Final = 6  # half a hop
_ARM_WIDTH_DEGREES: Final = 60  # of a sweep and a body together, one tile from its centre


class Paths(NamedTuple):
    """Where walking leads, with an array row for each of WAYS."""

    x: int
    y: int
    speed: int
    runs: Any  # how far it is free of walls

    def after(self, frames: Any) -> tuple[Any, Any]:
        """The x and y reached, with a column for each number of frames."""
        walked = np.minimum(self.runs, self.speed * frames)
        return self.x + _DX * walked // ONE, self.y + _DY * walked // ONE


def paths_of(sight: Sight) -> Paths:
    world, body, runs = sight.world, sight.body, new_ints(len(WAYS))
    circle = body.x, body.y, body.speed * HORIZON_FRAMES + TILE
    routes.survey(world.tiles.array, world.width, circle, 0, _UNITS[:STILL].ravel(), runs[:STILL])
    return Paths(body.x, body.y, body.speed, np.maximum(0, abs(runs) - body.radius)[:, None])


def lengths(x: Any, y: Any) -> Any:
    """The lengths of arrays of vectors, within 4% and without a square root."""
    x, y = abs(x), abs(y)
    return (np.maximum(x, y) * 123 + np.minimum(x, y) * 51) >> 7


def crowd_danger(sight: Sight, paths: Paths, late_frames: int) -> Any:
    """Each enemy is seen where it was `late_frames` ago, and assumed to come straight on."""
    rows = sight.crowd
    if not len(rows):
        return new_ints(len(WAYS))
    if len(rows) > 2 * NEAREST:
        rows = np.concatenate((rows[:NEAREST], rows[NEAREST :: len(rows) // NEAREST]))
    enemies = sight.world.bodies.array
    speeds = enemies["speed"][rows] * (enemies["traits"][rows] & (HELPLESS | ROOTED) == 0)
    reach = enemies["radius"][rows] + sight.body.radius + MARGIN + speeds * _CROWD_FRAMES
    x, y = paths.after(_CROWD_FRAMES.T)
    seen_x = enemies["x"][rows] - enemies["moved_x"][rows] * late_frames
    seen_y = enemies["y"][rows] - enemies["moved_y"][rows] * late_frames
    gaps = lengths(x[:, :, None] - seen_x, y[:, :, None] - seen_y)
    return np.maximum(0, reach - gaps).sum(2) @ _CROWD_PERCENT // 100


def zone_danger(sight: Sight, paths: Paths, can_hop: bool) -> Any:
    """The danger of telegraphs as they land, of fields on the way, and of a boss's body."""
    world, effects = sight.world, sight.world.catalog.effects
    marks: list[tuple[Shape, int, int]] = []  # each with when it counts, and how much
    for zone in sight.telegraphs:
        if not isinstance(effects[zone.effect], Ring | Sweep) and not (zone.low and can_hop):
            # Its own swings slow the bot, so it counts on less than the whole time.
            frames = min(HORIZON_FRAMES, zone.until - world.state.tick) * 2 // 3
            marks.append((zone.shape, frames, ZONE_WEIGHT))
    for zone in sight.fields:
        if not isinstance(effects[zone.effect], Ring | Sweep):
            marks += [(zone.shape, frames, ZONE_WEIGHT // 2) for frames in FIELD_FRAMES]
    if sight.boss and sight.boss.stance != "air":
        boss = world.bodies.at[sight.boss.body]
        marks.append((Shape(boss.x, boss.y, boss.radius - MARGIN // 2), FIELD_FRAMES[0], 2))
    if not marks:
        return new_ints(len(WAYS))
    table = np.array([(*shape.packed(), *rest) for shape, *rest in marks]).T
    left, top, radius, dx, dy, span, cosine, due, weight = table
    x, y = paths.after(due)
    x, y = x - left, y - top
    ahead = (x * dx + y * dy) // ONE
    along = np.minimum(np.maximum(ahead, 0), span)
    depth = radius + sight.body.radius + MARGIN
    depth = depth - lengths(x - dx * along // ONE, y - dy * along // ONE)
    is_inside = (depth > 0) & ((ahead + TILE) * ONE >= cosine * lengths(x, y))
    return ((depth + MARGIN) * is_inside) @ weight


def shot_danger(sight: Sight, paths: Paths) -> Any:
    """The danger of shots, by how near each comes if it flies straight on."""
    shots = sight.shots
    if not len(shots):
        return new_ints(len(WAYS))
    speed = np.minimum(paths.speed, paths.runs // FIELD_FRAMES[0])
    x, y = shots["x"] - paths.x, shots["y"] - paths.y
    dx = (shots["dx"] * shots["speed"] - _DX * speed) // ONE
    dy = (shots["dy"] * shots["speed"] - _DY * speed) // ONE
    frames = -(x * dx + y * dy) // (dx * dx + dy * dy + 1)
    frames = np.minimum(np.maximum(frames, 0), HORIZON_FRAMES)
    depth = shots["radius"] + sight.body.radius + MARGIN - lengths(x + dx * frames, y + dy * frames)
    return np.maximum(0, depth).sum(1) * SHOT_WEIGHT


def surface_danger(world: World, perception: CrowdPerception) -> Any:
    """The danger of the surfaces that hurt, such as the bot's own flames."""
    profile, body = perception.profile, world.bodies.at[perception.player]
    noticed = world.state.tick - profile.reaction_frames
    costs = hazards.costs_around(world, (body.x, body.y), noticed, is_wary=False)
    if costs is None or "surfaces" in profile.never:
        return new_ints(len(WAYS))
    danger = costs * SURFACE_DEPTH // hazards.HARM_COST
    danger[STILL] *= 2  # standing in harm is worse than crossing it
    return danger


class LowAttack(NamedTuple):
    """An incoming attack that a hop clears."""

    frames: int  # until it arrives, as the bot judges that
    way: Vector  # against a wave, so that the hop crosses it

    @property
    def bits(self) -> int:
        return ways_by_angle(self.way)[0]


def next_low_attack(world: World, perception: CrowdPerception) -> LowAttack | None:
    """The low attack that arrives first, with the bot's error in timing it."""
    state, body = world.state, world.bodies.at[perception.player]
    error = perception.crowd_profile.hop_error_frames
    lows = []
    for zones in (state.telegraphs, state.zones):
        for zone in perception.noticed_zones(world, zones):
            wait = zone.until - state.tick if zones is state.telegraphs else None
            is_due = zone.low and not zone.struck >> perception.player & 1
            if is_due and (low := _approach(world, body, zone, wait)):
                off = stable_random(perception.seed, ~zone.id, 2 * error + 1) - error
                lows.append(low._replace(frames=low.frames + off))
    return min(lows, default=None)


def _approach(world: World, body: Body, zone: Zone, wait: int | None) -> LowAttack | None:
    """`wait` is what is left of a telegraph. None if the attack will not come this way."""
    effect, shape = world.catalog.effects[zone.effect], zone.shape
    x, y = body.x - shape.x, body.y - shape.y
    gap, out = length(x, y), direction(x, y)
    if isinstance(effect, Sweep) and gap < effect.length + TILE:
        turn = (degrees(x, y) - degrees(shape.dx, shape.dy)) % 360
        turn -= min(SWEEP_LEAD_DEGREES, _ARM_WIDTH_DEGREES * TILE // max(1, gap))
        return LowAttack((wait or 0) + max(0, turn) // effect.frame_degrees, (out[1], -out[0]))
    if (
        dot(out, (shape.dx, shape.dy))
        < geometry.BY_DEGREE[min(180, shape.cone_degrees // 2 + 15)][0]
    ):
        return None
    if isinstance(effect, Ring) and gap < effect.radius + TILE:
        ahead = gap - shape.radius if wait is None else gap + wait * effect.speed
        return LowAttack(ahead // effect.speed, (-out[0], -out[1]))
    if isinstance(effect, Area) and wait is not None and gap < shape.radius + TILE:
        return LowAttack(wait, (out[1], -out[0]))
    return None
