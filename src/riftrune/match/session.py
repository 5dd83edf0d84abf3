"""Steps a world with one source of input for each player."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.match.menu_input import MenuInput
from riftrune.sim.events import Event
from riftrune.sim.world import Snapshot, World, step

# Returns a seat's input for the next frame. People, bots and scripts all have this form.
Player = Callable[[World], Input]
# Called after each tick with the world, its inputs and its events. A replay's recorder is one.
Witness = Callable[[World, Sequence[Input], Sequence[Event]], None]

ROLLBACK_FRAMES: Final = 8
# Once all are ready: a moment for a slower friend to join, or for somebody to think again.
START_DELAY_TICKS: Final = 40


class DesyncError(Exception):
    """Running the same frames again gave another result."""


class Session:
    def __init__(self, world: World, players: Sequence[Player]) -> None:
        self.world = world
        self.players = players
        self.on_tick: Witness = lambda *_: None

    def tick(self) -> list[Event]:
        inputs = self.poll()
        happened = step(self.world, inputs)
        self.on_tick(self.world, inputs, happened)
        return happened

    def poll(self) -> list[Input]:
        return [player(self.world) for player in self.players]

    def follow_cursors(self, new_menu_input: Callable[[int], MenuInput]) -> dict[int, MenuInput]:
        """From now on, keep track of each seat's menu cursors, for a picture to show."""
        menus = {seat: new_menu_input(seat) for seat in range(len(self.players))}
        self.players = [menus[seat].reading(player) for seat, player in enumerate(self.players)]
        return menus


class SyncTestSession(Session):
    """After every frame, rolls back and runs the last frames again, as a laggy connection would."""

    def __init__(self, world: World, players: Sequence[Player]) -> None:
        super().__init__(world, players)
        self._history: deque[tuple[Snapshot, list[Input], str, list[Event]]] = deque(
            maxlen=ROLLBACK_FRAMES
        )

    def tick(self) -> list[Event]:
        world = self.world
        before, inputs = world.snapshot(), self.poll()
        happened = step(world, inputs)
        self.on_tick(world, inputs, happened)
        self._history.append((before, inputs, world.checksum(), happened))

        world.restore(self._history[0][0])
        for _, inputs, checksum, events in self._history:
            if step(world, inputs) != events or world.checksum() != checksum:
                raise DesyncError(f"tick {world.state.tick} differs after a rollback")
        return happened
