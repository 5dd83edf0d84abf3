"""The setup of a Survival run: the choices made before it starts, and their limits."""

from typing import Final

from msgspec import Struct, field

from riftrune.match.setup import MAX_PLAYERS, Setup
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.definitions import SURVIVAL_CONFIGS, SurvivalConfig
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS, EliteOrder
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.sites.state import MOST_SITES
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_ids, check_range, check_start

FIELD_TILES: Final = 128
MAX_FIRST_WAVE: Final = 1000
MAX_LEVEL: Final = 999
MAX_SCENE: Final = 50_000


class SurvivalEntrant(Struct, frozen=True, kw_only=True):
    """One seat. The fields from `skills` on let a scenario set a scene."""

    weapon: str = "blade"
    loadout: Loadout = field(default_factory=Loadout)
    character: str = ""  # without one, no rule is bent
    vacant: bool = False  # until someone arrives
    skills: dict[str, int] = field(default_factory=dict)
    boons: dict[str, int] = field(default_factory=dict)  # ranks
    picks_itself: bool = False  # takes level-up cards at once, without buttons
    at: Vector | None = None  # from the centre
    facing: Vector | None = None
    hp: int | None = None

    def check(self, catalog: Catalog) -> None:
        check_ids("weapon", [self.weapon], catalog.weapons)
        self.loadout.check(catalog)
        check_character(catalog, self.character)
        check_skills(catalog, self.skills)
        check_boons(catalog, self.boons)
        far = FIELD_TILES // 2 * TILE - 1
        check_start(self.hp, self.at, self.facing, (far, far))


class SurvivalSetup(Setup, frozen=True, kw_only=True, tag="survival"):
    entrants: tuple[SurvivalEntrant, ...]
    online: bool = False  # the world does not wait for a choice of cards
    depth: int = 0
    wave: int = 1
    boss_mode: bool = False  # only the encounter of `wave`, and nothing is earned
    skip_countdown: bool = False
    # For scenes: so many enemies, by id, stand ready; `spawns` lets the waves add more.
    scene: dict[str, int] = field(default_factory=dict)
    spawns: bool = True
    events: bool = True  # whether the waves also bring elites, formations and events
    scene_elites: tuple[EliteOrder, ...] = ()
    scene_events: tuple[str, ...] = ()
    scene_sites: dict[str, Vector] = field(default_factory=dict)  # offsets from the centre

    def check(self, catalog: Catalog) -> None:
        check_range("players", len(self.entrants), 1, MAX_PLAYERS)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("depth", self.depth, 0, MAX_DEPTH)
        check_range("wave", self.wave, 1, MAX_FIRST_WAVE)
        check_ids("enemy", self.scene, catalog.enemies)
        for count in (*self.scene.values(), sum(self.scene.values())):
            check_range("enemies", count, 0, MAX_SCENE)
        check_ids("event", self.scene_events, catalog[EVENTS])
        check_ids("site", self.scene_sites, catalog[SITES])
        check_range("sites", len(self.scene_sites), 0, MOST_SITES // 2)
        for order in self.scene_elites:
            check_ids("trait", order.traits, catalog[TRAITS])
            check_ids("enemy", [order.enemy] if order.enemy else [], catalog.enemies)
        for entrant in self.entrants:
            entrant.check(catalog)


def survival_config_of(catalog: Catalog) -> SurvivalConfig:
    return catalog[SURVIVAL_CONFIGS]["survival"]


def check_skills(catalog: Catalog, skills: dict[str, int]) -> None:
    check_ids("skill", skills, catalog[SKILLS])
    for name, level in skills.items():
        check_range(name, level, 1, catalog[SKILLS][name].levels)


def check_boons(catalog: Catalog, boons: dict[str, int]) -> None:
    check_ids("boon", boons, catalog[BOONS])
    for name, rank in boons.items():
        check_range(name, rank, 1, catalog[BOONS][name].top_rank)


def check_character(catalog: Catalog, character: str) -> None:
    check_ids("character", [character] if character else [], catalog[CHARACTERS])
