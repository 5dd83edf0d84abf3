"""Clamps sizes and counts read from a replay, so that a crafted file cannot stall the drawing."""

from collections.abc import Callable
from functools import cache
from typing import Any, Final

from msgspec import inspect as kinds
from msgspec import structs

from riftrune.sim.units import TILE
from riftrune.sim.world import World

# By the stored name of a struct's field or a table's column, wherever it is.
LIMITS: Final = {"radius": 256 * TILE, "length": 256 * TILE, "speed": 16 * TILE, "lives": 99}

Clamper = Callable[[Any], None]


def clamp(struct: object) -> None:
    """In place, even if it is frozen."""
    kind: Any = type(struct)
    if clamper := _clamper_of(kind):
        clamper(struct)


def check_floors(world: World) -> None:
    width, height = world.capacity.width, world.capacity.height
    for floor in world.state.floors:
        across = 0 <= floor.left < floor.left + floor.width <= width
        if not (across and 0 <= floor.top < floor.top + floor.height <= height):
            raise ValueError("a floor lies outside the world")


@cache
def _clamper_of(hint: type) -> Clamper | None:
    return _clamper(kinds.type_info(hint))


def _clamper(kind: Any) -> Clamper | None:
    """None for a type that holds nothing to clamp, so that most of a state is never visited."""
    match kind:
        case kinds.StructType():
            return _struct_clamper(kind)
        case kinds.ListType(inner) | kinds.VarTupleType(inner) | kinds.DictType(_, inner):
            return _items_clamper(item) if (item := _clamper(inner)) else None
        case kinds.UnionType(options) if any(map(_clamper, options)):
            return clamp
    return None


def _items_clamper(clamp_item: Clamper) -> Clamper:
    def clamp_items(items: Any) -> None:
        for item in items.values() if isinstance(items, dict) else items:
            clamp_item(item)

    return clamp_items


def _struct_clamper(kind: Any) -> Clamper | None:
    numbers = [field for field in kind.fields if isinstance(field.type, kinds.IntType)]
    own = [(one.name, LIMITS[one.encode_name]) for one in numbers if one.encode_name in LIMITS]
    held = [(field.name, inner) for field in kind.fields if (inner := _clamper(field.type))]

    def clamp_struct(struct: Any) -> None:
        for name, limit in own:
            if abs(getattr(struct, name)) > limit:
                structs.force_setattr(struct, name, limit)
        for name, inner in held:
            inner(getattr(struct, name))

    return clamp_struct if own or held else None
