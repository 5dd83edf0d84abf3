"""The setup of a Tavern run: the choices made before it starts, and their limits."""

from typing import Final

from msgspec import Struct, field

from riftrune.match.setup import MAX_PLAYERS, Setup
from riftrune.modes.coop.rules.loadout import Loadout, loadout_from
from riftrune.modes.tavern.rules.definitions import ROLES, THEMES
from riftrune.modes.tavern.rules.dungeons.definitions import MOST_FORCED
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.floors import LAND, RED, SIDE_TILES
from riftrune.modes.tavern.rules.heroes import talents
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH, TIERS, TWISTS
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_ids, check_range, check_start

MAX_FIRST_WAVE: Final = 1000
WAVE_MINUTES: Final = 10, 20, 60  # on offer; a scenario may have any up to the longest
FIRST_ROLE: Final = "damage"


class TavernEntrant(Struct, frozen=True, kw_only=True):
    """One seat. The fields from `dungeon` on let a scenario set a scene."""

    weapon: str = "blade"
    role: str = FIRST_ROLE
    loadout: Loadout = field(default_factory=Loadout)
    vacant: bool = False  # until someone arrives
    dungeon: int = LAND  # the floor to start on
    in_lair: bool = False
    at: Vector | None = None  # from the tavern
    facing: Vector | None = None
    hp: int | None = None  # at most the hero's full health
    talents: tuple[str, ...] = ()  # already taken

    def check(self, catalog: Catalog) -> None:
        check_ids("weapon", [self.weapon], catalog.weapons)
        check_ids("role", [self.role], catalog[ROLES])
        self.loadout.check(catalog)
        talents.check_list(catalog, self.role, list(self.talents))
        check_range("dungeon", self.dungeon, LAND, RED)
        if self.in_lair and self.dungeon == LAND:
            raise ValueError("in_lair needs a dungeon")
        if self.at and self.dungeon != LAND:
            raise ValueError("has both 'at' and 'dungeon'; keep one")
        far = SIDE_TILES // 2 * TILE - 1
        check_start(self.hp, self.at, self.facing, (far, far))


class TavernSetup(Setup, frozen=True, kw_only=True, tag="tavern"):
    """The fields from `wave` on let a scenario set a scene."""

    entrants: tuple[TavernEntrant, ...]
    online: bool = False
    wave_minutes: int = WAVE_MINUTES[-1]
    relaxed: bool = False  # the red garrison's damage is only doubled
    campaign: bool = False  # with a last wave and an ending, or else Endless
    tier: int = 0  # of the campaign: how many of the harder rules apply
    wave: int = 1
    level: int = 1
    skip_countdown: bool = False
    seconds_left: int | None = None  # of the first wave
    theme: str | None = field(default=None, name="haunt")  # of every dungeon that can have it
    twist: str | None = None  # of every portal but the red one
    depth: int = 1  # of the floors on which heroes start
    rooms: tuple[str, ...] = ()  # on every floor

    def check(self, catalog: Catalog) -> None:
        check_range("players", len(self.entrants), 1, MAX_PLAYERS)
        check_range("seed", self.seed, 0, MAX_SEED)
        check_range("wave_minutes", self.wave_minutes, 1, WAVE_MINUTES[-1])
        check_range("wave", self.wave, 1, MAX_FIRST_WAVE)
        check_range("level", self.level, 1, MAX_LEVEL)
        if self.seconds_left is not None:
            check_range("seconds_left", self.seconds_left, 1, 60 * self.wave_minutes)
        if self.theme is not None:
            check_ids("haunt", [self.theme], catalog[THEMES])
        check_ids("twist", filter(None, [self.twist]), catalog[TWISTS])
        check_range("depth", self.depth, 1, MOST_DEPTH)
        check_range("tier", self.tier, 0, len(catalog[TIERS]) * self.campaign)
        check_ids("room", self.rooms, catalog[ROOMS])
        check_range("rooms", len(self.rooms), 0, MOST_FORCED)
        for entrant in self.entrants:
            entrant.check(catalog)


def entrant_from(weapon: str, plain: object) -> TavernEntrant:
    """From a peer's plain loadout, which may also name a role."""
    role = plain.get("role") if isinstance(plain, dict) else None
    role = role if isinstance(role, str) else FIRST_ROLE
    return TavernEntrant(weapon=weapon, role=role, loadout=loadout_from(plain))
