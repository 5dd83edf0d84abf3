"""Caps the stored values that drawing takes longer for, so that no file can stall the picture."""

from collections.abc import Callable
from functools import cache
from typing import Any, Final

from msgspec import inspect as kinds
from msgspec import structs

from riftrune.sim.units import TILE
from riftrune.sim.world import World

# By the stored name of a struct's field or a table's column, wherever it is.
LIMITS: Final = {"radius": 256 * TILE, "length": 256 * TILE, "speed": 16 * TILE, "lives": 99}

Capper = Callable[[Any], None]


def cap(struct: object) -> None:
    """In place, even if it is frozen."""
    kind: Any = type(struct)
    if capper := _capper_of(kind):
        capper(struct)


def check_floors(world: World) -> None:
    width, height = world.capacity.width, world.capacity.height
    for floor in world.state.floors:
        across = 0 <= floor.left < floor.left + floor.width <= width
        if not (across and 0 <= floor.top < floor.top + floor.height <= height):
            raise ValueError("a floor lies outside the world")


@cache
def _capper_of(hint: type) -> Capper | None:
    return _capper(kinds.type_info(hint))


def _capper(kind: Any) -> Capper | None:
    """None for a type that holds nothing to cap, so that most of a state is never visited."""
    match kind:
        case kinds.StructType():
            return _struct_capper(kind)
        case kinds.ListType(inner) | kinds.VarTupleType(inner) | kinds.DictType(_, inner):
            return _items_capper(item) if (item := _capper(inner)) else None
        case kinds.UnionType(options) if any(map(_capper, options)):
            return cap
    return None


def _items_capper(cap_item: Capper) -> Capper:
    def cap_items(items: Any) -> None:
        for item in items.values() if isinstance(items, dict) else items:
            cap_item(item)

    return cap_items


def _struct_capper(kind: Any) -> Capper | None:
    numbers = [field for field in kind.fields if isinstance(field.type, kinds.IntType)]
    own = [(one.name, LIMITS[one.encode_name]) for one in numbers if one.encode_name in LIMITS]
    held = [(field.name, inner) for field in kind.fields if (inner := _capper(field.type))]

    def cap_struct(struct: Any) -> None:
        for name, limit in own:
            if abs(getattr(struct, name)) > limit:
                structs.force_setattr(struct, name, limit)
        for name, inner in held:
            inner(getattr(struct, name))

    return cap_struct if own or held else None
