"""Writes a match to a file while it is played."""

from collections.abc import Collection, Sequence
from pathlib import Path

from riftrune.match.kits import Setup
from riftrune.sim.events import Event
from riftrune.sim.world import World
from riftrune.storage.replays.chunks import Kind
from riftrune.storage.replays.writer import ChunkWriter


class Recorder:
    """Starts from the world as it is. `people` are the players at this screen."""

    def __init__(
        self,
        path: Path,
        setup: Setup,
        world: World,
        names: Sequence[str],
        *,
        people: Collection[int] = (),
        online: bool = False,
    ) -> None:
        self.path = path
        self._writer = ChunkWriter(path)
        self._frames = 0
        self._inputs: list[list[int]] = []
        self._writer.add(Kind.HEADER, 0, 0, lambda: (setup, list(names), sorted(people), online))
        self.jump(world)

    @property
    def failure(self) -> str:
        """The file and the cause, once something could not be written."""
        return self._writer.failure

    def record(self, world: World, inputs: Sequence[int], events: Sequence[Event]) -> None:
        """Call after each confirmed tick, with the world as that tick left it."""
        self._inputs.append(list(inputs))
        if len(self._inputs) == 240:
            self._end_block()

    def jump(self, world: World) -> None:
        """Call when a snapshot has replaced the world."""
        self._end_block()
        snapshot = world.snapshot()
        self._writer.add(Kind.GIVEN_STATE, self._frames, 0, lambda: snapshot)

    def close(self) -> None:
        self._end_block()
        self._writer.add(Kind.END, self._frames, 0, lambda: None)
        self._writer.close()

    def _end_block(self) -> None:
        inputs, self._inputs = self._inputs, []
        self._writer.add(Kind.BLOCK, self._frames, len(inputs), lambda: inputs)
        self._frames += len(inputs)
