"""Keeps the last seconds of a running match, to show them again or to save them as a clip."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.engine.inputs import Input
from riftrune.match.mode_specs import new_world
from riftrune.match.setup import Setup
from riftrune.replay.files.recorder import Recorder
from riftrune.replay.highlight import Highlight
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import Snapshot, World, step

_SNAPSHOT_FRAMES: Final = FPS // 2
_KEPT_FRAMES: Final = 5 * FPS


class PlayedFrame(NamedTuple):
    tick: int
    inputs: Sequence[Input]
    events: Sequence[Event]
    after: Snapshot | None


class Clip(NamedTuple):
    """A stretch of play, which is simulated again from the snapshot before it."""

    catalog: Catalog
    setup: Setup
    snapshot: Snapshot
    run_up: Sequence[Sequence[Input]]  # from the snapshot to the first frame
    inputs: Sequence[Sequence[Input]]
    highlight: Highlight

    def new_world(self) -> World:
        """At the clip's start."""
        world = new_world(self.catalog, self.setup)
        world.restore(self.snapshot)
        for inputs in self.run_up:
            step(world, inputs)
        return world

    def save(self, path: Path, names: Sequence[str], people: Sequence[int], online: bool) -> str:
        """Writes it as a replay. Returns the file and the cause if that failed."""
        world, highlight = self.new_world(), self.highlight
        recorder = Recorder(
            path, self.setup, world, names, people=people, online=online, highlight=highlight
        )
        for inputs in self.inputs:
            recorder.record(world, inputs, step(world, inputs))
        recorder.close()
        return recorder.failure


class RecentPlay:
    def __init__(self) -> None:
        self._frames: deque[PlayedFrame] = deque(maxlen=_KEPT_FRAMES)

    @property
    def frames(self) -> list[PlayedFrame]:
        """Without a gap. The first one has a snapshot."""
        frames = list(self._frames)
        return frames[next((n for n, one in enumerate(frames) if one.after), len(frames)) :]

    def record(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        """Call after each confirmed tick."""
        tick, frames = world.state.tick, self._frames
        if frames and frames[-1].tick != tick - 1:  # a snapshot from the host replaced the world
            frames.clear()
        is_due = not frames or tick % _SNAPSHOT_FRAMES == 0
        frames.append(PlayedFrame(tick, inputs, events, world.snapshot() if is_due else None))


def cut_clip(
    catalog: Catalog, setup: Setup, frames: Sequence[PlayedFrame], shown: range, about: Highlight
) -> Clip:
    """`shown` are places in `frames`, from 1 on."""
    base, snapshot = [(n, one.after) for n, one in enumerate(frames[: shown.start]) if one.after][
        -1
    ]
    inputs = [one.inputs for one in frames]
    run_up, played = inputs[base + 1 : shown.start], inputs[shown.start : shown.stop]
    return Clip(catalog, setup, snapshot, run_up, played, about)
