"""An arena as the editor holds it, and its conversion to and from the keys of a content file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final, NamedTuple

from msgspec import structs

from riftrune.content.labels import take_labels
from riftrune.content.loader import known_ids
from riftrune.engine.files.schema import Place, PlacedError, as_id, decode, decode_struct, table
from riftrune.engine.text.names import pick, readable
from riftrune.presentation.asset_reader import with_parents
from riftrune.sim.definitions.catalog import Asset, Catalog
from riftrune.sim.definitions.tiles import Cell, Layout
from riftrune.sim.units import TILE

PLAIN_SCENERY: Final = "plain_arena"
LAYOUT_KEYS: Final = ("players", "edge", "spawns", "legend", "grid")

Table = dict[str, Any]
Palette = tuple[tuple[str, str], ...]  # each key with its colour, as typed

_PLAIN_CELL: Final = structs.asdict(Cell(char="?"))


class Draft(NamedTuple):
    name: str
    layout: Layout
    scenery: str = PLAIN_SCENERY  # the look that its own inherits
    palette: Palette = ()

    def with_layout(self, **changes: object) -> "Draft":
        return self._replace(layout=structs.replace(self.layout, **changes))


def to_table(draft: Draft) -> Table:
    """The keys of an arena that the editor can change."""
    layout = draft.layout
    return {
        "name": draft.name,
        "players": list(layout.players),
        "edge": layout.edge,
        "spawns": [[_in_tiles(x), _in_tiles(y)] for x, y in layout.spawns],
        "legend": [_cell_table(cell) for cell in layout.legend],
        "grid": "".join(f"{line}\n" for line in layout.lines),
        "look": look_of(draft),
    }


def look_of(draft: Draft) -> Table:
    parent = {"inherits": draft.scenery} if draft.scenery else {}
    return {**parent, "palette": dict(draft.palette)}


def from_table(catalog: Catalog, arena: str, typed: object, file: str, language: str) -> Draft:
    """It may break any layout rule, but its grid is a rectangle. Raises BadInputError."""
    place = Place(file, known_ids(catalog), ("arena", arena))
    values = table(typed, place)
    if "inherits" in values and arena in catalog.arenas:
        loaded = catalog.arenas[arena]
        inherited = to_table(Draft("", loaded))
        values = {key: inherited[key] for key in LAYOUT_KEYS} | values
        values.setdefault("looks_like", loaded.looks_like)
    name = pick(take_labels(values, place).name, language) or readable(arena)
    own = {key: values[key] for key in LAYOUT_KEYS if key in values}
    layout = decode_struct(own, Layout, place, id=arena)
    if model := values.get("looks_like"):
        values.setdefault("look", f"arena.{decode(model, str, place.at('looks_like'))}")
    look = values.get("look", PLAIN_SCENERY)
    scenery = look if isinstance(look, str) else table(look, place.at("look")).get("inherits", "")
    scenery = as_id(decode(scenery, str, place.at("look")))
    layout = structs.replace(layout, grid="\n".join(layout.lines))
    return Draft(name, layout, scenery, palette_of(catalog, look))


def copy_of(catalog: Catalog, arena: str, name: str) -> Draft:
    """One of the catalog's arenas, whose look it borrows."""
    address, layout = f"arena.{arena}", catalog.arenas[arena]
    scenery = address if address in catalog.assets["look"] else PLAIN_SCENERY
    draft = Draft(name, layout, scenery, palette_of(catalog, scenery))
    return draft.with_layout(grid="\n".join(layout.lines))


def palette_of(catalog: Catalog, look: object) -> Palette:
    """That of a look as typed, or of its parents. A broken look has none."""
    with suppress(PlacedError):
        values, place = with_parents(catalog.assets["look"], Asset(look, Place("")), "look")
        colors: Mapping[str, str] = decode(values.get("palette", {}), dict[str, str], place)
        return tuple(colors.items())
    return ()


def _in_tiles(offset: int) -> float:
    return offset / TILE if offset % TILE else offset // TILE


def _cell_table(cell: Cell) -> Table:
    values = structs.asdict(cell).items()
    return {key: value for key, value in values if key == "char" or value != _PLAIN_CELL[key]}
