"""Scenario files: a match, its players and their input, run without a window."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeAlias

from riftrune.content.checks import char_at
from riftrune.content.loader import known_ids
from riftrune.content.mod_folder import read_mod
from riftrune.content.mods import MAX_MODS, Mods
from riftrune.engine.files.markers import Number
from riftrune.engine.files.schema import Place, decode, decode_struct, table
from riftrune.match.mode_specs import MODE_SPECS, Setup, new_world
from riftrune.match.scenario_parts import Actor, Controller, Scene, check_script
from riftrune.match.session import Session, SyncTestSession
from riftrune.modes.survival import scenario as survival_scenario
from riftrune.modes.survival.scenario import SurvivalScenario
from riftrune.modes.tavern import scenario as tavern_scenario
from riftrune.modes.tavern.scenario import TavernScenario
from riftrune.modes.versus.rules.setup import MAX_PLAYERS, ArenaSetup, Entrant
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import ArenaId
from riftrune.sim.units import Count
from riftrune.sim.world import World


class ScenarioPlayer(Actor, frozen=True, kw_only=True):
    nodes: Annotated[int, Number(0, 3)] = 0
    materials: Count = 0
    team: Count | None = None


class Scenario(Scene, frozen=True, kw_only=True):
    player: tuple[ScenarioPlayer, ...]
    mode: Literal["arena"] = "arena"
    arena: ArenaId = "crucible"
    best_of: Literal[1, 3, 5, 7] = 3
    lives: Annotated[int, Number(1, 99)] = 1
    timer_minutes: Annotated[int, Number(0, 60)] = 0


AnyScenario: TypeAlias = Scenario | SurvivalScenario | TavernScenario

_TYPES: Final[dict[str, type[AnyScenario]]] = {
    "arena": Scenario,
    "survival": SurvivalScenario,
    "tavern": TavernScenario,
}


def mods_named_in(typed: Mapping[str, object], path: Path) -> Mods:
    """Those of the scenario at `path`. The player's own mods play no part in it."""
    place = Place(str(path))
    names = decode(typed.get("mods", []), tuple[str, ...], place.at("mods"))
    if len(names) > MAX_MODS or not all(name and name.isprintable() for name in names):
        raise place.at("mods").error(f"expected the paths of up to {MAX_MODS} folders")
    return tuple(read_mod(path.parent.joinpath(name)) for name in names)


def decode_scenario(data: object, source: str, catalog: Catalog) -> AnyScenario:
    place = Place(source, known_ids(catalog))
    typed_mode = table(data, place).get("mode", "arena")
    mode = decode(typed_mode, Literal["arena", "survival", "tavern"], place.at("mode"))
    struct_type: Any = _TYPES[mode]
    scenario: AnyScenario = decode_struct(data, struct_type, place)
    if not 1 <= len(scenario.player) <= MAX_PLAYERS:
        cause = f"expected 1 to {MAX_PLAYERS} players, found {len(scenario.player)}"
        raise place.at("player").error(cause)
    if isinstance(scenario, Scenario):
        layout = catalog.arenas[scenario.arena]
    elif isinstance(scenario, TavernScenario):
        layout = tavern_scenario.check(scenario, catalog, place)
    else:
        layout = survival_scenario.check(scenario, catalog, place)
    actors: tuple[Actor, ...] = scenario.player
    for index, player in enumerate(actors):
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


def start_scenario(scenario: AnyScenario, catalog: Catalog, sync_test: bool = False) -> Session:
    world = new_world(catalog, _setup(scenario))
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


def _setup(scenario: AnyScenario) -> Setup:
    if isinstance(scenario, SurvivalScenario):
        return survival_scenario.setup_of(scenario)
    if isinstance(scenario, TavernScenario):
        return tavern_scenario.setup_of(scenario)
    return ArenaSetup(
        entrants=tuple(_entrant(player) for player in scenario.player),
        arena=scenario.arena,
        seed=scenario.seed,
        best_of=scenario.best_of,
        lives=scenario.lives,
        timer_minutes=scenario.timer_minutes,
        skip_countdown=scenario.skip_countdown,
    )


def _entrant(player: ScenarioPlayer) -> Entrant:
    return Entrant(
        weapon=player.weapon,
        team=player.team,
        nodes=player.nodes,
        materials=player.materials,
        at=player.at,
        facing=player.way,
        hp=player.hp,
    )
