"""Scenario files: a match, its players and their input, run without a window."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from riftrune.content.checks import char_at
from riftrune.content.loader import known_ids
from riftrune.content.mod_folder import read_mod
from riftrune.content.mods import MAX_MODS, Mods
from riftrune.engine.files.schema import Place, decode, decode_struct, table
from riftrune.match.mode_specs import MODE_SPECS, new_world
from riftrune.match.registry import DEFAULT_MODE
from riftrune.match.scenario_parts import Controller, Scenario, check_script
from riftrune.match.session import Session, SyncTestSession
from riftrune.match.setup import MAX_PLAYERS
from riftrune.sim.definitions.catalog import Catalog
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
            if block := catalog.symbols[char].block:
                raise place.at("player", index, "at").error(f"is inside a {block}")
    return scenario


def start_scenario(scenario: Scenario, catalog: Catalog, sync_test: bool = False) -> Session:
    world = new_world(catalog, scenario.setup())
    return new_session(world, scenario.mode, scenario.player, scenario.seed, sync_test)


def new_session(
    world: World, mode: str, controllers: Sequence[Controller], seed: int, sync_test: bool
) -> Session:
    players = [
        MODE_SPECS[mode].new_bot(seat, each.bot, seed) if each.bot else each.scripted()
        for seat, each in enumerate(controllers)
    ]
    world.keep_history()
    return (SyncTestSession if sync_test else Session)(world, players)
