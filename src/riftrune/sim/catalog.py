"""All definitions of a game, with the numbers by which rows and state refer to them."""

from collections.abc import Iterator
from typing import get_args

from riftrune.sim.definitions import (
    CastMode,
    Effect,
    Layout,
    Move,
    Spell,
    Status,
    Symbol,
    TileKind,
    Weapon,
)
from riftrune.sim.stats import Sheet, Stat


class Catalog:
    def __init__(
        self,
        *,
        stats: dict[str, Stat],
        statuses: dict[str, Status],
        tiles: dict[str, TileKind],
        symbols: dict[str, Symbol],
        spells: dict[str, Spell],
        weapons: dict[str, Weapon],
        arenas: dict[str, Layout],
    ) -> None:
        self.stats = stats
        self.spells = spells
        self.weapons = weapons
        self.arenas = arenas
        self.symbols = {symbol.char: symbol for symbol in symbols.values()}
        self.statuses = tuple(statuses.values())
        self.status_number = {name: number for number, name in enumerate(statuses)}
        self.tiles = tuple(tiles.values())
        self.tile_number = {name: number for number, name in enumerate(tiles)}
        attacks = [move for w in weapons.values() for move in (w.light, w.heavy, w.special)]
        self.moves: tuple[Move, ...] = (*spells.values(), *attacks)
        self.move_number = {move.id: number for number, move in enumerate(self.moves)}
        self.effects = tuple(effect for move in self.moves for effect in move.effects)
        self._effect_numbers = {id(effect): number for number, effect in enumerate(self.effects)}
        self.spells_of_mode: dict[str, list[Spell]] = {
            mode: [spell for spell in spells.values() if spell.mode == mode]
            for mode in get_args(CastMode)
        }
        self.sheets: dict[object, Sheet] = {}
        self.digest = ""  # of the data that it was made from; equal digests play alike

    def effect_number(self, effect: Effect) -> int:
        return self._effect_numbers[id(effect)]

    def statuses_in(self, bits: int) -> Iterator[Status]:
        """The statuses that a body's `statuses` field names."""
        return (status for number, status in enumerate(self.statuses) if bits >> number & 1)
