"""A hero's stats as the view and bots read them, and how an item would change them."""

from functools import lru_cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import build, combat, items
from riftrune.modes.tavern.rules.heroes.definitions import WEAPONS, CombatStats, ItemKind
from riftrune.modes.tavern.rules.heroes.state import MELEE_SLOT, RANGED_SLOT, Hero, Item
from riftrune.sim.combat.stats import Modifier, StatSheet
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS, ONE, PX, scale

# These are fixed point, and grow with the level. The other figures are whole numbers.
AMOUNTS: Final = "max_hp", "shield", "least_damage", "most_damage", "damage_per_second"
_COMMON_ENEMY: Final = CombatStats(id="common")
_PERCENT_PER_POWER: Final = 8
_PERCENT_PER_UPGRADE: Final = 2  # of a relic that only its `per_upgrade` improves


class HeroSheet(NamedTuple):
    """Without passing statuses. Damage is that of a light attack."""

    max_hp: int
    shield: int
    attack: int
    defence: int
    strength: int
    armour: int  # percent
    critical_chance: int  # percent
    least_damage: int
    most_damage: int
    damage_per_second: int  # on average, against a common enemy
    speed: int  # px/s


class StatChange(NamedTuple):
    figure: str  # a field of the sheet; more is always better
    before: int
    after: int


class Comparison(NamedTuple):
    slot: int
    replaced: Item | None
    changes: tuple[StatChange, ...]
    gain_percent: int  # a rough verdict, which counts powers too


def hero_sheet(catalog: Catalog, hero: Hero, level: int = 1, drawn: int = MELEE_SLOT) -> HeroSheet:
    found = build.sources_of(catalog, hero, level, drawn)
    stats = _stats_of(catalog, tuple(one for source in found for one in source.modifiers))
    weapon, critical = hero.worn[drawn], min(100, stats.value("critical_chance"))
    strength = stats.value("strength")
    bases = (combat.with_strength(end, strength) for end in items.damage_range(catalog, weapon))
    least, most = (stats.value("weapon_damage", base, ("damage",)) for base in bases)
    mean = (most * 2 * critical + (least + most) * (100 - critical)) // 200
    mean = scale(mean, combat.hit_chance(stats.value("attack"), _COMMON_ENEMY.defence))
    frames = catalog.weapons[items.form_of(catalog, weapon)].light.cooldown_frames
    return HeroSheet(
        max_hp=stats.value("max_hp"),
        shield=stats.value("shield"),
        attack=stats.value("attack"),
        defence=stats.value("defence"),
        strength=stats.value("strength"),
        armour=combat.armour_within_limit(stats.value("armour")),
        critical_chance=critical,
        least_damage=least,
        most_damage=most,
        damage_per_second=mean * FPS // max(1, stats.value("attack_interval", frames)),
        speed=stats.value("move_speed") * FPS // PX,
    )


def compare(
    catalog: Catalog, hero: Hero, item: Item, level: int = 1, slot: int | None = None
) -> Comparison | None:
    """Compare an item with what it would replace. None if it cannot be worn."""
    if not items.slots_for(catalog, item):
        return None
    slot = slot_for(catalog, hero, item) if slot is None else slot
    other, drawn = _wearing(hero, slot, item), RANGED_SLOT if slot == RANGED_SLOT else MELEE_SLOT
    before, after = hero_sheet(catalog, hero, 1, drawn), hero_sheet(catalog, other, 1, drawn)
    ratings = _rating(catalog, hero, drawn, before), _rating(catalog, other, drawn, after)
    if level != 1:
        before, after = (hero_sheet(catalog, one, level, drawn) for one in (hero, other))
    figures = zip(HeroSheet._fields, before, after, strict=True)
    changes = tuple(StatChange(name, old, new) for name, old, new in figures if old != new)
    gain = 100 * ratings[1] // max(1, ratings[0]) - 100
    return Comparison(slot, hero.worn[slot], changes, gain)


def slot_for(catalog: Catalog, hero: Hero, item: Item) -> int:
    """An empty slot, or else the one whose item would be missed least."""
    slots = items.slots_for(catalog, item)
    if len(slots) == 1:
        return slots[0]
    return max(
        slots,
        key=lambda n: (
            not hero.worn[n],
            not is_bound(catalog, hero, n),
            _rating(catalog, _wearing(hero, n, item), MELEE_SLOT),
        ),
    )


def is_bound(catalog: Catalog, hero: Hero, slot: int) -> bool:
    worn = hero.worn[slot]
    return bool(worn and catalog[ITEMS][worn.id].curse and not hero.is_home)


def is_junk(catalog: Catalog, hero: Hero, item: Item) -> bool:
    """Whether it is a plain weapon or armour, and worse than the one that is worn."""
    kind = catalog[ITEMS][item.id]
    if kind.relic or item.rune or kind.kind not in (*WEAPONS, "armour"):
        return False
    comparison = compare(catalog, hero, item)
    worn = comparison and comparison.replaced
    is_needed = worn and catalog[ITEMS][worn.id].curse  # as a way out of the curse
    return bool(comparison and comparison.gain_percent < 0 and not is_needed)


@lru_cache(maxsize=256)
def _stats_of(catalog: Catalog, modifiers: tuple[Modifier, ...]) -> StatSheet:
    """Bots and panels ask about the same items again and again."""
    return StatSheet(catalog.stats, modifiers)


def _wearing(hero: Hero, slot: int, item: Item) -> Hero:
    return replace(hero, worn=[item if n == slot else one for n, one in enumerate(hero.worn)])


def _rating(catalog: Catalog, hero: Hero, drawn: int, own: HeroSheet | None = None) -> int:
    """The damage that a hero deals before common enemies bring them down, at the first level."""
    own = own or hero_sheet(catalog, hero, 1, drawn)
    taken = combat.hit_chance(_COMMON_ENEMY.attack, own.defence) * (100 - own.armour)
    powers = sum(
        len(effect.powers) + len(effect.abilities)
        for kind, effect in build.item_effects_of(catalog, hero, drawn)
        if kind != "curse" and not (isinstance(effect, ItemKind) and effect.relic)
    )
    rating = own.damage_per_second * (own.max_hp + own.shield) * own.speed * ONE // taken
    # Two of one relic do no more than one.
    worths = {item.id: _worth_of(catalog, hero, item) for item in build.active_items(hero, drawn)}
    for worth in worths.values():
        rating = scale(rating, 100 + worth, 100)
    return scale(rating, (100 + _PERCENT_PER_POWER) ** powers, 100**powers)


def _worth_of(catalog: Catalog, hero: Hero, item: Item) -> int:
    kind = catalog[ITEMS][item.id]
    if not kind.relic or kind.role not in (None, hero.role):
        return 0
    return kind.worth + _PERCENT_PER_UPGRADE * item.upgrades * bool(kind.per_upgrade)
