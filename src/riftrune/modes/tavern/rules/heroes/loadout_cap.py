"""Scales the Workshop and the Cards down, so that together they help by a limited share.

Their worth is a factor on the damage that a hero deals before they fall. All their bonuses count
by one share, which is chosen so that the gain approaches the cap and never reaches it. So a first
purchase counts almost in full, and each further one still adds something.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from riftrune.modes.coop.rules.loadout import Loadout, Source, sources_in
from riftrune.modes.tavern.rules.heroes.state import Hero, loot_config_of
from riftrune.sim.combat.stats import Modifier, StatSheet
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE, scale

FIGHT_SECONDS: Final = 20  # for which regeneration and lifesteal count
ABILITY_WORTH: Final = ONE * 6 // 100  # of a Card's ability, which is not scaled
RISING_WORTH: Final = ONE * 5 // 100  # of a second life's shortest safe moment
RISEN_HEALTH: Final = ONE // 2
LEAST_RISEN_HEALTH: Final = ONE // 10
UNSCALED: Final = frozenset({"shard_gain", "pickup_range", "second_lives"})
_RATES: Final = (
    ("weapon_damage", "attack_interval"),
    ("spell_damage", "spell_cooldown"),
    ("skill_damage", "skill_cooldown"),
)


class CappedLoadout(NamedTuple):
    sources: tuple[Source, ...]
    share: int  # by which its bonuses count
    gain_percent: int
    lives: int  # second ones


def capped(catalog: Catalog, loadout: Loadout, is_capped: bool = True) -> CappedLoadout:
    workshop = tuple(loadout.workshop.items())
    return _capped(catalog, workshop, loadout.cards, loadout.ultimate, is_capped)


def of(catalog: Catalog, hero: Hero) -> CappedLoadout:
    return capped(catalog, hero.loadout, hero.is_capped)


def risen_health(share: int) -> int:
    """The share of full health with which a second life from the Workshop begins."""
    return max(LEAST_RISEN_HEALTH, scale(RISEN_HEALTH, share))


@lru_cache(maxsize=64)
def _capped(
    catalog: Catalog,
    workshop: tuple[tuple[str, int], ...],
    cards: tuple[str, ...],
    ultimate: str,
    is_capped: bool,
) -> CappedLoadout:
    whole = sources_in(catalog, Loadout(workshop=dict(workshop), cards=cards, ultimate=ultimate))
    cap = loot_config_of(catalog).loadout_cap_percent * ONE // 100
    low, high, gain = 0, ONE, _worth(catalog, whole, ONE) - ONE
    if gain <= 0 or not is_capped:
        low = ONE
    wanted = ONE + cap * gain // max(1, gain + cap)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (
            (middle, high) if _worth(catalog, whole, middle) <= wanted else (low, middle - 1)
        )
    sources = tuple(_scaled(source, low) for source in whole)
    percent = ((_worth(catalog, whole, low) - ONE) * 100 + ONE // 2) // ONE
    return CappedLoadout(sources, low, percent, _sheet(catalog, sources).value("second_lives"))


def _scaled(source: Source, share: int) -> Source:
    def scaled(one: Modifier) -> Modifier:
        if UNSCALED.issuperset(one.stats):
            return one
        flat, points = scale(one.flat, share), scale(one.points, share)
        return Modifier(one.stats, flat, points, ONE + scale(one.mult - ONE, share), one.during)

    return source._replace(modifiers=tuple(map(scaled, source.modifiers)))


def _sheet(catalog: Catalog, sources: tuple[Source, ...]) -> StatSheet:
    modifiers = [modifier for source in sources for modifier in source.modifiers]
    return StatSheet(catalog.stats, [*loot_config_of(catalog).modifiers, *modifiers])


def _worth(catalog: Catalog, sources: list[Source], share: int) -> int:
    sheet = _sheet(catalog, tuple(_scaled(source, share) for source in sources))
    abilities = sum(len(source.abilities) for source in sources if source.kind != "ultimate")
    lives = max(0, sheet.value("second_lives")) * (RISING_WORTH + risen_health(share) + share // 4)
    worth = scale(ONE + abilities * ABILITY_WORTH, ONE + lives)
    return scale(worth, _strength(sheet), max(1, _strength(_sheet(catalog, ()))))


def _strength(sheet: StatSheet) -> int:
    """The best of their rates of damage, times the damage that they survive."""
    rate = max(
        scale(sheet.value(damage, ONE, ("damage",)), ONE, max(1, sheet.value(interval, ONE)))
        for damage, interval in _RATES
    )
    regained = FIGHT_SECONDS * (sheet.value("regeneration") + sheet.value("lifesteal"))
    health = sheet.value("max_hp") + sheet.value("shield") + regained
    return scale(rate, health, max(1, sheet.value("damage_taken", ONE)))
