"""All definitions of a game, with the numbers by which rows and state refer to them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from riftrune.sim.combat.stats import Stat, StatSheet
from riftrune.sim.definitions.bosses import Boss, DungeonTheme
from riftrune.sim.definitions.creatures import Creature, Enemy, Structure
from riftrune.sim.definitions.gear import CombatStats, ItemEffect, ItemKind, LootConfig, Role
from riftrune.sim.definitions.moves import Ability, CastMode, Effect, Move, Spell, Weapon
from riftrune.sim.definitions.perks import Card, Pickup, Skill, SurvivalConfig, Upgrade
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.definitions.tiles import Layout, Symbol, TileKind


class Mod(Struct, frozen=True):
    """A mod as it was typed. In this form it travels to guests, replays and saved runs."""

    folder: str
    files: tuple[tuple[str, str], ...]  # each with its path in the folder, and its text


class ModNotice(NamedTuple):
    """A conflict that was settled while a mod was loaded. `entry` and `other` are ids."""

    folder: str
    kind: Literal["id", "motion", "assist", "left_out"]
    section: str
    entry: str
    other: str = ""  # the spell that lost its motion or its arrow


class Catalog:
    """A collection of definitions also needs a stored name in `replay/track/id_lists.py`."""

    def __init__(
        self,
        *,
        stats: dict[str, Stat],
        statuses: dict[str, Status],
        tiles: dict[str, TileKind],
        symbols: dict[str, Symbol],
        spells: dict[str, Spell],
        weapons: dict[str, Weapon],
        arenas: dict[str, Layout],
        abilities: dict[str, Ability],
        attacks: dict[str, Move],
        enemies: dict[str, Enemy],
        bosses: dict[str, Boss],
        structures: dict[str, Structure],
        dungeon_themes: dict[str, DungeonTheme],
        skills: dict[str, Skill],
        upgrades: dict[str, Upgrade],
        cards: dict[str, Card],
        pickups: dict[str, Pickup],
        survival_configs: dict[str, SurvivalConfig],
        roles: dict[str, Role],
        items: dict[str, ItemKind],
        enchantments: dict[str, ItemEffect],
        glyphs: dict[str, ItemEffect],
        combat_stats: dict[str, CombatStats],
        loot_configs: dict[str, LootConfig],
    ) -> None:
        self.stats = stats
        self.spells = spells
        self.weapons = weapons
        self.arenas = arenas
        self.abilities = abilities
        self.ultimates = [name for name, one in abilities.items() if one.trigger == "ultimate"]
        self.attacks = attacks
        self.enemies = enemies
        self.bosses = bosses
        self.structures = structures
        self.dungeon_themes = dungeon_themes
        self.creatures: tuple[Creature, ...] = tuple(
            one for kind in (enemies, bosses, structures) for one in kind.values()
        )
        self.creature_number = {one.id: number for number, one in enumerate(self.creatures)}
        self.skills = skills
        self.upgrades = upgrades
        self.cards = cards
        self.pickups = tuple(pickups.values())
        self.survival_configs = survival_configs
        self.roles = roles
        self.items = items
        self.enchantments = enchantments
        self.glyphs = glyphs
        self.combat_stats = tuple(
            combat_stats.get(one.id) or CombatStats(id=one.id, inert=one.id in structures)
            for one in self.creatures
        )
        self.loot_configs = loot_configs
        self.symbols = {symbol.char: symbol for symbol in symbols.values()}
        self.statuses = tuple(statuses.values())
        self.status_number = {name: number for number, name in enumerate(statuses)}
        self.tiles = tuple(tiles.values())
        self.tile_number = {name: number for number, name in enumerate(tiles)}
        swings = [move for w in weapons.values() for move in (w.light, w.heavy, w.special)]
        self.moves: tuple[Move, ...] = (
            *spells.values(),
            *swings,
            *abilities.values(),
            *attacks.values(),
        )
        self.move_number = {move.id: number for number, move in enumerate(self.moves)}
        self.effects = tuple(effect for move in self.moves for effect in move.effects)
        self._effect_numbers = {id(effect): number for number, effect in enumerate(self.effects)}
        self.spells_of_mode: dict[str, list[Spell]] = {
            mode: [spell for spell in spells.values() if spell.mode == mode]
            for mode in get_args(CastMode)
        }
        self.sheets: dict[object, StatSheet] = {}
        self.digest = ""  # of the data that it was made from; equal digests play alike
        self.mods: tuple[Mod, ...] = ()  # that lie on top of the built-in data
        self.mod_notices: list[ModNotice] = []
        self.texts: dict[str, dict[str, str]] = {}  # their names for things, by key and language

    def effect_number(self, effect: Effect) -> int:
        return self._effect_numbers[id(effect)]

    def status_bits(self, names: Iterable[str]) -> int:
        bits = 0
        for name in names:
            bits |= 1 << self.status_number[name]
        return bits

    def statuses_in(self, bits: int) -> Iterator[Status]:
        """The statuses that a body's `statuses` field names."""
        return (status for number, status in enumerate(self.statuses) if bits >> number & 1)
