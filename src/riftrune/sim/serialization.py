"""A world's state as plain data with names, which outlasts new fields and new content.

Structs become tables of their fields, and rows become named columns. A field that the data lacks
takes its default, and a column is zero. Numbers that stand for content are stored with the list
of ids that they counted in, and are translated on the way back. An id that the catalog lacks
becomes `GONE`, which `sim.migration` deals with and the validity checks refuse.

All names here are stored names: a field's `encode_name`, a key of `World.tables`, or a column of
`Table.stored`. Renaming something in Python changes none of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, Final, TypeVar, Union, get_args, get_origin

import msgspec
import numpy as np
from msgspec import Struct, structs

from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY, STATUS_COLUMNS, STATUS_WORD_BITS, Table
from riftrune.sim.state import Fighter, MoveInstance, Zone
from riftrune.sim.world import World

T = TypeVar("T")
Plain = dict[str, Any]

GONE: Final = -2

# Which list of ids a field's or a column's numbers count in.
_FIELD_IDS: Final[dict[tuple[type, str], str]] = {
    (MoveInstance, "move"): "moves",
    (Zone, "effect"): "effects",
}
_COLUMN_IDS: Final = {
    ("bodies", "kind"): "creatures",
    ("bodies", "push_move"): "moves",
    ("remains", "kind"): "creatures",
    ("drops", "kind"): "pickups",
    ("shots", "move"): "moves",
    ("shots", "effect"): "effects",
    ("tiles", "ground"): "tiles",
    ("tiles", "block"): "tiles",
    ("tiles", "surface"): "surfaces",
    ("tiles", "break_move"): "moves",
    ("afflictions", "status"): "statuses",
}
# Where the other column is 0, so is this one, whatever id that stands for.
_IN_USE_BY: Final = {
    ("bodies", "kind"): "radius",
    ("bodies", "push_move"): "radius",
    ("tiles", "surface"): "surface_due",
}
# It works out a struct's annotations anew at each call.
_fields_of: Final[Callable[[Any], tuple[structs.FieldInfo, ...]]] = cache(structs.fields)


def ids_of(catalog: Catalog) -> dict[str, list[str]]:
    """For each kind of content, its ids in the order in which they are numbered."""
    return {
        "creatures": list(catalog.creature_number),
        "pickups": [pickup.id for pickup in catalog.pickups],
        "moves": list(catalog.move_number),
        "effects": [f"{move.id}/{n}" for move in catalog.moves for n in range(len(move.effects))],
        "tiles": list(catalog.tile_number),
        "surfaces": list(catalog.surface_number),
        "statuses": list(catalog.status_number),
    }


def stored_items(struct: Struct) -> Iterator[tuple[str, Any]]:
    """Each field's stored name, with its value."""
    return zip(struct.__struct_encode_fields__, structs.astuple(struct), strict=True)


def named(value: object, ids: dict[str, list[str]]) -> Any:
    """A struct as plain data: fields by name, and content by id instead of by number."""
    if isinstance(value, Struct):
        return {
            name: ids[kind][entry]
            if (kind := _FIELD_IDS.get((type(value), name)))
            else named(entry, ids)
            for name, entry in stored_items(value)
        }
    if isinstance(value, dict):
        # As pairs, since their order counts and a file may sort a table's keys.
        return [[key, named(entry, ids)] for key, entry in value.items()]
    return [named(entry, ids) for entry in value] if isinstance(value, list | tuple) else value


def rebuilt(plain: object, hint: type[T], ids: dict[str, list[str]], place: str) -> T:
    """The reverse of `named`. Raises ValueError, naming the place of a fault."""
    result: T = _rebuilt(plain, hint, ids, place)
    return result


def upgraded(kind: type, stored: Plain) -> Plain:
    """A struct's stored fields, with today's in place of those that release 0.1.0 wrote."""
    if kind is Fighter and "panel" in stored:  # the weapon under the cursor, or "" if closed
        return stored | {"is_crafting": bool(stored["panel"])}
    return stored


def columns_of(world: World) -> Plain:
    """The rows in use, as lists of values by table and column."""
    tables = {name: _columns(table.stored[:count]) for name, table, count in _rows_in_use(world)}
    kinds = len(world.catalog.statuses)
    marks = world.bodies.stored["marks"][: world.state.body_count]
    body, status = _marked(marks, kinds)
    status_rows = _columns(world.status_rows.stored[body * kinds + status])
    status_rows |= {"body": body.tolist(), "status": status.tolist()}
    return tables | {"afflictions": status_rows}


