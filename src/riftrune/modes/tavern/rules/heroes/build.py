"""A hero's stats and abilities, worked out from their role, talents and equipment."""

from typing import Final

from riftrune.modes.coop.rules.loadout import Source, repeated, source_of
from riftrune.modes.tavern.rules.definitions import CURSES, ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import items, loadout_cap
from riftrune.modes.tavern.rules.heroes.definitions import ItemEffect
from riftrune.modes.tavern.rules.heroes.state import (
    MELEE_SLOT,
    RANGED_SLOT,
    Hero,
    Item,
    loot_config_of,
    party_of,
)
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.modes.tavern.rules.town.definitions import WARES
from riftrune.sim.combat import stat_sources
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import abilities
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import ONE
from riftrune.sim.world import World

DOUBLED: Final = "max_hp", "shield", "damage", "healing", "regeneration"
MOST_RELEASED: Final = 8


def active_items(hero: Hero, drawn: int) -> list[Item]:
    """The worn items, but for the weapon that is not in hand."""
    sheathed = MELEE_SLOT + RANGED_SLOT - drawn
    return [item for slot, item in enumerate(hero.worn) if item and slot != sheathed]


def item_effects_of(catalog: Catalog, hero: Hero, drawn: int) -> list[tuple[str, ItemEffect]]:
    """The effects of the mode, the role, talents, items and their runes, each with its kind."""
    role, talents, kinds = catalog[ROLES][hero.role], catalog[TALENTS], catalog[ITEMS]
    found = [("mode", loot_config_of(catalog)), ("role", role), ("role", role.passive)]
    found += [("talent", talents[name]) for name in hero.talents.get(hero.role, ())]
    for item in active_items(hero, drawn):
        found.append(("item", kinds[item.id]))
        if curse := kinds[item.id].curse:
            found.append(("curse", catalog[CURSES][curse]))
        if item.rune:
            found.append(("rune", items.runes_for(catalog, item)[item.rune]))
    return found + [("ware", catalog[WARES][name]) for name in hero.brews]


def hotbar_of(catalog: Catalog, hero: Hero) -> dict[str, str]:
    """Each of the role's abilities, with the one that is in its place."""
    hotbar = {name: name for name in catalog[ROLES][hero.role].abilities}
    for _, item_effect in item_effects_of(catalog, hero, hero.drawn):
        if item_effect.replaces:
            hotbar |= {old: new for old, new in item_effect.replaces.items() if old in hotbar}
    return hotbar


def sources_of(catalog: Catalog, hero: Hero, level: int, drawn: int) -> list[Source]:
    alone = catalog[ROLES][hero.role].alone if hero.is_alone else ()
    return [
        Source("level", "level", level, (Modifier(DOUBLED, mult=ONE << level - 1),)),
        Source("mode", "strength", hero.strength, (Modifier(("strength",), hero.strength * ONE),)),
        *(
            source_of(kind, item_effect, 1)
            for kind, item_effect in item_effects_of(catalog, hero, drawn)
        ),
        *[Source("role", hero.role, 1, alone)] * bool(alone),
        *(_item_source(catalog, item) for item in active_items(hero, drawn)),
        *loadout_cap.of(catalog, hero).sources,
    ]


def derive(world: World, player: int) -> None:
    party, fighter = party_of(world), world.state.fighters[player]
    hero = party.heroes[player]
    found = sources_of(world.catalog, hero, party.level, hero.drawn)
    fighter.modifiers = tuple(modifier for source in found for modifier in source.modifiers)
    fighter.weapon = items.form_of(world.catalog, hero.worn[hero.drawn])
    hotbar = hotbar_of(world.catalog, hero)
    granted = (hotbar.get(name, name) for source in found for name in source.abilities)
    abilities.grant(fighter, dict.fromkeys(granted, 1))


def equip(world: World, player: int) -> None:
    """Apply a change of gear or role. Putting an item back on neither heals nor readies it."""
    body, fighter = world.bodies.at[player], world.state.fighters[player]
    hp, before = body.hp, [slot.ability for slot in fighter.ability_slots]
    derive(world, player)
    if body.traits & ALIVE:
        stat_sources.refresh(world, player)
        body.hp = min(hp, body.max_hp)
    for slot in fighter.ability_slots if not party_of(world).heroes[player].is_home else ():
        if slot.ability not in before:
            slot.frames_left = abilities.cooldown_of(world, fighter, slot)


def _item_source(catalog: Catalog, item: Item) -> Source:
    """What an item's own figures and its upgrades add."""
    kind = catalog[ITEMS][item.id]
    modifiers = repeated(kind.per_upgrade, item.upgrades)
    if kind.armour:
        percent = kind.armour + items.ARMOUR_PER_UPGRADE * item.upgrades
        modifiers += (Modifier(("armour",), percent * ONE),)
    return Source("item", item.id, item.upgrades, modifiers)


def queue_ability(hero: Hero, ability: str) -> None:
    """Queue an ability for the next frame, so that no hit is struck in the middle of another."""
    if len(hero.released) < MOST_RELEASED:
        hero.released.append(ability)
