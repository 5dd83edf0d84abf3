"""How dangerous each way to walk is. A danger is a length: how deep the way leads into harm."""

from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.modes.coop.bots.sight import Sight
from riftrune.sim.effects.travelling import Ring, Sweep
from riftrune.sim.geometry import BY_BUTTONS, Shape
from riftrune.sim.kernels import routes
from riftrune.sim.rows import HELPLESS, ROOTED, new_ints
from riftrune.sim.units import ONE, TILE

# The eight directions, and last of all standing still.
WAYS: Final = (*BY_BUTTONS, 0)
STILL: Final = len(BY_BUTTONS)
HORIZON_FRAMES: Final = 40
FIELD_FRAMES: Final = 10, 22
MARGIN: Final = TILE // 2
NEAREST: Final = 32  # of the crowd count one by one, and a sample of as many stands for the rest
MARK_WEIGHT: Final = 8
SHOT_WEIGHT: Final = 5
_CROWD_FRAMES: Final = np.array([7, 18, HORIZON_FRAMES])[:, None]
_CROWD_PERCENT: Final = np.array([150, 50, 8])
_UNITS: Final = np.array([*BY_BUTTONS.values(), (0, 0)], np.int64)
_DX: Final = _UNITS[:, :1]
_DY: Final = _UNITS[:, 1:]


class Paths(NamedTuple):
    """A row for each of WAYS."""

    x: int
    y: int
    speed: int
    runs: Any  # how far it is free of walls

    def after(self, frames: Any) -> tuple[Any, Any]:
        """A column for each number of frames."""
        walked = np.minimum(self.runs, self.speed * frames)
        return self.x + _DX * walked // ONE, self.y + _DY * walked // ONE


def paths_of(sight: Sight) -> Paths:
    world, body, runs = sight.world, sight.body, new_ints(len(WAYS))
    circle = body.x, body.y, body.speed * HORIZON_FRAMES + TILE
    routes.survey(world.tiles.array, world.width, circle, 0, _UNITS[:STILL].ravel(), runs[:STILL])
    return Paths(body.x, body.y, body.speed, np.maximum(0, abs(runs) - body.radius)[:, None])


def lengths(x: Any, y: Any) -> Any:
    """Within 4%, without a root."""
    x, y = abs(x), abs(y)
    return (np.maximum(x, y) * 123 + np.minimum(x, y) * 51) >> 7


def of_crowd(sight: Sight, paths: Paths, late_frames: int) -> Any:
    """Each foe is seen where it was `late_frames` ago, and taken to come straight on."""
    rows = sight.crowd
    if not len(rows):
        return new_ints(len(WAYS))
    if len(rows) > 2 * NEAREST:
        rows = np.concatenate((rows[:NEAREST], rows[NEAREST :: len(rows) // NEAREST]))
    foes = sight.world.bodies.array
    speeds = foes["speed"][rows] * (foes["traits"][rows] & (HELPLESS | ROOTED) == 0)
    reach = foes["radius"][rows] + sight.body.radius + MARGIN + speeds * _CROWD_FRAMES
    x, y = paths.after(_CROWD_FRAMES.T)
    seen_x = foes["x"][rows] - foes["moved_x"][rows] * late_frames
    seen_y = foes["y"][rows] - foes["moved_y"][rows] * late_frames
    gaps = lengths(x[:, :, None] - seen_x, y[:, :, None] - seen_y)
    return np.maximum(0, reach - gaps).sum(2) @ _CROWD_PERCENT // 100


def of_marks(sight: Sight, paths: Paths, can_hop: bool) -> Any:
    """Of telegraphs as they land, of fields on the way, and of a boss's body."""
    world, effects = sight.world, sight.world.catalog.effects
    marks: list[tuple[Shape, int, int]] = []  # each with when it counts, and how much
    for zone in sight.telegraphs:
        if not isinstance(effects[zone.effect], Ring | Sweep) and not (zone.low and can_hop):
            frames = min(HORIZON_FRAMES, zone.until - world.state.tick)
            marks.append((zone.shape, frames, MARK_WEIGHT))
    for zone in sight.fields:
        if not isinstance(effects[zone.effect], Ring | Sweep):
            marks += [(zone.shape, frames, MARK_WEIGHT // 2) for frames in FIELD_FRAMES]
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


def of_shots(sight: Sight, paths: Paths) -> Any:
    """By how near each comes, if it flies straight on."""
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