def fill_rows(world: World, tables: object, stored_ids: object) -> None:
    """Fill a fresh world, whose state is in place, from `columns_of`. Raises ValueError."""
    columns = _leaf(tables, dict[str, dict[str, int | list[int]]], "rows")
    stored, ids = _leaf(stored_ids, dict[str, list[str]], "ids"), ids_of(world.catalog)

    statuses_then = stored.get("statuses", [])

    def raw(table: str, column: str, count: int) -> Any:
        return _array(columns.get(table, {}).get(column, 0), count, f"rows.{table}.{column}")

    def read(table: str, column: str, count: int) -> Any:
        values = raw(table, column, count)
        if kind := _COLUMN_IDS.get((table, column)):
            other = _IN_USE_BY.get((table, column))
            used = read(table, other, count) != 0 if other else slice(None)
            values[used] = _translated(values[used], stored.get(kind, []), ids[kind])
        elif column == "marks" or column in STATUS_COLUMNS:
            if column == "marks":
                rows, numbers = _marked(values, len(statuses_then))
            else:
                words = [raw(table, each, count) for each in STATUS_COLUMNS]
                rows, numbers = np.hstack([_bits_in(word) for word in words]).nonzero()
            numbers = _translated(numbers, statuses_then, ids["statuses"])
            kept = numbers != GONE
            if column in STATUS_COLUMNS:
                kept &= numbers // STATUS_WORD_BITS == STATUS_COLUMNS.index(column)
            values = np.zeros(count, np.int64)
            np.bitwise_or.at(values, rows[kept], status_sets.mark_of(numbers[kept]))
        return values

    for name, table, count in _rows_in_use(world):
        if not 0 <= count <= len(table.words):
            raise ValueError(f"rows.{name}: {count} do not fit")
        _fill(table, slice(count), lambda column: read(name, column, count))  # noqa: B023

    kinds, marks = len(ids["statuses"]), world.bodies.stored["marks"]
    count = len(_marked(raw("bodies", "marks", world.state.body_count), len(statuses_then))[0])
    kept = read("afflictions", "status", count) != GONE
    body, status = (read("afflictions", key, count)[kept] for key in ("body", "status"))
    is_inside = ((body >= 0) & (body < world.state.body_count) & (status >= 0)).all()
    if not (is_inside and (marks[body] & status_sets.mark_of(status)).all()):
        raise ValueError("rows.afflictions: do not match the bodies")
    rows = body * kinds + status
    _fill(world.status_rows, rows, lambda key: read("afflictions", key, count)[kept])


def _bits_in(words: Any) -> Any:
    return words[:, None] >> np.arange(STATUS_WORD_BITS) & 1


def _marked(marks: Any, kinds: int) -> Any:
    """The body and the status of each status row in use."""
    if kinds > status_sets.MOST_STATUSES:
        raise ValueError("ids.statuses: are too many")
    return (marks[:, None] & status_sets.mark_of(np.arange(kinds))).nonzero()


def _rows_in_use(world: World) -> list[tuple[str, Table[Any], int]]:
    names = {table: name for name, table in world.tables.items()}
    return [(names[table], table, count) for table, count in world.rows_in_use(world.state)]


def _fill(table: Table[Any], rows: Any, read: Callable[[str], Any]) -> None:
    for column in table.stored.dtype.names:
        table.stored[column][rows] = read(column)


def _columns(rows: Any) -> Plain:
    """A column whose values are all the same is that one value."""
    return {
        name: int(rows[name][0]) if (rows[name] == rows[name][0]).all() else rows[name].tolist()
        for name in (rows.dtype.names if len(rows) else ())
    }


def _array(values: int | list[int], count: int, place: str) -> Any:
    if isinstance(values, list) and len(values) != count:
        raise ValueError(f"{place}: expected {count} values, found {len(values)}")
    try:
        return np.full(count, np.array(values, np.int64))
    except OverflowError:
        raise ValueError(f"{place}: a number is too large") from None


def _translated(numbers: Any, stored: Sequence[str], known: list[str]) -> Any:
    result = numbers.copy()
    for number in np.unique(numbers[numbers != NOBODY]).tolist():
        if not 0 <= number < len(stored):
            raise ValueError(f"rows: the number {number} stands for no id")
        result[numbers == number] = _number_of(stored[number], known, "rows")
    return result


def _number_of(name: object, known: list[str], place: str) -> int:
    if not isinstance(name, str):
        raise ValueError(f"{place}: expected an id")
    return known.index(name) if name in known else GONE


def _rebuilt(plain: Any, hint: Any, ids: dict[str, list[str]], place: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and len(arguments) == 2 and arguments[1] is NoneType:
        return None if plain is None else _rebuilt(plain, arguments[0], ids, place)
    if origin is dict:
        pairs = _leaf(plain, list[tuple[Any, Any]], place)
        return {
            _leaf(key, arguments[0], place): _rebuilt(entry, arguments[1], ids, place)
            for key, entry in pairs
        }
    if origin is list or (origin is tuple and arguments[-1] is Ellipsis):
        entries = enumerate(_leaf(plain, list[Any], place))
        return origin(_rebuilt(one, arguments[0], ids, f"{place}[{n}]") for n, one in entries)
    if origin is None and isinstance(hint, type) and issubclass(hint, Struct):
        given, values = upgraded(hint, _leaf(plain, dict[str, Any], place)), {}
        for field in _fields_of(hint):
            key, at = field.encode_name, f"{place}.{field.encode_name}"
            if key not in given and field.required:
                raise ValueError(f"{at}: is missing")
            if key in given and (kind := _FIELD_IDS.get((hint, key))):
                values[field.name] = _number_of(given[key], ids[kind], at)
            elif key in given:
                values[field.name] = _rebuilt(given[key], field.type, ids, at)
        return hint(**values)
    value = _leaf(plain, hint, place)
    for number in value if isinstance(value, tuple) else (value,):
        if isinstance(number, int) and not -(1 << 63) <= number < 1 << 64:
            raise ValueError(f"{place}: the number is too large")
    return value


def _leaf(plain: object, hint: Any, place: str) -> Any:
    try:
        return msgspec.convert(plain, hint)
    except msgspec.ValidationError as error:
        raise ValueError(f"{place}: {error}") from None
