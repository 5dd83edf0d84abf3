"""The Tavern's part of the save format, and fitting a saved run to content that has changed."""

from typing import Final

from msgspec.structs import replace

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import migrate_boss
from riftrune.modes.coop.rules.saving import SaveSchema
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import checks as assault_checks
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES, THEMES
from riftrune.modes.tavern.rules.dungeons.checks import missing_rooms
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.foes import checks as foe_checks
from riftrune.modes.tavern.rules.heroes import build, items, loot, talents
from riftrune.modes.tavern.rules.heroes.state import Hero, Item, loot_config_of
from riftrune.modes.tavern.rules.mode import empty_world, tavern_of
from riftrune.modes.tavern.rules.offers import checks as offer_checks
from riftrune.modes.tavern.rules.portals import checks as portal_checks
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.rules.portals.definitions import TIERS, TWISTS
from riftrune.modes.tavern.rules.setup import FIRST_ROLE, TavernSetup
from riftrune.modes.tavern.rules.special_rooms import checks as special_checks
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.modes.tavern.rules.town import checks as town_checks
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.migration import weapon_or_first
from riftrune.sim.world import World


def _migrate_setup(catalog: Catalog, setup: TavernSetup) -> TavernSetup:
    entrants = tuple(
        replace(
            entrant,
            weapon=weapon_or_first(catalog, entrant.weapon),
            role=entrant.role if entrant.role in catalog[ROLES] else FIRST_ROLE,
            loadout=entrant.loadout.within(catalog),
            talents=(),  # the hero has them by now
        )
        for entrant in setup.entrants
    )
    theme = setup.theme if setup.theme in catalog[THEMES] else None
    twist = setup.twist if setup.twist in catalog[TWISTS] else None
    tier = min(setup.tier, len(catalog[TIERS]))
    rooms = tuple(name for name in setup.rooms if name in catalog[ROOMS])
    return replace(setup, entrants=entrants, theme=theme, twist=twist, tier=tier, rooms=rooms)


def _migrate_run(world: World) -> list[str]:
    """Returns the ids of what a hero had, and got a replacement for or lost."""
    catalog, state = world.catalog, tavern_of(world).state
    for portal in state.portals:
        _migrate_portal(world, portal)
    if state.invader:
        theme = catalog[THEMES][state.portals[floors.RED - 1].theme]
        migrate_boss(world, state.invader, catalog[BOSSES][theme.boss])
    changed = portal_checks.migrate(world, state)
    changed += missing_rooms(world, state)
    assault_checks.migrate(world, state, changed)
    foe_checks.migrate(world, state, changed)
    for hero in state.party.heroes:
        _migrate_belongings(world, hero, changed)
        _migrate_hero(catalog, hero, changed)
    for ground_item in state.party.ground_items:
        ground_item.item = _loose_item(catalog, ground_item.item, changed)
    changed += town_checks.migrate(world, state, lambda item: _loose_item(catalog, item, []))
    changed += special_checks.migrate(world, lambda item: _loose_item(catalog, item, []))
    offer_checks.migrate(world, lambda item: _loose_item(catalog, item, changed))
    return changed


def _migrate_portal(world: World, portal: Portal) -> None:
    catalog = world.catalog
    if portal.theme not in catalog[THEMES]:
        portal.theme = lifecycle.themes_for(catalog, portal.floor)[0]
    if dungeon := portal.dungeon:
        dungeon.theme = portal.theme
        if dungeon.boss:
            migrate_boss(world, dungeon.boss, catalog[BOSSES][catalog[THEMES][portal.theme].boss])


def _migrate_hero(catalog: Catalog, hero: Hero, changed: list[str]) -> None:
    changed += hero.loadout.missing_from(catalog)
    hero.loadout = hero.loadout.within(catalog)
    if hero.role not in catalog[ROLES]:
        changed.append(f"role.{hero.role}")
        hero.role = FIRST_ROLE
    changed += talents.migrate(catalog, hero)
    hero.released = [name for name in hero.released if name in catalog.abilities]
    hero.released_at = [one for one in hero.released_at if one[0] in catalog.abilities]
    if hero.chosen not in catalog[ITEMS]:
        hero.chosen = ""


def _migrate_belongings(world: World, hero: Hero, changed: list[str]) -> None:
    catalog = world.catalog
    hero.bag = [_loose_item(catalog, item, changed) for item in hero.bag]
    for slot, item in enumerate(hero.worn):
        if item and not (item.id in catalog[ITEMS] and slot in items.slots_for(catalog, item)):
            changed.append(f"item.{item.id}")
            item = hero.worn[slot] = _stand_in(world, slot, item)
        if item:
            _migrate_rune(catalog, item, changed)


def _stand_in(world: World, slot: int, old: Item) -> Item | None:
    """For a worn item: one of the best tier that the party finds, with the same upgrades."""
    catalog, tier = world.catalog, loot.tier_of(world)
    fitting = [name for name in catalog[ITEMS] if slot in items.slots_for(catalog, Item(name))]
    best = min(fitting, key=lambda name: abs(catalog[ITEMS][name].tier - tier), default=None)
    return items.new_item(catalog, best, old.upgrades, old.rune) if best else None


def _loose_item(catalog: Catalog, item: Item, changed: list[str]) -> Item:
    """One that is gone becomes a scroll, and so does each upgrade and rune that was put on it."""
    if item.id in catalog[ITEMS] and item.count <= items.stack_size(catalog, item.id):
        _migrate_rune(catalog, item, changed)
        return item
    changed.append(f"item.{item.id}")
    scroll = loot_config_of(catalog).scrap_scroll
    worth = item.count + item.upgrades + bool(item.rune)
    return Item(scroll, count=min(worth, items.stack_size(catalog, scroll)))


def _migrate_rune(catalog: Catalog, item: Item, changed: list[str]) -> None:
    runes = items.runes_for(catalog, item)
    if item.rune and item.rune not in runes:
        changed.append(f"rune.{item.rune}")
        item.rune = next(iter(runes), "")


def _derive(world: World) -> None:
    for fighter in world.state.fighters:
        build.derive(world, fighter.index)


SCHEMA: Final = SaveSchema(
    TavernSetup,
    TavernState,
    empty_world,
    _migrate_setup,
    _migrate_run,
    _derive,
)
