"""The world: one flat buffer of rows, a few structs, and the function that advances them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import xxhash
from msgspec import msgpack

from riftrune.sim.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng
from riftrune.sim.rows import Affliction, Body, Impact, Shot, Table, Tile, new_ints, words_in
from riftrune.sim.state import Fighter, State


class Mode(Protocol):
    """A game's rules. All that it remembers is in `state`, a msgspec struct."""

    state: Any

    def advance(self, world: "World", inputs: Sequence[int]) -> None: ...


class Capacity(NamedTuple):
    """The size of each pool. When one is full, the new body or shot is not made."""

    width: int
    height: int
    bodies: int
    shots: int


class Snapshot(NamedTuple):
    rows: bytes
    state: bytes
    mode: bytes


class World:
    def __init__(self, catalog: Catalog, mode: Mode, capacity: Capacity, seed: int) -> None:
        self.catalog = catalog
        self.mode = mode
        self.capacity = capacity
        self.width = capacity.width
        self.state = State(Rng(seed))
        self.events: list[Event] = []

        cells = capacity.width * capacity.height
        sizes = [
            capacity.bodies * words_in(Body),
            capacity.bodies * len(catalog.statuses) * words_in(Affliction),
            capacity.shots * words_in(Shot),
            cells * words_in(Tile),
        ]
        self.buffer = np.zeros(sum(sizes), np.int64)
        bodies, afflictions, shots, tiles = np.split(self.buffer, np.cumsum(sizes)[:-1])
        self.bodies = Table(Body, bodies)
        self.afflictions = Table(Affliction, afflictions)
        self.shots = Table(Shot, shots)
        self.tiles = Table(Tile, tiles)
        self.tables: dict[str, Table[Any]] = {
            "bodies": self.bodies,
            "afflictions": self.afflictions,
            "shots": self.shots,
            "tiles": self.tiles,
        }

        # Working memory for one frame. It is rebuilt before use, so it is no part of the state.
        self.cell_heads = new_ints(cells + 1)
        self.cell_links = new_ints(capacity.bodies)
        self.grid_is_stale = True
        self.nudges = new_ints(2 * capacity.bodies)
        self.found = new_ints(max(cells, capacity.bodies * max(1, len(catalog.statuses))))
        self.impacts = Table(Impact, new_ints(capacity.shots * words_in(Impact)))
        self.dying: list[int] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    def fighter_of(self, body: int) -> Fighter | None:
        fighters = self.state.fighters
        return fighters[body] if 0 <= body < len(fighters) else None

    def snapshot(self) -> Snapshot:
        return Snapshot(
            self.buffer.tobytes(), msgpack.encode(self.state), msgpack.encode(self.mode.state)
        )

    def restore(self, snapshot: Snapshot) -> None:
        self.buffer[:] = np.frombuffer(snapshot.rows, np.int64)
        self.state = msgpack.decode(snapshot.state, type=State)
        self.mode.state = msgpack.decode(snapshot.mode, type=type(self.mode.state))
        self.grid_is_stale = True

    def checksum(self) -> str:
        digest = xxhash.xxh3_64(self.buffer.data)
        digest.update(msgpack.encode(self.state))
        digest.update(msgpack.encode(self.mode.state))
        return digest.hexdigest()


def step(world: World, inputs: Sequence[int]) -> list[Event]:
    """Advance one frame with one input for each fighter, and report what happened."""
    world.events = []
    world.state.tick += 1
    world.mode.advance(world, inputs)
    return world.events
