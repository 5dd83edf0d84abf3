"""The world: one flat buffer of rows, a few structs, and the function that advances them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
import xxhash
from msgspec import DecodeError, Struct, field, msgpack

from riftrune.engine.inputs import CommandInput, Input, bits_of, commands_in
from riftrune.sim import status_sets
from riftrune.sim.combat.stats import StatSheet
from riftrune.sim.commands import C, decode
from riftrune.sim.crowd.working_memory import CrowdMemory
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.elements import TRIGGERS, Reaction
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.events import Event
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.history import History
from riftrune.sim.kernels import packing
from riftrune.sim.motions import assist
from riftrune.sim.rng import Rng
from riftrune.sim.rows import (
    FIRST_OF_CROWD,
    NOBODY,
    AiState,
    Body,
    Corpse,
    Drop,
    Impact,
    Shot,
    StatusInstance,
    Table,
    Tile,
    new_ints,
    new_table,
    words_in,
)
from riftrune.sim.state import Fighter, MoveInstance, State

ModeState = TypeVar("ModeState", bound=Struct)
Moment = Literal["cast", "impact", "hit", "kill", "end"]

_MARKS_COLUMN: Final = [*Body.__annotations__].index("marks")


class HitRoll(NamedTuple):
    """How a mode's `Ruleset` rolled one hit for one target."""

    damage: int  # before the target's `damage_taken`
    type: str
    critical: bool = False
    sneak: bool = False
    meets_shield: bool = False


class Attack(NamedTuple):
    """An attack on its way to a target.

    It pushes away from `origin`. A `ranged` one gives the attacker no hit-pause.
    """

    source: MoveInstance
    hit: HitDef
    origin: Vector
    ranged: bool = False
    is_shot: bool = False
    verdict: HitRoll | None = None  # of the world's ruleset, for one target
    is_reaction: bool = False  # a reaction's blow, which has no element


class DueReaction(NamedTuple):
    """A reaction that was set off on this frame, and whose event and blow are still to come."""

    reaction: Reaction
    source: MoveInstance
    shape: Shape
    tiles: Sequence[int] = ()
    victim: int = NOBODY
    is_known: bool = False  # the same shot has set it off before


class DueTrigger(NamedTuple):
    """Something that a fighter with nodes did or suffered on this frame, and with whom."""

    player: int
    trigger: str
    other: int = NOBODY


class MoveReport(NamedTuple):
    """Something that a move did on this frame, and where. See `combat/reports.py`."""

    moment: Moment
    use: MoveInstance
    shape: Shape


class Mode(Protocol):
    """A game mode's rules. Inherit it, and declare `state` with the mode's own struct type."""

    state: Struct  # all that the mode remembers from one frame to the next

    def advance(self, world: "World", inputs: Sequence[int]) -> None:
        """Play one frame, with each fighter's buttons. Their commands are in the world."""

    def check(self, world: "World") -> None:
        """Raises ValueError if a state from a file or from the network is not valid."""


class Ruleset(Protocol):
    """A mode's hit rolls. Without a ruleset, every hit lands as the content defines it.

    It keeps no state outside the world, so it needs no snapshot.
    """

    def judge(self, world: "World", attack: Attack, target: int) -> HitRoll | None:
        """Roll the attack against one target. None is a miss."""

    def landed(self, world: "World", attack: Attack, target: int) -> None:
        """Called after the hit was applied. `attack.verdict` is what `judge` returned."""

    def spares(self, world: "World", target: int, attacker: int) -> bool:
        """Whether damage over time, which is not judged, passes the target by."""

    def least_hp(self, world: "World", target: int) -> int:
        """The health that no attacker can take from a body before the crowd."""

    def healed(self, world: "World", healer: int, amount: int) -> None: ...

    def pays_for_swing(self, world: "World", fighter: Fighter) -> bool:
        """Called last before a weapon attack begins. False prevents it."""


class Capacity(Struct, frozen=True):
    """The size of each pool of rows. When one is full, the new body or shot is not made."""

    width: int
    height: int
    bodies: int
    shots: int
    drops: int = 0
    corpses: int = field(default=0, name="remains")
    ai_rows: int = field(default=0, name="minds")  # none, or one for each body


class Snapshot(NamedTuple):
    """A copy of a world's state. `rows` holds only the rows in use; all others are zero."""

    rows: bytes
    state: bytes
    mode: bytes


