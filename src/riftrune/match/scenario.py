"""Scenario files: a match, its players and their input, run without a window."""

from pathlib import Path
from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.bots.levels import BotLevel
from riftrune.bots.pilot import Bot
from riftrune.content.checks import char_at
from riftrune.content.loader import known_ids
from riftrune.content.schema import Place, decode_struct
from riftrune.content.typed_file import read_toml
from riftrune.match.script import ScriptedPlayer, parse_script
from riftrune.match.session import Player, Session, SyncTestSession
from riftrune.modes.arena.rules import new_match
from riftrune.modes.arena.setup import MAX_PLAYERS, ArenaSetup, Entrant
from riftrune.sim import buttons
from riftrune.sim.catalog import Catalog
from riftrune.sim.definitions import ArenaId, Offset, WeaponId
from riftrune.sim.geometry import BY_BUTTONS
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import ONE, Count, Number

MAX_TICKS: Final = 10_000_000

_OPTION_BITS: Final = {
    "combo_assist": buttons.COMBO_ASSIST,
    "mirror_motions": buttons.MIRROR_MOTIONS,
    "no_switch_in_mode": buttons.NO_SWITCH_IN_MODE,
    "auto_lock": buttons.AUTO_LOCK,
    "momentum": buttons.MOMENTUM,
}
Option = Literal["combo_assist", "mirror_motions", "no_switch_in_mode", "auto_lock", "momentum"]


class ScenarioPlayer(Struct, frozen=True, kw_only=True):
    at: tuple[Offset, Offset] | None = None
    facing: Literal["up", "down", "left", "right"] | None = None
    weapon: WeaponId = "blade"
    nodes: Annotated[int, Number(0, 3)] = 0
    materials: Count = 0
    hp: Annotated[int, Number(1, 1_000_000, ONE)] | None = None
    team: Count | None = None
    options: tuple[Option, ...] = ()
    input: str | None = None
    bot: BotLevel | None = None

    def __post_init__(self) -> None:
        if self.bot and self.input is not None:
            raise ValueError("has both 'bot' and 'input'; keep one")


class Scenario(Struct, frozen=True, kw_only=True):
    ticks: Annotated[int, Number(1, MAX_TICKS)]
    player: tuple[ScenarioPlayer, ...]
    version: Literal[1] = 1
    mode: Literal["arena"] = "arena"
    arena: ArenaId = "crucible"
    seed: Annotated[int, Number(0, MAX_SEED)] = 1
    skip_countdown: bool = False
    best_of: Literal[1, 3, 5, 7] = 3
    lives: Annotated[int, Number(1, 99)] = 1
    timer_minutes: Annotated[int, Number(0, 60)] = 0


def load_scenario(path: Path, catalog: Catalog) -> Scenario:
    return decode_scenario(read_toml(path), str(path), catalog)


def decode_scenario(data: object, source: str, catalog: Catalog) -> Scenario:
    place = Place(source, known_ids(catalog))
    scenario = decode_struct(data, Scenario, place)
    if not 1 <= len(scenario.player) <= MAX_PLAYERS:
        cause = f"expected 1 to {MAX_PLAYERS} players, found {len(scenario.player)}"
        raise place.at("player").error(cause)
    layout = catalog.arenas[scenario.arena]
    for index, player in enumerate(scenario.player):
        try:
            parse_script(player.input or "")
        except ValueError as error:
            raise place.at("player", index, "input").error(str(error)) from None
        if player.at:
            x, y = player.at
            char = char_at(layout, x, y)
            if char is None or char_at(layout, x - 1, y - 1) is None:
                size = f"{layout.width} by {layout.height} tiles"
                raise place.at("player", index, "at").error(f"is outside {layout.id} ({size})")
            if block := catalog.symbols[char].block:
                raise place.at("player", index, "at").error(f"is inside a {block}")
    return scenario


def start_scenario(scenario: Scenario, catalog: Catalog, sync_test: bool = False) -> Session:
    setup = ArenaSetup(
        entrants=tuple(_entrant(player) for player in scenario.player),
        arena=scenario.arena,
        seed=scenario.seed,
        best_of=scenario.best_of,
        lives=scenario.lives,
        timer_minutes=scenario.timer_minutes,
        skip_countdown=scenario.skip_countdown,
    )
    players = [_player(*entry, scenario.seed) for entry in enumerate(scenario.player)]
    return (SyncTestSession if sync_test else Session)(new_match(catalog, setup), players)


def _entrant(player: ScenarioPlayer) -> Entrant:
    return Entrant(
        weapon=player.weapon,
        team=player.team,
        nodes=player.nodes,
        materials=player.materials,
        at=player.at,
        facing=BY_BUTTONS[buttons.BY_NAME[player.facing]] if player.facing else None,
        hp=player.hp,
    )


def _player(index: int, player: ScenarioPlayer, seed: int) -> Player:
    if player.bot:
        return Bot(index, player.bot, seed)
    options = sum(bits for name, bits in _OPTION_BITS.items() if name in player.options)
    return ScriptedPlayer(parse_script(player.input or ""), options)
