"""Keeping the bag in order through the inventory's buttons."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from riftrune.modes.tavern.bots.ability_use import ability_uses_of
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import handling, inventory, sheet
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import COLUMNS, ROLE_ROW, WORN_ROW, Hero, Item
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog

CLUTTER: Final = 12  # items, from which it is worth opening the bag only to salvage


class Chore(NamedTuple):
    row: int
    column: int
    button: int


class BagKeeper:
    """Comparing items is slow, so it is done once for each state of the bag."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._known: object = None
        self._chore: Chore | None = None

    def wants_to_open(self, hero: Hero, is_wary: bool) -> bool:
        chore = self._next(hero, is_wary)
        return bool(chore and (chore.button != buttons.R or len(hero.bag) >= CLUTTER))

    def next_press(self, hero: Hero, cursor: BagCursor, is_wary: bool) -> int:
        if scroll := inventory.scroll_at(self._catalog, hero, cursor.scroll):
            slot = _slot_for_scroll(self._catalog, hero, scroll)
            chore = None if slot is None else Chore(WORN_ROW, slot, buttons.B)
        else:
            chore = self._next(hero, is_wary)
        if not chore:
            return buttons.A
        if chore.row != cursor.row:
            return buttons.DOWN if _is_ahead(cursor.row, chore.row, ROLE_ROW + 1) else buttons.UP
        if chore.column != cursor.column:
            columns = inventory.columns_in(self._catalog, cursor.row)
            is_ahead = _is_ahead(cursor.column, chore.column, columns)
            return buttons.RIGHT if is_ahead else buttons.LEFT
        return chore.button

    def _next(self, hero: Hero, is_wary: bool) -> Chore | None:
        owned = [item and (item.id, item.upgrades, item.rune) for item in (*hero.worn, *hero.bag)]
        if (known := (owned, hero.chosen, hero.strength, hero.is_home, is_wary)) != self._known:
            self._known = known
            self._chore = next(_chores(self._catalog, hero, is_wary), None)
        return self._chore


def _chores(catalog: Catalog, hero: Hero, is_wary: bool) -> Iterator[Chore]:
    """Gear comes before scrolls, so that none is spent on what is about to be taken off."""
    junk = []
    for place, item in enumerate(hero.bag):
        if comparison := sheet.compare(catalog, hero, item):
            if comparison.gain_percent <= 0:
                junk.append(place)
            elif not sheet.is_bound(catalog, hero, comparison.slot):
                yield _at(place, buttons.B)
    for place, item in enumerate(hero.bag):
        kind = catalog[ITEMS][item.id]
        if kind.grants and _can_read(catalog, hero, item):
            yield _at(place, buttons.B)
        elif kind.kind == "wand" and any(other.id == item.id for other in hero.bag[:place]):
            junk.append(place)
    usable = [place for place, item in enumerate(hero.bag) if catalog[ITEMS][item.id].use]
    if usable:
        best = min(usable, key=lambda place: _rank(catalog, hero.bag[place], is_wary))
        if (item := hero.bag[best]).id != hero.chosen:
            yield _at(best, buttons.B if catalog[ITEMS][item.id].kind == "wand" else buttons.Y)
    yield from (_at(place, buttons.R) for place in junk)


def _rank(catalog: Catalog, item: Item, is_wary: bool) -> tuple[bool, bool, bool]:
    """Wands recharge, so they are for every day. Potions are for danger, and healing first."""
    kind = catalog[ITEMS][item.id]
    purpose = ability_uses_of(catalog)[kind.use or ""].purpose
    return (kind.kind == "wand") == is_wary, purpose not in ("heal", "strike"), purpose == "guard"


def _can_read(catalog: Catalog, hero: Hero, scroll: Item) -> bool:
    if catalog[ITEMS][scroll.id].grants == "strength":
        return hero.strength < handling.MOST_STRENGTH
    return _slot_for_scroll(catalog, hero, scroll.id) is not None


def _slot_for_scroll(catalog: Catalog, hero: Hero, scroll: str) -> int | None:
    """Upgrades go to the melee weapon and the armour by turns, and a rune where none is."""
    is_rune = catalog[ITEMS][scroll].grants == "rune"
    fit = [
        (catalog[ITEMS][item.id].kind in ("ranged", "ring"), item.upgrades, slot)
        for slot, item in enumerate(hero.worn)
        if item and handling.fits(catalog, scroll, item) and not (is_rune and item.rune)
    ]
    return min(fit)[-1] if fit else None


def _at(place: int, button: int) -> Chore:
    return Chore(1 + place // COLUMNS, place % COLUMNS, button)


def _is_ahead(start: int, end: int, span: int) -> bool:
    return (end - start) % span <= span // 2
