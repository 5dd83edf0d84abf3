"""Stores crowds and projectiles as sparse, rounded samples, and interpolates between them.

Tables and columns go by their stored names throughout: see `Table.stored`.
"""

from typing import Any, Final

import numpy as np

from riftrune.replay.track.columns import Ints, TableReader, TableTrack, TableWriter, sample_pairs
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, Table
from riftrune.sim.units import ONE, PX, TILE
from riftrune.sim.world import World

_LARGEST_EXACT_TABLE: Final = 64
_SKIPPED_TABLES: Final = ("afflictions",)  # statuses are seen by their bits in the bodies
_POSITION: Final = {"x": 2 * PX, "y": 2 * PX, "push_x": 8 * PX, "push_y": 8 * PX}
# A step of 0 stores nothing.
_CROWD_STEPS: Final = (
    _POSITION
    | {"face_x": ONE // 3, "face_y": ONE // 3}
    | dict.fromkeys(("step_x", "step_y", "push_x", "push_y", "moved_x", "moved_y"), 0)
    | dict.fromkeys(("rest_frames", "stray_frames", "pause_frames", "hitstun_frames"), 0)
    | dict.fromkeys(("marks", "attacker", "paused_tick", "speed"), 0)
    | dict.fromkeys(("damage_taken", "damage_added", "pressed_until", "pusher", "push_move"), 0)
)
_SHOT_STEPS: Final = _POSITION | {"dx": ONE // 100, "dy": ONE // 100, "range_left": 0, "chases": 0}

# A sample says on which tick these last changed, so playback need not wait for the sample.
_STAMPED: Final = {"hurt_tick": ("hp", "last_damage"), "act_tick": ("act",)}

_BODIES_PER_FRAME: Final = 30
_SHOTS_PER_FRAME: Final = 12
_SHORTEST_GAP_FRAMES: Final = 8
_NEAR: Final = 5 * TILE
_MOST_NEAR: Final = 100
_FASTEST: Final = TILE // 2  # in a frame; what went farther was teleported


def writers_for(world: World) -> list[TableWriter]:
    """Small tables are exact, and so are the bodies before the crowd: fighters and bosses."""
    writers = []
    for name, table in world.tables.items():
        names, rows = table.stored.dtype.names, range(len(table.words))
        if name in _SKIPPED_TABLES or not rows:
            continue
        if len(rows) <= _LARGEST_EXACT_TABLE:
            writers.append(TableWriter(name, names, rows, {}))
        elif name == "bodies":
            writers.append(TableWriter(name, names, rows[:FIRST_OF_CROWD], {}))
            writers.append(_CrowdWriter(name, names, rows[FIRST_OF_CROWD:], _CROWD_STEPS))
        elif name == "shots":
            writers.append(_ShotWriter(name, names, rows, _SHOT_STEPS))
        else:
            writers.append(TableWriter(name, names, rows, _POSITION))
    return writers


def reader_for(track: TableTrack, table: Table[Any], most_cells: int) -> TableReader:
    kind = {"none": TableReader, "glide": _CrowdReader, "fly": _ShotReader}[track.motion]
    return kind(track, table, most_cells)


class _CrowdWriter(TableWriter):
    """Samples bodies in turn, those near a fighter more often, and spawns and deaths at once."""

    motion = "glide"

    def record(self, frame: int, world: World, is_last: bool) -> None:
        if not frame:
            self._count = 0
            self._life_ids = np.zeros(len(self._range), np.int64)
        self._count = count = max(self._count, world.state.body_count - FIRST_OF_CROWD)
        crowd = world.bodies.stored[FIRST_OF_CROWD:][:count]
        life_ids = (crowd["traits"] & ALIVE) * (crowd["born"] + 1)
        is_due = life_ids != self._life_ids[:count]
        self._life_ids[:count] = life_ids
        gap = 1 if is_last else max(_SHORTEST_GAP_FRAMES, count // _BODIES_PER_FRAME)
        is_due[frame % gap :: gap] |= life_ids[frame % gap :: gap] != 0
        if gap > _SHORTEST_GAP_FRAMES and frame % _SHORTEST_GAP_FRAMES == 0:
            is_due[_nearest(world, crowd)] = True
        rows = is_due.nonzero()[0]
        self.sample(frame, rows, world.bodies.words[FIRST_OF_CROWD:][rows])


def _nearest(world: World, crowd: Any) -> Ints:
    distances = np.full(len(crowd), _NEAR)
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        reach = np.maximum(abs(crowd["x"] - body.x), abs(crowd["y"] - body.y))
        np.minimum(distances, reach, out=distances)
    near = ((distances < _NEAR) & (crowd["traits"] & ALIVE != 0)).nonzero()[0]
    nearest: Ints = near[np.argsort(distances[near], kind="stable")[:_MOST_NEAR]]
    return nearest


class _CrowdReader(TableReader):
    """Moves each body in a straight line from one of its samples to the next."""

    def __init__(self, track: TableTrack, table: Table[Any], most_cells: int) -> None:
        super().__init__(track, table, most_cells)
        self._line = line = dict(zip(self.names, self.values, strict=True))
        self._stamped = [(d, names) for d, names in _STAMPED.items() if {d, *names} <= line.keys()]
        self._sampled = np.repeat(self.frames, np.diff(self.ends))
        self._positions = np.array([line["x"], line["y"]])
        earlier, later = sample_pairs(self.rows)
        self._gaps = np.ones(len(self.rows), np.int64)
        self._gaps[earlier] = np.maximum(1, self._sampled[later] - self._sampled[earlier])
        self._moves = np.zeros_like(self._positions)
        self._moves[:, earlier] = self._positions[:, later] - self._positions[:, earlier]
        is_teleport = abs(self._moves).max(axis=0, initial=0) > _FASTEST * self._gaps
        is_teleport[earlier] |= line["born"][earlier] != line["born"][later]
        is_teleport[earlier] |= line["traits"][later] & ALIVE == 0
        self._moves[:, is_teleport] = 0
        self._next = np.arange(len(self.rows))
        is_same = ~is_teleport[earlier]
        self._next[earlier[is_same]] = later[is_same]

    def show(self, frame: int, world: World, rewrite_all: bool) -> None:
        super().show(frame, world, rewrite_all)
        rows = (self.latest >= 0).nonzero()[0]
        entries = self.latest[rows]
        passed, gaps = frame - self._sampled[entries], self._gaps[entries]
        for axis, positions, moves in zip("xy", self._positions, self._moves, strict=True):
            self.array[axis][rows] = positions[entries] + moves[entries] * passed // gaps
            self.array[f"moved_{axis}"][rows] = moves[entries] // gaps
        coming, line = self._next[entries], self._line
        for timestamp, names in self._stamped:
            shown = np.where(line[timestamp][coming] <= world.state.tick, coming, entries)
            for name in (timestamp, *names):
                self.array[name][rows] = line[name][shown]


class _ShotWriter(TableWriter):
    """Shots change rows as others end, so all are sampled at once."""

    motion = "fly"

    def record(self, frame: int, world: World, is_last: bool) -> None:
        count = world.state.shot_count
        if not frame or frame >= self._due:
            self._due: int = frame + max(_SHORTEST_GAP_FRAMES // 2, count // _SHOTS_PER_FRAME)
            self.sample(frame, np.arange(count), world.shots.words[:count].copy())


class _ShotReader(TableReader):
    def show(self, frame: int, world: World, rewrite_all: bool) -> None:
        super().show(frame, world, rewrite_all)
        start, end = self.ends[max(0, self.reached - 1)], self.ends[self.reached]
        world.state.shot_count = count = end - start
        if count:
            line = dict(zip(self.names, self.values[:, start:end], strict=True))
            flown = line["speed"] * (frame - self.frames[self.reached - 1])
            for axis in "xy":
                self.array[axis][:count] = line[axis] + line[f"d{axis}"] * flown // ONE