class World:
    """All that a match consists of: the content, the mode, the state and working memory."""

    def __init__(self, catalog: Catalog, mode: Mode, capacity: Capacity, seed: int) -> None:
        self.catalog = catalog
        self.mode = mode
        self.ruleset: Ruleset | None = None
        self.closes_holes = False  # see `TileKind.closes_into`
        self.pays_for_tiles = True  # a material for each; if not, the mode has a rule of its own
        self.crowd_falls = False  # see `kernels/crowd/falls.py`; if not, holes stop it like walls
        self.throng = 0  # so many in 3 by 3 tiles press each other over edges
        self.spill_tiles = 0  # from how far a throng spills into a chasm
        self.guards_edges = False  # no fighter walks over one, and a hop crosses holes
        self.tile_frames = 1  # between two looks at the tiles' timers, each a pass over the grid
        self.only_falls_kill = False  # a fighter keeps their last hit point
        self.capacity = capacity
        self.width = capacity.width
        self.state = State(Rng(seed))
        self.events: list[Event] = []
        self.commands: dict[int, bytes] = {}  # of the frame that is being played, by player
        self.history: History[Snapshot] | None = None

        cells = capacity.width * capacity.height
        sizes = [
            capacity.bodies * words_in(Body),
            capacity.bodies * len(catalog.statuses) * words_in(StatusInstance),
            capacity.shots * words_in(Shot),
            cells * words_in(Tile),
            capacity.drops * words_in(Drop),
            capacity.corpses * words_in(Corpse),
            capacity.ai_rows * words_in(AiState),
        ]
        self.buffer = np.zeros(sum(sizes), np.int64)
        bodies, status_rows, shots, tiles, drops, corpses, ai_rows = np.split(
            self.buffer, np.cumsum(sizes)[:-1]
        )
        self.bodies = Table(Body, bodies)
        self.bodies.keep_handles()
        self.status_rows = Table(StatusInstance, status_rows)
        self.shots = Table(Shot, shots)
        self.tiles = Table(Tile, tiles)
        self.drops = Table(Drop, drops)
        self.corpses = Table(Corpse, corpses)
        self.ai_rows = Table(AiState, ai_rows)
        self.ai_rows.keep_handles()
        # By the names under which files store them, which never change.
        self.tables: dict[str, Table[Any]] = {
            "bodies": self.bodies,
            "afflictions": self.status_rows,
            "shots": self.shots,
            "tiles": self.tiles,
            "drops": self.drops,
            "remains": self.corpses,
            "minds": self.ai_rows,
        }

        # Working memory for one frame. It is rebuilt before use, so it is no part of the state.
        self.cell_heads = new_ints(cells + 1)
        self.cell_links = new_ints(capacity.bodies)
        self.grid_is_stale = True
        self.nudges = new_ints(2 * FIRST_OF_CROWD)
        listed = cells, capacity.bodies, capacity.shots, FIRST_OF_CROWD * len(catalog.statuses)
        self.found = new_ints(max(listed))
        self.impacts = new_table(Impact, capacity.shots)
        # By owner and effect, while shots land. None is for those that must land singly.
        self.volleys: dict[tuple[int, int], Any] = {}
        self.dying: list[int] = []
        self.due_reactions: list[DueReaction] = []
        self.due_triggers: list[DueTrigger] = []
        self.reports: list[MoveReport] = []
        self.extended_hitstuns: list[int] = []
        self.sheets: dict[int, tuple[object, object, StatSheet]] = {}
        self.has_crowd = capacity.bodies > FIRST_OF_CROWD
        self.ground_is_stale = self.walls_are_stale = True
        self._kinds = len(catalog.statuses)
        status_words = status_sets.words_of((1 << self._kinds) - 1)
        self._status_words = [np.int64(word).tobytes() for word in status_words if word]
        self._packed = new_ints(len(status_rows))
        self._packed_bytes = self._packed.view(np.uint8).data

    @cached_property
    def crowd(self) -> CrowdMemory:
        size = self.capacity
        return CrowdMemory(self.catalog, size.bodies, size.width * size.height, bool(size.ai_rows))

    @cached_property
    def surface_triggers(self) -> Any:
        """For each surface, a bit for each trigger that may react on a tile with it."""
        catalog, bits = self.catalog, new_ints(len(self.catalog.surfaces))
        for trigger, surface in catalog.surface_reactions:
            bits[surface] |= 1 << TRIGGERS.index(trigger)
        return bits | sum(1 << TRIGGERS.index(trigger) for trigger in catalog.menders)

    def keep_history(self) -> None:
        """Keep a recent snapshot and the inputs since, so that a crash can be run again."""
        self.history = self.history or History(self.snapshot)

    def mode_state(self, expected: type[ModeState]) -> ModeState:
        """The mode's state, for code that knows which mode is being played."""
        assert isinstance(self.mode.state, expected)
        return self.mode.state

    def trigger_nodes(self, index: int, trigger: str, other: int = NOBODY) -> None:
        """Note a `NodeTrigger` of a body, for `fighter/node_abilities.py`."""
        if (fighter := self.fighter_of(index)) and fighter.nodes:
            self.due_triggers.append(DueTrigger(index, trigger, other))

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def command_of(self, player: int, *kinds: type[C]) -> C | None:
        """The player's command of one of these kinds, if this frame's input has one."""
        return decode(self.commands[player], *kinds) if player in self.commands else None

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    def fighter_of(self, body: int) -> Fighter | None:
        fighters = self.state.fighters
        return fighters[body] if 0 <= body < len(fighters) else None

    def snapshot(self) -> Snapshot:
        # The structs come first, since copying the rows drives them out of the processor's cache.
        state, mode = msgpack.encode(self.state), msgpack.encode(self.mode.state)
        return Snapshot(b"".join(self._words_in_use()), state, mode)

    def restore(self, snapshot: Snapshot) -> None:
        """Raises ValueError, and changes nothing, if the rows do not fit the state."""
        try:
            state = msgpack.decode(snapshot.state, type=State)
            mode_state = msgpack.decode(snapshot.mode, type=type(self.mode.state))
        except DecodeError as error:
            raise ValueError(str(error)) from None
        stored, parts, start = memoryview(snapshot.rows), [], 0
        for table, count in self.rows_in_use(state):
            size = count * table.row_bytes
            if not 0 <= size <= min(len(table.bytes), len(stored) - start):
                raise ValueError("the rows do not fit the state")
            parts.append(stored[start : start + size])
            start += size
        if len(stored) - start != self._count_marked(parts[0]) * self.status_rows.row_bytes:
            raise ValueError("the rows do not fit the state")

        self._visit_statuses(packing.ERASE)
        for (table, before), part in zip(self.rows_in_use(self.state), parts, strict=True):
            table.bytes[: len(part)] = part
            if (surplus := before * table.row_bytes - len(part)) > 0:
                table.bytes[len(part) : len(part) + surplus] = bytes(surplus)
        self.state, self.mode.state = state, mode_state
        self._packed_bytes[: len(stored) - start] = stored[start:]
        self._visit_statuses(packing.UNPACK)
        self.grid_is_stale = self.ground_is_stale = self.walls_are_stale = True
        if self.history:
            self.history.restart(snapshot)

    def checksum(self) -> str:
        digest = xxhash.xxh3_64()
        for words in self._words_in_use():
            digest.update(words)
        digest.update(msgpack.encode(self.state))
        digest.update(msgpack.encode(self.mode.state))
        return digest.hexdigest()

    def rows_in_use(self, state: State) -> list[tuple[Table[Any], int]]:
        """Each table with its number of rows in use. Status rows are packed separately."""
        return [
            (self.bodies, state.body_count),
            (self.shots, state.shot_count),
            (self.drops, state.drop_count),
            (self.corpses, min(state.death_count, self.capacity.corpses)),
            (self.ai_rows, self.capacity.ai_rows),
            (self.tiles, len(self.tiles.words)),
        ]

    def _words_in_use(self) -> list[memoryview]:
        parts = []
        for table, count in self.rows_in_use(self.state):
            if count:
                parts.append(table.bytes[: count * table.row_bytes])
        size = self._visit_statuses(packing.PACK) * self._packed.itemsize
        parts.append(self._packed_bytes[:size])
        return parts

    def _count_marked(self, bodies: memoryview) -> int:
        """The status rows that these bodies use. As one integer, their marks are quick to count."""
        marks = int.from_bytes(bodies.cast("q")[_MARKS_COLUMN :: words_in(Body)].tobytes())
        masks = (word * (len(bodies) // self.bodies.row_bytes) for word in self._status_words)
        return sum((marks & int.from_bytes(mask)).bit_count() for mask in masks)

    def _visit_statuses(self, job: int) -> int:
        bodies, words = self.bodies.array, self.status_rows.flat
        return packing.visit_marked(
            bodies, self.state.body_count, self._kinds, words, self._packed, job
        )


def step(world: World, inputs: Sequence[Input]) -> list[Event]:
    """Advance one frame with one input for each fighter, and report what happened."""
    if trail := world.history:
        trail.begin_step(inputs)
    world.events = []
    world.state.tick += 1
    bits: Sequence[Any] = inputs
    world.commands.clear()
    for each in inputs:
        if type(each) is CommandInput:  # seldom, so that most frames copy nothing
            world.commands, bits = commands_in(inputs), [*map(bits_of, inputs)]
    for player in world.commands:
        fighter, command = world.fighter_of(player), world.command_of(player, assist.ChooseAssist)
        if fighter and command:
            chooser = fighter.input_state
            chooser.assist_spells = assist.after(world.catalog, chooser.assist_spells, command)
    world.mode.advance(world, bits)
    if trail:
        trail.is_mid_step = False
    return world.events
