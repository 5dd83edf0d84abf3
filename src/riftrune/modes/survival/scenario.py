"""The keys of a scenario with `mode = "survival"`."""

from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.markers import Number
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import Scenario
from riftrune.modes.coop.scenario import CoopPlayer, check_entrants
from riftrune.modes.survival.rules import field as ground
from riftrune.modes.survival.rules.encounters import phase_of
from riftrune.modes.survival.rules.setup import (
    MAX_FIRST_WAVE,
    MAX_SCENE,
    SurvivalEntrant,
    SurvivalSetup,
)
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import EnemyId
from riftrune.sim.definitions.perks import SkillId
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.units import Count


class SurvivalPlayer(CoopPlayer, frozen=True, kw_only=True):
    skills: dict[SkillId, Count] = field(default_factory=dict)
    picks_by_buttons: bool = False

    def entrant(self) -> SurvivalEntrant:
        return SurvivalEntrant(
            weapon=self.weapon,
            loadout=self.loadout,
            skills={name: level for name, level in self.skills.items() if level},
            picks_itself=not (self.bot or self.picks_by_buttons),
            at=self.at,
            facing=self.direction,
            hp=self.hp,
        )


class SurvivalScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[SurvivalPlayer, ...]
    mode: Literal["survival"] = "survival"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    boss_mode: bool = False
    enemies: dict[EnemyId, Annotated[int, Number(0, MAX_SCENE)]] = field(default_factory=dict)
    spawns: bool = True

    def check(self, catalog: Catalog, place: Place) -> Layout:
        if sum(self.enemies.values()) > MAX_SCENE:
            raise place.at("enemies").error(f"expected at most {MAX_SCENE} in all")
        if self.boss_mode and phase_of(self.wave) == "wave":
            raise place.at("boss_mode").error(f"wave {self.wave} is no boss or maze")
        # `at` is checked against the map afterwards, with a clearer error.
        entrants = (replace(each, at=None) for each in self.setup().entrants)
        check_entrants(entrants, catalog, place)
        return ground.layout(self.seed)

    def setup(self) -> SurvivalSetup:
        return SurvivalSetup(
            entrants=tuple(player.entrant() for player in self.player),
            seed=self.seed,
            wave=self.wave,
            boss_mode=self.boss_mode,
            skip_countdown=self.skip_countdown,
            scene=self.enemies,
            spawns=self.spawns,
        )
