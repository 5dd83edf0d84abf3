"""Decodes and starts scenario files: a match, its players and their input, run without a window.

A scenario with the key `resume` takes its world from a saved run, and gives only the input.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.content.layout_rules import char_at
from riftrune.content.loader import known_ids
from riftrune.content.mod_files import read_mod
from riftrune.content.mods import MAX_MODS, Mods
from riftrune.engine.files.schema import Number, Place, decode, decode_struct, table
from riftrune.match.mode_specs import MODE_SPECS, new_world, save_formats
from riftrune.match.scenario_parts import (
    MAX_TICKS,
    Controller,
    Scenario,
    ScenarioVersion,
    check_script,
)
from riftrune.match.session import Session, SyncTestSession
from riftrune.match.setup import MAX_PLAYERS
from riftrune.registry import DEFAULT_MODE
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.world import World


def mods_named_in(typed: Mapping[str, object], path: Path) -> Mods:
    """Those of the scenario at `path`. The player's own mods play no part in it."""
    place = Place(str(path))
    names = decode(typed.get("mods", []), tuple[str, ...], place.at("mods"))
    if len(names) > MAX_MODS or not all(name and name.isprintable() for name in names):
        raise place.at("mods").error(f"expected the paths of up to {MAX_MODS} folders")
    return tuple(read_mod(path.parent.joinpath(name)) for name in names)


def decode_mode(value: object, modes: Iterable[str], place: Place) -> str:
    """The value of the key `mode`, which must be one of `modes`."""
    literal: Any = Literal
    mode: str = decode(value, literal[tuple(modes)], place.at("mode"))
    return mode


def decode_scenario(data: object, source: str, catalog: Catalog) -> Scenario:
    place = Place(source, known_ids(catalog))
    mode = decode_mode(table(data, place).get("mode", DEFAULT_MODE), MODE_SPECS, place)
    scenario = decode_struct(data, MODE_SPECS[mode].scenario_type, place)
    if not 1 <= len(scenario.player) <= MAX_PLAYERS:
        cause = f"expected 1 to {MAX_PLAYERS} players, found {len(scenario.player)}"
        raise place.at("player").error(cause)
    layout = scenario.check(catalog, place)
    for index, player in enumerate(scenario.player):
        check_script(player, place.at("player", index))
        if player.at:
            x, y = player.at
            char = char_at(layout, x, y)
            if char is None or char_at(layout, x - 1, y - 1) is None:
                size = f"{layout.width} by {layout.height} tiles"
                raise place.at("player", index, "at").error(f"is outside {layout.id} ({size})")
            if block := catalog.cells_of(layout)[char].block:
                raise place.at("player", index, "at").error(f"is inside a {block}")
    return scenario


def start_scenario(scenario: Scenario, catalog: Catalog, sync_test: bool = False) -> Session:
    world = new_world(catalog, scenario.setup())
    return new_session(world, scenario.mode, scenario.player, scenario.seed, sync_test)


def new_session(
    world: World, mode: str, controllers: Sequence[Controller], seed: int, sync_test: bool
) -> Session:
    spec = MODE_SPECS[mode]
    players = [
        spec.new_bot(seat, each.bot, seed, each.never)
        if each.bot
        else spec.new_menu_input(seat).reading(each.scripted())
        for seat, each in enumerate(controllers)
    ]
    world.keep_history()
    return (SyncTestSession if sync_test else Session)(world, players)


class ResumeScenario(Struct, frozen=True, kw_only=True):
    resume: str  # a path, from the scenario's folder
    ticks: Annotated[int, Number(1, MAX_TICKS)]  # to run on for
    version: ScenarioVersion = 1
    mode: str | None = None  # if it is given, the run must be of it
    seed: Annotated[int, Number(0, MAX_SEED)] | None = None  # of the bots; by default the run's
    mods: tuple[str, ...] = ()  # on top of the run's own
    player: tuple[Controller, ...] = ()


def decode_resume_scenario(data: object, place: Place) -> ResumeScenario:
    typed = table(data, place)
    _refuse_setup_keys(typed, ResumeScenario, place)
    players = typed.get("player")
    for index, seat in enumerate(players if isinstance(players, list) else ()):
        at = place.at("player", index)
        _refuse_setup_keys(table(seat, at), Controller, at)
    if "mode" in typed:
        decode_mode(typed["mode"], save_formats(), place)
    scenario = decode_struct(typed, ResumeScenario, place)
    if not (scenario.resume and scenario.resume.isprintable()):
        raise place.at("resume").error("expected the path of a saved run")
    for index, player in enumerate(scenario.player):
        check_script(player, place.at("player", index))
    return scenario


def _refuse_setup_keys(typed: Iterable[str], allowed: type[Struct], place: Place) -> None:
    scenarios = [MODE_SPECS[mode].scenario_type for mode in save_formats()]
    players = [get_args(get_type_hints(scenario)["player"])[0] for scenario in scenarios]
    setup_keys = {
        key for struct in (*scenarios, *players) for key in struct.__struct_encode_fields__
    }
    for key in typed:
        if key in setup_keys and key not in allowed.__struct_encode_fields__:
            raise place.error(f"{key!r} cannot be set beside 'resume', since the run gives it")


def controllers_of(
    scenario: ResumeScenario, saved_bots: Sequence[BotLevel | None], place: Place
) -> list[Controller]:
    """One for each seat of the run. A saved bot plays on unless its seat has `input` or `bot`."""
    seats, given = len(saved_bots), scenario.player
    if len(given) > seats:
        cause = f"the saved run has {seats} {'seat' if seats == 1 else 'seats'}, not {len(given)}"
        raise place.at("player").error(cause)
    padded = [*given, *[Controller()] * (seats - len(given))]
    return [
        typed if typed.bot or typed.input is not None else replace(typed, bot=bot)
        for typed, bot in zip(padded, saved_bots, strict=True)
    ]
