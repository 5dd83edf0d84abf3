"""The Tavern's sections for roles, items, loot, themes and structures, with their checks."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Annotated, Any, Final, Literal, get_args

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Id, Number, Place
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.tavern.rules.dungeons.definitions import LayoutName
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.heroes.definitions import (
    MELEE,
    WEAPONS,
    CombatStats,
    ItemEffect,
    ItemKind,
    LootConfig,
    Role,
)
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import (
    DESCRIBED,
    NAMED,
    Catalog,
    PlaceOf,
    Section,
    ability_texts,
)
from riftrune.sim.definitions.creatures import Creature, EnemyId
from riftrune.sim.definitions.moves import Weapon
from riftrune.sim.definitions.tiles import SurfaceId
from riftrune.sim.effects.attacks import Projectile
from riftrune.sim.units import ONE, TILE

PLAIN_AMMUNITION: Final = 12


class DungeonTheme(Definition, frozen=True, kw_only=True):
    """The boss and the enemies of one kind of dungeon: a `haunt` in the content files."""

    boss: Annotated[str, Id("boss")]
    boss_hp: Annotated[int, Number(1, 10_000, ONE)]  # for one player at the first level
    enemies: tuple[EnemyId, ...]  # one that is listed twice is twice as common
    miniboss: Annotated[str, Id("boss")] | None = None
    below: Annotated[str, Id("haunt")] | None = None  # the theme of the next floor down
    layouts: tuple[LayoutName, ...] = get_args(LayoutName)  # likewise
    surface: SurfaceId | None = None  # where a room draws `~`
    trap: Literal["spike_trap", "flame_trap", "venom_trap"] = "spike_trap"  # and `^`

    def __post_init__(self) -> None:
        if not self.enemies:
            raise ValueError("enemies: expected at least one")
        if not self.layouts:
            raise ValueError("layouts: expected at least one")


class Structure(Creature, frozen=True, kw_only=True):
    """A creature that stands still and can be destroyed, such as a portal."""

    is_structure = True

    def __post_init__(self) -> None:
        if not TILE // 4 <= self.radius <= 4 * TILE:
            raise ValueError("radius: a structure is 0.25 to 4 tiles in radius")
        if self.hp > 100_000 * ONE:
            raise ValueError("hp: a structure has at most 100,000, since each level doubles it")


def _check_roles(catalog: Catalog, place_of: PlaceOf) -> None:
    _check_item_effects(catalog, place_of)
    for role in catalog[ROLES].values():
        triggers = {name: catalog.abilities[name].trigger for name in role.abilities}
        if len(triggers) < len(role.abilities) or set(triggers.values()) != {"hotbar"}:
            cause = "must all differ, and have the trigger 'hotbar'"
            raise place_of("role", role.id).at("abilities").error(cause)


def _check_item_effects(catalog: Catalog, place_of: PlaceOf) -> None:
    """Of every section that has them."""
    for section, entries in catalog.entries.items():
        for entry in entries.values():
            if isinstance(entry, ItemEffect):
                _check_item_effect(catalog, entry, place_of(section, entry.id))
            if isinstance(entry, Role):
                _check_item_effect(
                    catalog, entry.passive, place_of(section, entry.id).at("passive")
                )


def _check_item_effect(catalog: Catalog, effect: ItemEffect, place: Place) -> None:
    sources: dict[str, Collection[str]] = {
        "use": catalog.abilities,
        "cast": catalog.spells,
        "strike": catalog.move_number,
        "reaction": catalog.reaction_number,
    }
    for number, power in enumerate(effect.powers):
        if power.of and power.on not in sources:
            raise place.at("powers", number, "of").error(f"is only for {', '.join(sources)}")
        for name in power.of:
            if name not in sources[power.on] and f"spell.{name}" not in catalog.built_in_files:
                kind = {"use": "ability", "reaction": "reaction"}.get(power.on, "move")
                raise place.at("powers", number, "of").error(unknown(kind, name, sources[power.on]))
    for name in (*effect.replaces, *effect.replaces.values()):
        if catalog.abilities[name].trigger != "hotbar":
            raise place.at("replaces").error(f"{name} must have the trigger 'hotbar'")


def _shoots(weapon: Weapon) -> bool:
    return any(isinstance(effect, Projectile) for effect in weapon.light.effects)


def _items_for_weapons(entries: dict[str, dict[str, Any]]) -> Iterator[tuple[ItemKind, str]]:
    """A plain item for each weapon that has none, so that a hero can set out with it."""
    items: dict[str, ItemKind] = entries["item"]
    forms, taken = {item.form for item in items.values()}, {*items, *entries["weapon"]}
    weapon: Weapon
    for weapon in entries["weapon"].values():
        if weapon.id not in forms:
            numbered = (f"{weapon.id}_{number}" for number in count(2))
            free = next(name for name in numbered if name not in taken)
            hits = (effect.hit_def for effect in weapon.light.effects)
            mean = min(500, next((hit.damage for hit in hits if hit and hit.damage), ONE) // ONE)
            item = ItemKind(
                id=free if weapon.id in items else weapon.id,
                kind="ranged" if _shoots(weapon) else "sword",
                share=0,
                form=weapon.id,
                damage=(max(1, mean * 7 // 10), max(1, mean * 13 // 10)),
                charges=PLAIN_AMMUNITION * _shoots(weapon),
            )
            yield item, f"weapon.{weapon.id}"


def _check_items(catalog: Catalog, place_of: PlaceOf) -> None:
    for item in catalog[ITEMS].values():
        if item.form and _shoots(catalog.weapons[item.form]) != (item.kind == "ranged"):
            cause = "the form of a ranged weapon shoots, and that of any other does not"
            raise place_of("item", item.id).at("form").error(cause)


def _check_glyphs(catalog: Catalog, place_of: PlaceOf) -> None:
    for name in catalog[GLYPHS]:
        if name in catalog[ENCHANTMENTS]:
            raise place_of("glyph", name).error("is already the id of an enchantment")


def _check_combat_stats(catalog: Catalog, place_of: PlaceOf) -> None:
    for name in catalog[COMBAT_STATS]:
        if name not in catalog.creature_number:
            cause = unknown("creature", name, catalog.creature_number)
            raise place_of("prowess", name).error(cause, unknown_id=name)


def _check_loot(catalog: Catalog, place_of: PlaceOf) -> None:
    for config in catalog[LOOT_CONFIGS].values():
        place = place_of("adventure", config.id)
        kinds = [catalog[ITEMS][name].kind for name in config.first_weapons]
        if not (kinds and kinds[0] in MELEE and set(kinds) <= set(WEAPONS)):
            raise place.at("first_weapons").error("expected weapons, the first of them for melee")
        if catalog[ITEMS][config.ammunition].kind != "ammunition":
            raise place.at("ammunition").error("must be an item of the kind 'ammunition'")


STRUCTURES: Final = Section(
    "structure", Structure, "structures", id_space="creatures", labels=DESCRIBED
)
THEMES: Final = Section("haunt", DungeonTheme, "haunts", labels=NAMED)
ROLES: Final[Section[Role]] = Section(
    "role",
    Role,
    "roles",
    check=_check_roles,
    labels=(*DESCRIBED, "passive_name", "passive_description"),
    more_texts=lambda role: ability_texts(role.abilities),
)
ITEMS: Final[Section[ItemKind]] = Section(
    "item", ItemKind, "items", check=_check_items, implied=_items_for_weapons, labels=DESCRIBED
)
ENCHANTMENTS: Final = Section(
    "enchantment",
    ItemEffect,
    "enchantments",
    id_space="runes",
    labels=DESCRIBED,
    text_heading="rune",
)
GLYPHS: Final[Section[ItemEffect]] = Section(
    "glyph",
    ItemEffect,
    "glyphs",
    id_space="runes",
    check=_check_glyphs,
    labels=DESCRIBED,
    text_heading="rune",
)
CURSES: Final = Section("curse", ItemEffect, "curses", labels=DESCRIBED)
COMBAT_STATS: Final[Section[CombatStats]] = Section(
    "prowess", CombatStats, "prowess", describes="creatures", check=_check_combat_stats
)
LOOT_CONFIGS: Final[Section[LootConfig]] = Section(
    "adventure", LootConfig, "adventures", check=_check_loot, limits_modifiers=False
)
SECTIONS: Final = (
    *(BOSSES, UPGRADES, CARDS, STRUCTURES, THEMES, ROLES),
    *(ITEMS, ENCHANTMENTS, GLYPHS, CURSES, COMBAT_STATS, LOOT_CONFIGS),
    ROOMS,
)


def combat_stats_of(catalog: Catalog, kind: int) -> CombatStats:
    """The stats of the creature that a body's `kind` stands for, or else the defaults."""
    creature = catalog.creatures[kind]
    listed = catalog[COMBAT_STATS].get(creature.id)
    return listed or CombatStats(id=creature.id, inert=creature.is_structure)
