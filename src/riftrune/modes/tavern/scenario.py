"""The keys of a scenario with `mode = "tavern"`."""

from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.markers import Id, Number
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import Scenario
from riftrune.modes.coop.scenario import CoopPlayer, check_entrants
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


class TavernPlayer(CoopPlayer, frozen=True, kw_only=True):
    role: Annotated[str, Id("role")] = FIRST_ROLE
    dungeon: Annotated[int, Number(floors.LAND, floors.RED)] = floors.LAND
    in_lair: bool = False

    def entrant(self) -> TavernEntrant:
        return TavernEntrant(
            weapon=self.weapon,
            role=self.role,
            loadout=self.loadout,
            dungeon=self.dungeon,
            in_lair=self.in_lair,
            at=self.at,
            facing=self.direction,
            hp=self.hp,
        )


class TavernScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[TavernPlayer, ...]
    mode: Literal["tavern"] = "tavern"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    wave_minutes: Annotated[int, Number(1, WAVE_MINUTES[-1])] = WAVE_MINUTES[-1]
    relaxed: bool = False
    level: Annotated[int, Number(1, MAX_LEVEL)] = 1
    seconds_left: Annotated[int, Number(1, 60 * WAVE_MINUTES[-1])] | None = None
    theme: Annotated[str, Id("haunt")] | None = field(default=None, name="haunt")

    def check(self, catalog: Catalog, place: Place) -> Layout:
        if (self.seconds_left or 0) > 60 * self.wave_minutes:
            cause = f"is longer than the wave ({60 * self.wave_minutes} seconds)"
            raise place.at("seconds_left").error(cause)
        # `at` is checked against the map afterwards, with a clearer error.
        entrants = (replace(each, at=each.at and (0, 0)) for each in self.setup().entrants)
        check_entrants(entrants, catalog, place)
        return land.layout(self.seed)

    def setup(self) -> TavernSetup:
        return TavernSetup(
            entrants=tuple(player.entrant() for player in self.player),
            seed=self.seed,
            wave_minutes=self.wave_minutes,
            relaxed=self.relaxed,
            wave=self.wave,
            level=self.level,
            skip_countdown=self.skip_countdown,
            seconds_left=self.seconds_left,
            theme=self.theme,
        )
