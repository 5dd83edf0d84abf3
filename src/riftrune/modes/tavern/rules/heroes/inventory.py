"""The inventory's commands. Its grid has a row of what is worn, the bag's rows, and the roles."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import handling, items, sheet, talents
from riftrune.modes.tavern.rules.heroes.menus import close as close
from riftrune.modes.tavern.rules.heroes.state import (
    COLUMNS,
    ROLE_ROW,
    WORN_ROW,
    BagMenu,
    Hero,
    Item,
    MenuMoved,
    MenuToggled,
    Refused,
    party_of,
)
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command, Cursor, Index
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.rows import HELPLESS
from riftrune.sim.world import World


class BagCursor(Cursor, tag=30, frozen=True):
    row: Index = WORN_ROW
    column: Index = 0
    scroll: Index | None = None  # its place in the bag, while it waits for an item
    is_salvaging: bool = False  # R has been pressed once


class ItemCommand(Command, frozen=True):
    """Does something with the item in a cell of the grid."""

    row: Index
    column: Index


class Equip(ItemCommand, tag=31, frozen=True):
    """Wear or wield it."""


class Unequip(ItemCommand, tag=32, frozen=True):
    """Put it into the bag."""


class Drink(ItemCommand, tag=33, frozen=True):
    """Drink the potion now."""


class KeepAtHand(ItemCommand, tag=34, frozen=True):
    """Make the wand or potion the one for a tap of Y."""


class GainStrength(ItemCommand, tag=35, frozen=True):
    """Read the scroll of strength."""


class DropItem(ItemCommand, tag=36, frozen=True):
    """Leave it for a friend."""


class Salvage(ItemCommand, tag=37, frozen=True):
    """Turn it into scrap."""


class ReadScroll(ItemCommand, tag=38, frozen=True):
    """Read a scroll over it."""

    scroll: Index  # its place in the bag


class TakeRole(Command, tag=39, frozen=True):
    role: Index


class SalvageJunk(Command, tag=42, frozen=True):
    """Turn all weapons and armour in the bag that are plainly worse than those worn into scrap."""


_HANDLERS: Final[dict[type[ItemCommand], Callable[[World, int, Item], str]]] = {
    Equip: handling.equip,
    Unequip: handling.remove,
    Drink: handling.use,
    KeepAtHand: handling.choose,
    GainStrength: handling.grow_stronger,
    DropItem: handling.drop,
    Salvage: handling.salvage,
}


def item_at(hero: Hero, row: int, column: int) -> Item | None:
    place = (row - 1) * COLUMNS + column
    if column >= COLUMNS:
        return None
    if row == WORN_ROW:
        return hero.worn[column]
    return hero.bag[place] if row < ROLE_ROW and place < len(hero.bag) else None


def role_at(catalog: Catalog, row: int, column: int) -> str | None:
    is_role = row == ROLE_ROW and column < len(catalog[ROLES])
    return list(catalog[ROLES])[column] if is_role else None


def columns_in(catalog: Catalog, row: int, hero: Hero | None = None) -> int:
    """After the roles come the hero's talents, which share one cell."""
    count = len(talents.listed(hero)) if hero else 0
    return len(catalog[ROLES]) + max(1, count) if row == ROLE_ROW else COLUMNS


def scroll_at(catalog: Catalog, hero: Hero, place: int | None) -> str:
    """The id of the scroll in that place of the bag, if it is one to read over an item."""
    if place is None or place >= len(hero.bag):
        return ""
    name = hero.bag[place].id
    return name if catalog[ITEMS][name].grants in ("upgrade", "rune") else ""


def uses_of(catalog: Catalog, item: Item, is_worn: bool) -> list[type[ItemCommand]]:
    """What an item is good for, the most usual first. Any item can also be dropped or salvaged."""
    kind = catalog[ITEMS][item.id]
    if items.slots_for(catalog, item):
        return [Unequip if is_worn else Equip]
    if kind.grants == "strength":
        return [GainStrength]
    if kind.kind == "potion":
        return [Drink, KeepAtHand]
    return [KeepAtHand] if kind.kind == "wand" else []


def read_buttons(world: World, player: int, bits: int) -> int:
    """Take X held and Y tapped, or the commands while it is open. Returns the buttons left."""
    hero, fighter = party_of(world).heroes[player], world.state.fighters[player]
    input_state = fighter.input_state
    if hero.menu:
        hero.menu.bits = bits
        if not hero.menu.offer:
            _work(world, player, hero)
    elif bits & buttons.X and input_state.special_frames == PANEL_FRAMES - 1:
        hero.menu, fighter.input_state, fighter.request = (
            BagMenu(bits),
            fighter.input_state.cleared(),
            None,
        )
        world.emit(MenuToggled(player, is_open=True))
    elif input_state.hotbar_frames > 0 and not bits & buttons.Y and not is_helpless(world, player):
        _report(world, player, handling.use(world, player, items.chosen_of(hero)))
    if hero.is_b_spent:
        hero.is_b_spent, bits = bool(bits & buttons.B), bits & ~buttons.B
    return 0 if hero.menu else bits


def _work(world: World, player: int, hero: Hero) -> None:
    command = world.command_of(player, Close, TakeRole, ReadScroll, SalvageJunk, *_HANDLERS)
    catalog, is_able = world.catalog, not is_helpless(world, player)
    item = item_at(hero, command.row, command.column) if isinstance(command, ItemCommand) else None
    match command:
        case None if world.command_of(player, BagCursor):
            world.emit(MenuMoved(player))
        case Close():
            close(world, player)
        case TakeRole(role) if is_able and role < len(catalog[ROLES]):
            _report(world, player, handling.take_role(world, player, list(catalog[ROLES])[role]))
        case SalvageJunk() if is_able:
            for junk in [one for one in hero.bag if sheet.is_junk(catalog, hero, one)]:
                handling.salvage(world, player, junk)
        case ReadScroll() if not (item and is_able):
            _report(world, player, "unfit")
        case ReadScroll(scroll=place) if item and (name := scroll_at(catalog, hero, place)):
            scroll = next(one for one in hero.bag if one.id == name)
            _report(world, player, handling.read_over(world, player, scroll, item))
        case ItemCommand(row, column) if item and is_able:
            if type(command) in (DropItem, Salvage, *uses_of(catalog, item, row == WORN_ROW)):
                refusal = handling.binding(catalog, hero, column) if row == WORN_ROW else ""
                _report(world, player, refusal or _HANDLERS[type(command)](world, player, item))


def is_helpless(world: World, player: int) -> bool:
    return bool(world.bodies.at[player].traits & HELPLESS)


def _report(world: World, player: int, refusal: str) -> None:
    if refusal:
        world.emit(Refused(player, refusal))
