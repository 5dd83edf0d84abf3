"""What a mode declares in its `spec.py`, and the lookups by which other code finds that."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, Final, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.engine.inputs import Input
from riftrune.match.menu_input import MenuInput
from riftrune.match.scenario_parts import Scenario
from riftrune.match.session import Player
from riftrune.match.setup import Setup, mode_of
from riftrune.registry import MODES, load_spec
from riftrune.sim.definitions.catalog import Catalog, Section
from riftrune.sim.events import Event
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.world import World

# Raise it for each release in which the same inputs give another checksum.
RULES_VERSION: Final = 2

S = TypeVar("S", bound=Setup)
E = TypeVar("E", bound=Struct)  # an entrant: the part of a setup that describes one seat
T = TypeVar("T")

Json: TypeAlias = dict[str, Any]
Aids: TypeAlias = Sequence[Sequence[int]]  # for each practice aid, the seats that have it


class BotFactory(Protocol):
    def __call__(
        self, seat: int, level: BotLevel, seed: int, never: Collection[Forbidden] = (), /
    ) -> Player: ...


class RunProgress(NamedTuple):
    """What the list of saved runs shows of one. These are fields of `SaveHeader`."""

    is_online: bool
    wave: int
    level: int
    seconds: int
    skills: Mapping[str, int] = {}
    mode_stats: Mapping[str, int] = {}


@dataclass(frozen=True, kw_only=True)
class SaveFormat(Generic[S]):
    """How the runs of a mode are saved and loaded."""

    folder: str  # inside the player's home
    marker: str  # a stored field that only this mode's state has; a file does not name its mode
    empty_world: Callable[[Catalog, S], World]  # to restore a snapshot into
    serialize: Callable[[World], object]  # to data that JSON can hold
    # Also returns the ids of content that has changed since. Raises ValueError or BadInputError.
    load: Callable[[Catalog, object], tuple[World, list[str]]]
    arrived: Callable[[World], list[int]]  # the players who have ever been in the run
    is_milestone: Callable[[World, Sequence[Event]], bool]  # the run is saved at each
    progress: Callable[[World, int], RunProgress]  # as the given player sees it
    role_of: Callable[[World, int], str] = lambda world, player: ""


@dataclass(frozen=True, kw_only=True)
class ModeSpec(Generic[S, E]):
    """The rules of a mode whose matches are simulated, recorded and played online."""

    setup_type: type[S]
    new_world: Callable[[Catalog, S], World]
    new_bot: BotFactory
    new_menu_input: Callable[[int], MenuInput] = MenuInput  # for a seat
    is_over: Callable[[World], bool]
    has_crowds: bool = False  # then `warm_up` also compiles the crowd's kernels
    deepest: int = 0  # the greatest `depth` of its setup, if that has one
    saves: SaveFormat[S] | None = None
    sections: Sequence[Section[Any]] = ()  # the kinds of content that it adds to the core's

    # Scenarios, and what `simulate --json` prints.
    scenario_type: type[Scenario]
    summary: Callable[[World], Json]  # has at least "state" and "winner"
    describe_event: Callable[[Event], Json | None]  # None for an event that is not public

    # Online play.
    online_rules: S  # a host's defaults, without entrants
    # The rules that `host --preset` offers, by id, for up to so many players.
    online_presets: Callable[[Catalog, int], dict[str, S]] = lambda catalog, players: {}
    # From a weapon, a team and a peer's serialized loadout, which may be None or nonsense.
    new_entrant: Callable[[str, int | None, object], E]
    fewest_players: int
    longest_delay_frames: int  # of the input delay that is chosen from the ping
    # Where players can join late: the inputs that bring an entrant into a vacant seat.
    arrival: Callable[[Catalog, E], Sequence[Input]] | None = None
    vacancy: E | None = None  # stands in such a seat until then

    def warm_up(self, report: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Compiles the mode's kernels."""
        warm_up(report, crowds=self.has_crowds)


@dataclass(frozen=True, kw_only=True)
class PracticeSpec(Generic[S]):
    """A local mode for a player and a dummy, on another mode's setup. Crash reports rebuild it."""

    stage: str  # its name in a crash report
    setup_type: type[S]
    rules_type: type  # of `world.mode`
    empty_world: Callable[[Catalog, S, Aids], World]  # to restore a snapshot into
    aids_of: Callable[[World], Aids] = lambda world: ()
    sections: Sequence[Section[Any]] = ()  # as in `ModeSpec`


class _Specs(Mapping[str, T]):
    """The registered specs of one class, by mode. A lookup imports one mode, and a loop all."""

    def __init__(self, spec_class: type[T]) -> None:
        self._spec_class = spec_class

    def __getitem__(self, mode: str) -> T:
        if isinstance(spec := load_spec(mode, "spec"), self._spec_class):
            return spec
        raise KeyError(mode)

    def __iter__(self) -> Iterator[str]:
        return (mode for mode in MODES if mode in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


MODE_SPECS: Final[Mapping[str, ModeSpec[Setup, Struct]]] = _Specs(ModeSpec)
PRACTICE_SPECS: Final[Mapping[str, PracticeSpec[Setup]]] = _Specs(PracticeSpec)


def mode_spec_of(setup: Setup) -> ModeSpec[Setup, Struct]:
    return MODE_SPECS[mode_of(setup)]


def new_world(catalog: Catalog, setup: Setup) -> World:
    return mode_spec_of(setup).new_world(catalog, setup)


def setup_union() -> Any:
    """The union of all modes' setup types, with which msgspec decodes a setup by its tag."""
    return reduce(or_, (spec.setup_type for spec in MODE_SPECS.values()))


def save_formats() -> dict[str, SaveFormat[Setup]]:
    return {mode: spec.saves for mode, spec in MODE_SPECS.items() if spec.saves}


def warm_up_all() -> None:
    for spec in MODE_SPECS.values():
        spec.warm_up()
