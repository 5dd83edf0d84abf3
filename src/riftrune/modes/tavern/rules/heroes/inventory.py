"""The inventory, worked by buttons: a cursor on a grid, and a verb for B, Y, L and R."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import handling, items
from riftrune.modes.tavern.rules.heroes.state import (
    COLUMNS,
    ROLE_ROW,
    WORN_ROW,
    Hero,
    Item,
    Menu,
    MenuMoved,
    MenuToggled,
    Refused,
    party_of,
)
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.rows import HELPLESS
from riftrune.sim.state import InputState
from riftrune.sim.world import World

_HANDLERS: Final = {
    "equip": handling.equip,
    "remove": handling.remove,
    "drink": handling.use,
    "choose": handling.choose,
    "strength": handling.grow_stronger,
    "drop": handling.drop,
    "really_salvage": handling.salvage,
}


def item_at(hero: Hero, row: int, column: int) -> Item | None:
    place = (row - 1) * COLUMNS + column
    if row == WORN_ROW:
        return hero.worn[column]
    return hero.bag[place] if row != ROLE_ROW and place < len(hero.bag) else None


def role_at(catalog: Catalog, row: int, column: int) -> str | None:
    return list(catalog[ROLES])[column] if row == ROLE_ROW else None


def columns_in(catalog: Catalog, row: int) -> int:
    return len(catalog[ROLES]) if row == ROLE_ROW else COLUMNS


def verbs(catalog: Catalog, hero: Hero) -> dict[int, str]:
    """What each button does where the cursor is. A and X close, or put a scroll away."""
    if not (menu := hero.menu):
        return {}
    item, role = item_at(hero, menu.row, menu.column), role_at(catalog, menu.row, menu.column)
    if menu.scroll:
        return {buttons.B: "apply"} if item and handling.fits(catalog, menu.scroll, item) else {}
    if not item:
        return {buttons.B: "become"} if role and role != hero.role else {}
    kind, found = catalog[ITEMS][item.id], {}
    if items.slots_for(catalog, item):
        found[buttons.B] = "remove" if menu.row == WORN_ROW else "equip"
    elif kind.grants:
        found[buttons.B] = "strength" if kind.grants == "strength" else "read"
    elif kind.kind == "potion":
        found |= {buttons.B: "drink", buttons.Y: "choose"}
    elif kind.kind == "wand":
        found[buttons.B] = "choose"
    salvage = "really_salvage" if menu.is_salvaging else "salvage"
    return found | {buttons.L: "drop", buttons.R: salvage}


def read_buttons(world: World, player: int, bits: int) -> int:
    """Take X held and Y tapped, and all buttons while it is open. Returns what is left."""
    hero, fighter = party_of(world).heroes[player], world.state.fighters[player]
    input_state = fighter.input_state
    if hero.menu:
        _work(world, player, hero.menu, bits)
    elif bits & buttons.X and input_state.special_frames == PANEL_FRAMES - 1:
        hero.menu, fighter.input_state, fighter.request = Menu(bits), InputState(), None
        world.emit(MenuToggled(player, is_open=True))
    elif input_state.hotbar_frames > 0 and not bits & buttons.Y and not _is_helpless(world, player):
        _report(world, player, handling.use(world, player, items.chosen_of(hero)))
    return 0 if hero.menu else bits


def close(world: World, player: int) -> None:
    hero = party_of(world).heroes[player]
    if hero.menu:
        # What is still held from the menu must not count as a fresh press.
        held = hero.menu.bits
        world.state.fighters[player].input_state = InputState(
            held, hotbar_frames=-bool(held & buttons.Y)
        )
        hero.menu = None
        world.emit(MenuToggled(player, is_open=False))


def _work(world: World, player: int, menu: Menu, bits: int) -> None:
    pressed, menu.bits = bits & ~menu.bits, bits
    if pressed & buttons.A and menu.scroll:
        menu.scroll = ""
        world.emit(MenuMoved(player))
    elif pressed & (buttons.A | buttons.X):
        close(world, player)
    elif pressed & buttons.DIRECTIONS:
        _move(world.catalog, menu, pressed)
        world.emit(MenuMoved(player))
    elif pressed:
        known = verbs(world.catalog, party_of(world).heroes[player])
        verb = next((verb for button, verb in known.items() if pressed & button), "")
        if verb and not _is_helpless(world, player):
            _report(world, player, _do(world, player, menu, verb))
        elif pressed & buttons.B and menu.scroll:
            _report(world, player, "unfit")


def _move(catalog: Catalog, menu: Menu, pressed: int) -> None:
    down = bool(pressed & buttons.DOWN) - bool(pressed & buttons.UP)
    right = bool(pressed & buttons.RIGHT) - bool(pressed & buttons.LEFT)
    menu.row, menu.is_salvaging = (menu.row + down) % (ROLE_ROW + 1), False
    columns = columns_in(catalog, menu.row)
    menu.column = (min(menu.column, columns - 1) + right) % columns


def _do(world: World, player: int, menu: Menu, verb: str) -> str:
    hero = party_of(world).heroes[player]
    item = item_at(hero, menu.row, menu.column)
    menu.is_salvaging = verb == "salvage"
    if not item:
        return handling.take_role(
            world, player, role_at(world.catalog, menu.row, menu.column) or ""
        )
    if verb == "apply":
        scroll, menu.scroll = next(one for one in hero.bag if one.id == menu.scroll), ""
        return handling.read_over(world, player, scroll, item)
    if verb in _HANDLERS:
        return _HANDLERS[verb](world, player, item)
    if verb == "read":
        menu.scroll, menu.row, menu.column = item.id, WORN_ROW, 0
    world.emit(MenuMoved(player))
    return ""


def _is_helpless(world: World, player: int) -> bool:
    return bool(world.bodies.at[player].traits & HELPLESS)


def _report(world: World, player: int, refusal: str) -> None:
    if refusal:
        world.emit(Refused(player, refusal))
