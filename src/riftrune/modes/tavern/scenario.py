"""The keys of a scenario with `mode = "tavern"`."""

from typing import Annotated, Literal

from msgspec.structs import replace

from riftrune.engine.files.markers import Id, Number
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import CoopActor, Scene
from riftrune.modes.tavern.rules import floors, land
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.setup import (
    FIRST_ROLE,
    MAX_FIRST_WAVE,
    WAVE_MINUTES,
    TavernEntrant,
    TavernSetup,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout


class TavernActor(CoopActor, frozen=True, kw_only=True):
    role: Annotated[str, Id("role")] = FIRST_ROLE
    dungeon: Annotated[int, Number(floors.LAND, floors.RED)] = floors.LAND
    in_lair: bool = False


class TavernScenario(Scene, frozen=True, kw_only=True):
    player: tuple[TavernActor, ...]
    mode: Literal["tavern"] = "tavern"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    wave_minutes: Annotated[int, Number(1, WAVE_MINUTES[-1])] = WAVE_MINUTES[-1]
    relaxed: bool = False
    level: Annotated[int, Number(1, MAX_LEVEL)] = 1
    seconds_left: Annotated[int, Number(1, 60 * WAVE_MINUTES[-1])] | None = None
    haunt: Annotated[str, Id("haunt")] | None = None


def check(scenario: TavernScenario, catalog: Catalog, place: Place) -> Layout:
    """Refuse what single values cannot tell, and return the ground that the players stand on."""
    if (scenario.seconds_left or 0) > 60 * scenario.wave_minutes:
        cause = f"is longer than the wave ({60 * scenario.wave_minutes} seconds)"
        raise place.at("seconds_left").error(cause)
    for index, entrant in enumerate(setup_of(scenario).entrants):
        try:
            replace(entrant, at=entrant.at and (0, 0)).check(catalog)
        except ValueError as error:
            raise place.at("player", index).error(str(error)) from None
    return land.layout(scenario.seed)


def setup_of(scenario: TavernScenario) -> TavernSetup:
    return TavernSetup(
        entrants=tuple(_entrant(player) for player in scenario.player),
        seed=scenario.seed,
        wave_minutes=scenario.wave_minutes,
        relaxed=scenario.relaxed,
        wave=scenario.wave,
        level=scenario.level,
        skip_countdown=scenario.skip_countdown,
        seconds_left=scenario.seconds_left,
        haunt=scenario.haunt,
    )


def _entrant(player: TavernActor) -> TavernEntrant:
    return TavernEntrant(
        weapon=player.weapon,
        role=player.role,
        loadout=player.loadout,
        dungeon=player.dungeon,
        in_lair=player.in_lair,
        at=player.at,
        facing=player.way,
        hp=player.hp,
    )
