"""An item's charges, damage, slots and runes, and putting items into and out of the bag."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import ENCHANTMENTS, GLYPHS, ITEMS
from riftrune.modes.tavern.rules.heroes.definitions import MELEE, WEAPONS, ItemEffect
from riftrune.modes.tavern.rules.heroes.state import BAG_SIZE, SLOTS, Hero, Item, loot_config_of
from riftrune.sim.definitions.catalog import Catalog

MAX_UPGRADES: Final = 15
MAX_STACK: Final = 99
ARMOUR_PER_UPGRADE: Final = 2
STACKED: Final = "potion", "scroll"
USABLE: Final = "wand", "potion"
BARE_FORM: Final = "claw"
BARE_DAMAGE: Final = 2, 5


def new_item(catalog: Catalog, name: str, upgrades: int = 0, rune: str = "") -> Item:
    item = Item(name, upgrades, rune)
    item.charges = capacity_of(catalog, item)
    return item


def capacity_of(catalog: Catalog, item: Item) -> int:
    """Its ammunition or charges when it is full."""
    kind = catalog[ITEMS][item.id]
    return kind.charges + (item.upgrades if kind.kind == "wand" else 0)


def damage_range(catalog: Catalog, weapon: Item | None) -> tuple[int, int]:
    if not (weapon and (typed := catalog[ITEMS][weapon.id].damage)):
        return BARE_DAMAGE
    return typed[0] + weapon.upgrades, typed[1] + weapon.upgrades


def form_of(catalog: Catalog, weapon: Item | None) -> str:
    return (weapon and catalog[ITEMS][weapon.id].form) or BARE_FORM


def slots_for(catalog: Catalog, item: Item) -> list[int]:
    """Where it can be worn."""
    kind = catalog[ITEMS][item.id].kind
    return [n for n, slot in enumerate(SLOTS) if slot == ("melee" if kind in MELEE else kind)]


def runes_for(catalog: Catalog, item: Item) -> dict[str, ItemEffect]:
    kind = catalog[ITEMS][item.id].kind
    return catalog[ENCHANTMENTS] if kind in WEAPONS else catalog[GLYPHS] if kind == "armour" else {}


def can_upgrade(catalog: Catalog, item: Item) -> bool:
    kind = catalog[ITEMS][item.id]
    grows = kind.kind in (*WEAPONS, "armour", "wand") or bool(kind.per_upgrade)
    return grows and item.upgrades < MAX_UPGRADES


def stack_size(catalog: Catalog, name: str) -> int:
    return MAX_STACK if catalog[ITEMS][name].kind in STACKED else 1


def scrap_of(catalog: Catalog, item: Item) -> int:
    """The scrap for salvaging one of a stack, which is less than was put into it."""
    return catalog[ITEMS][item.id].tier + 3 * item.upgrades + 2 * bool(item.rune)


def is_surplus(catalog: Catalog, hero: Hero, item: Item) -> bool:
    """Whether it is a potion of which the hero can carry no more."""
    if catalog[ITEMS][item.id].kind != "potion":
        return False
    carried = sum(one.count for one in hero.bag if one.id == item.id)
    return carried >= loot_config_of(catalog).most_potions


def stow(catalog: Catalog, hero: Hero, item: Item) -> bool:
    """Put it in the bag, if there is room."""
    kind = catalog[ITEMS][item.id].kind
    stacks = (one for one in hero.bag if one.id == item.id and one.count + item.count <= MAX_STACK)
    if kind in STACKED and (stack := next(stacks, None)):
        stack.count += item.count
    elif len(hero.bag) < BAG_SIZE:
        hero.bag.append(item)
    else:
        return False
    if kind in USABLE and not chosen_of(hero):
        hero.chosen = item.id
    return True


def take_one(hero: Hero, item: Item) -> Item:
    """Take it out of its slot or the bag, or one off its stack."""
    if item.count > 1:
        item.count -= 1
        return Item(item.id)
    hero.bag = [one for one in hero.bag if one is not item]
    hero.worn = [None if one is item else one for one in hero.worn]
    return item


def chosen_of(hero: Hero) -> Item | None:
    """What a tap of Y would use. Of two wands that are alike, it is the fuller."""
    alike = (item for item in hero.bag if item.id == hero.chosen)
    return max(alike, key=lambda item: item.charges, default=None)
