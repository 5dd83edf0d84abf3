"""The inventory: a cursor on a grid, a verb for each of B, Y, L and R, and A or X to close."""

from typing import Final

from msgspec.structs import replace

from riftrune.match.menu_input import MenuInput, commands_of
from riftrune.modes.tavern.offer_input import PAGE_CARDS, OfferInput
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import handling, inventory, sheet
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor, ItemCommand
from riftrune.modes.tavern.rules.heroes.state import COLUMNS, ROLE_ROW, WORN_ROW, Hero, party_of
from riftrune.modes.tavern.rules.offers.choosing import Choose, OfferCursor
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command, decode
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

_FIRST_CURSOR: Final = BagCursor()
# By the verb that the HUD shows for each.
_COMMANDS: Final[dict[str, type[ItemCommand]]] = {
    "equip": inventory.Equip,
    "remove": inventory.Unequip,
    "drink": inventory.Drink,
    "choose": inventory.KeepAtHand,
    "strength": inventory.GainStrength,
    "drop": inventory.DropItem,
    "really_salvage": inventory.Salvage,
}
_VERBS: Final = {command: verb for verb, command in _COMMANDS.items()}


def verbs(catalog: Catalog, hero: Hero, cursor: BagCursor) -> dict[int, str]:
    """What each button does where the cursor is. A and X close, or put a scroll away."""
    item = inventory.item_at(hero, cursor.row, cursor.column)
    if scroll := inventory.scroll_at(catalog, hero, cursor.scroll):
        return {buttons.B: "apply"} if item and handling.fits(catalog, scroll, item) else {}
    if not item:
        role = inventory.role_at(catalog, cursor.row, cursor.column)
        return {buttons.B: "become"} if role and role != hero.role else {}
    names = [_VERBS[use] for use in inventory.uses_of(catalog, item, cursor.row == WORN_ROW)]
    if not names and catalog[ITEMS][item.id].grants:
        names = ["read"]  # which only moves the cursor, until an item is chosen
    if cursor.row != WORN_ROW and sheet.is_junk(catalog, hero, item):
        names.append("salvage_junk")
    salvage = "really_salvage" if cursor.is_salvaging else "salvage"
    found = dict(zip((buttons.B, buttons.Y), names, strict=False))
    return found | {buttons.L: "drop", buttons.R: salvage}


class TavernMenuInput(MenuInput):
    cursor = _FIRST_CURSOR

    def __init__(self, player: int) -> None:
        super().__init__(player)
        self.offers = OfferInput(player)

    def is_open(self, world: World) -> bool:
        return party_of(world).heroes[self.player].menu is not None

    def numbered_choices(self, world: World) -> int:
        menu = party_of(world).heroes[self.player].menu
        return PAGE_CARDS if menu and menu.offer else 0

    def _commands(self, world: World, bits: int) -> list[Command]:
        hero = party_of(world).heroes[self.player]
        pointed, self.hovered = self.clicked or self.hovered, None
        if hero.menu and hero.menu.offer:
            if isinstance(pointed, Choose) and not self.clicked:
                pointed = OfferCursor(pointed.option)
            elif isinstance(pointed, Close) and not self.clicked:
                pointed = None
            return self.offers.commands(world, hero.menu, bits, bits & ~self.held, pointed)
        self.offers.watch(bits)
        if not hero.menu:
            self.cursor = _FIRST_CURSOR
            return []
        self.held |= hero.menu.bits & buttons.X  # in a loaded world, it may be held since it opened
        before, pressed = self.cursor, bits & ~self.held
        if not inventory.scroll_at(world.catalog, hero, before.scroll):
            self.cursor = replace(before, scroll=None)
        if isinstance(pointed, BagCursor):
            self._move_to(pointed.row, pointed.column)
            pressed |= buttons.B * (pointed is self.clicked)
        action = self._press(world, hero, pressed) if pressed else None
        has_moved = self.cursor != before or (pressed & buttons.DIRECTIONS and not action)
        return commands_of(self.cursor if has_moved else None, action)

    def _follow(self, world: World, commands: bytes) -> None:
        if card := decode(commands, OfferCursor):
            self.offers.cursor = card.option
        at = decode(commands, BagCursor)
        hero = party_of(world).heroes[self.player]
        if (
            at
            and at.row <= ROLE_ROW
            and at.column < inventory.columns_in(world.catalog, at.row, hero)
        ):
            self.cursor = at

    def _move_to(self, row: int, column: int) -> None:
        if (row, column) != (self.cursor.row, self.cursor.column):
            self.cursor = BagCursor(row, column, self.cursor.scroll)

    def _press(self, world: World, hero: Hero, pressed: int) -> Command | None:
        catalog, cursor = world.catalog, self.cursor
        if pressed & buttons.A and cursor.scroll is not None:
            self.cursor = replace(cursor, scroll=None)
        elif pressed & (buttons.A | buttons.X):
            return Close()
        elif pressed & buttons.DIRECTIONS:
            down = bool(pressed & buttons.DOWN) - bool(pressed & buttons.UP)
            right = bool(pressed & buttons.RIGHT) - bool(pressed & buttons.LEFT)
            row = (cursor.row + down) % (ROLE_ROW + 1)
            columns = inventory.columns_in(catalog, row, hero)
            column = (min(cursor.column, columns - 1) + right) % columns
            self.cursor = BagCursor(row, column, cursor.scroll)
        else:
            is_able = not inventory.is_helpless(world, self.player)
            known = verbs(catalog, hero, cursor) if is_able else {}
            verb = next((verb for button, verb in known.items() if pressed & button), "")
            if cursor.scroll is not None and pressed & buttons.B:
                # Without a verb the rules refuse it, and the scroll waits for another item.
                self.cursor = replace(cursor, scroll=None) if verb else cursor
                return inventory.ReadScroll(cursor.row, cursor.column, cursor.scroll)
            return self._do(verb) if verb else None
        return None

    def _do(self, verb: str) -> Command | None:
        row, column = self.cursor.row, self.cursor.column
        self.cursor = BagCursor(row, column, is_salvaging=verb == "salvage")
        if verb == "read":
            self.cursor = BagCursor(scroll=(row - 1) * COLUMNS + column)
        elif verb == "salvage_junk":
            return inventory.SalvageJunk()
        elif verb == "become":
            return inventory.TakeRole(column)
        return _COMMANDS[verb](row, column) if verb in _COMMANDS else None
