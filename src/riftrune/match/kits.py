"""What replays and the network must know of each mode. Neither names one anywhere else."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from riftrune.bots.levels import BotLevel
from riftrune.bots.pilot import Bot
from riftrune.match.session import Player
from riftrune.modes.arena.rules import arena_of, new_match
from riftrune.modes.arena.setup import ArenaSetup, Entrant
from riftrune.sim.catalog import Catalog
from riftrune.sim.world import World

# Raise it with any change that makes the same inputs give another checksum.
RULES_VERSION: Final = 1

# Each is tagged with its mode, and has `entrants`, `seed` and `check(catalog)`.
Setup: TypeAlias = ArenaSetup
AnyEntrant: TypeAlias = Entrant


class Kit(NamedTuple):
    setup_type: type[Setup]
    entrant_type: type[AnyEntrant]
    new_world: Callable[[Catalog, Any], World]
    new_bot: Callable[[int, BotLevel, int], Player]  # for a seat, at a level, with a seed
    is_over: Callable[[World], bool]
    fewest_players: int
    longest_delay_frames: int  # of the input delay that is chosen from the ping
    # Where players can join late: the inputs that bring an entrant into a VACANT seat.
    arrival: Callable[[Catalog, Any], Sequence[int]] | None = None


KITS: Final[dict[str, Kit]] = {
    "arena": Kit(
        ArenaSetup,
        Entrant,
        new_match,
        Bot,
        is_over=lambda world: arena_of(world).state.phase == "score",
        fewest_players=2,
        longest_delay_frames=4,
    ),
}


def mode_of(setup: Setup) -> str:
    return str(setup.__struct_config__.tag)


def kit_of(setup: Setup) -> Kit:
    return KITS[mode_of(setup)]


def new_world(catalog: Catalog, setup: Setup) -> World:
    return kit_of(setup).new_world(catalog, setup)
