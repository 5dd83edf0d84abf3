"""What replays and the network must know of each mode. Neither names one anywhere else."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from riftrune.bots.levels import BotLevel
from riftrune.match.session import Player
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.coop.rules.loadout import loadout_from
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.seats import arrival
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import mode as tavern
from riftrune.modes.tavern.rules import seats as tavern_seats
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup, entrant_from
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.world import World

# Raise it with any change that makes the same inputs give another checksum.
RULES_VERSION: Final = 2

# Each is tagged with its mode, and has `entrants`, `seed` and `check(catalog)`.
Setup: TypeAlias = ArenaSetup | SurvivalSetup | TavernSetup
AnyEntrant: TypeAlias = Entrant | SurvivalEntrant | TavernEntrant


class ModeSpec(NamedTuple):
    setup_type: type[Setup]
    online_rules: Setup  # a host's defaults, without entrants
    # From a weapon, a team and a loadout in plain data, which may be None or nonsense.
    new_entrant: Callable[[str, int | None, object], AnyEntrant]
    new_world: Callable[[Catalog, Any], World]
    new_bot: Callable[[int, BotLevel, int], Player]  # for a seat, at a level, with a seed
    is_over: Callable[[World], bool]
    warm_up: Callable[[Callable[[int, int], None]], object]  # compiles, reporting (done, total)
    fewest_players: int
    longest_delay_frames: int  # of the input delay that is chosen from the ping
    # Where players can join late: the inputs that bring an entrant into a VACANT seat.
    arrival: Callable[[Catalog, Any], Sequence[int]] | None = None
    vacancy: AnyEntrant | None = None  # stands in such a seat until then


MODE_SPECS: Final[dict[str, ModeSpec]] = {
    "arena": ModeSpec(
        ArenaSetup,
        ArenaSetup(entrants=()),
        lambda weapon, team, loadout: Entrant(weapon=weapon, team=team),
        new_match,
        Bot,
        is_over=lambda world: state_of(world).phase == "score",
        warm_up=warm_up,
        fewest_players=2,
        longest_delay_frames=4,
    ),
    "survival": ModeSpec(
        SurvivalSetup,
        SurvivalSetup(entrants=(), online=True),
        lambda weapon, team, loadout: SurvivalEntrant(weapon=weapon, loadout=loadout_from(loadout)),
        new_run,
        SurvivalBot,
        is_over=lambda world: survival_of(world).state.phase == "game_over",
        warm_up=lambda report: warm_up(report, crowds=True),
        fewest_players=1,
        longest_delay_frames=6,
        arrival=arrival,
        vacancy=SurvivalEntrant(vacant=True),
    ),
    "tavern": ModeSpec(
        TavernSetup,
        TavernSetup(entrants=(), online=True),
        lambda weapon, team, loadout: entrant_from(weapon, loadout),
        tavern.new_run,
        TavernBot,
        is_over=lambda world: tavern.tavern_of(world).state.phase == "game_over",
        warm_up=lambda report: warm_up(report, crowds=True),
        fewest_players=1,
        longest_delay_frames=6,
        arrival=tavern_seats.arrival,
        vacancy=TavernEntrant(vacant=True),
    ),
}


def warm_up_all() -> None:
    for kit in MODE_SPECS.values():
        kit.warm_up(lambda done, total: None)


def mode_of(setup: Setup) -> str:
    return str(setup.__struct_config__.tag)


def mode_spec_of(setup: Setup) -> ModeSpec:
    return MODE_SPECS[mode_of(setup)]


def new_world(catalog: Catalog, setup: Setup) -> World:
    return mode_spec_of(setup).new_world(catalog, setup)
