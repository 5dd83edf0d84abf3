"""The keys of a scenario with `mode = "survival"`."""

from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from riftrune.engine.files.markers import Number
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import CoopActor, Scene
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


class SurvivalActor(CoopActor, frozen=True, kw_only=True):
    skills: dict[SkillId, Count] = field(default_factory=dict)
    picks_by_buttons: bool = False


class SurvivalScenario(Scene, frozen=True, kw_only=True):
    player: tuple[SurvivalActor, ...]
    mode: Literal["survival"] = "survival"
    wave: Annotated[int, Number(1, MAX_FIRST_WAVE)] = 1
    boss_mode: bool = False
    enemies: dict[EnemyId, Annotated[int, Number(0, MAX_SCENE)]] = field(default_factory=dict)
    spawns: bool = True


def check(scenario: SurvivalScenario, catalog: Catalog, place: Place) -> Layout:
    """Refuse what single values cannot tell, and return the ground that the players stand on."""
    if sum(scenario.enemies.values()) > MAX_SCENE:
        raise place.at("enemies").error(f"expected at most {MAX_SCENE} in all")
    if scenario.boss_mode and phase_of(scenario.wave) == "wave":
        raise place.at("boss_mode").error(f"wave {scenario.wave} is no boss or maze")
    for index, entrant in enumerate(setup_of(scenario).entrants):
        try:
            replace(entrant, at=None).check(catalog)
        except ValueError as error:
            raise place.at("player", index).error(str(error)) from None
    return ground.layout(scenario.seed)


def setup_of(scenario: SurvivalScenario) -> SurvivalSetup:
    return SurvivalSetup(
        entrants=tuple(_entrant(player) for player in scenario.player),
        seed=scenario.seed,
        wave=scenario.wave,
        boss_mode=scenario.boss_mode,
        skip_countdown=scenario.skip_countdown,
        scene=scenario.enemies,
        spawns=scenario.spawns,
    )


def _entrant(player: SurvivalActor) -> SurvivalEntrant:
    return SurvivalEntrant(
        weapon=player.weapon,
        loadout=player.loadout,
        skills={name: level for name, level in player.skills.items() if level},
        picks_itself=not (player.bot or player.picks_by_buttons),
        at=player.at,
        facing=player.way,
        hp=player.hp,
    )
