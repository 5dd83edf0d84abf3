"""Converts stored values to today's struct types by field name, so that old replays still load.

A type's layout is plain data that names its fields, and those of all that it holds. Values are
stored without names, as the game encodes them, and the layout is stored once in the header.
"""

from functools import cache
from typing import Any, Final, Generic, TypeVar, cast

import msgspec
from msgspec import inspect as kinds

from riftrune.sim.serialization import upgraded

T = TypeVar("T")
TypeLayout = Any

_SEQUENCES: Final[dict[type, type]] = {kinds.ListType: list, kinds.VarTupleType: tuple}
_SCALARS: Final[dict[type, type]] = {
    kinds.IntType: int,
    kinds.BoolType: bool,
    kinds.StrType: str,
    kinds.BytesType: bytes,
    kinds.NoneType: type(None),
}


class ConversionError(ValueError):
    pass


class StructConverter(Generic[T]):
    """Makes today's `wanted` of stored values.

    A field that is gone is dropped. One that is new, or whose type changed, gets its default.
    """

    def __init__(self, stored: TypeLayout, wanted: type[T]) -> None:
        self._stored = stored
        self._wanted = wanted
        self._is_unchanged = stored == layout_of(cast(Any, wanted))

    def __call__(self, value: object) -> T:
        if self._is_unchanged:
            try:
                return msgspec.convert(value, self._wanted)
            except msgspec.ValidationError:
                pass
        return from_named(to_named(value, self._stored), self._wanted)


@cache
def layout_of(hint: Any) -> TypeLayout:
    return _layout(_kind_of(hint))


def to_named(value: Any, layout: TypeLayout) -> Any:
    """`value` with a dictionary in place of each struct."""
    if layout is None:  # as that of most values is
        return value
    match layout, value:
        case {"any": [*options]}, _:
            return to_named(value, next((one for one in options if _is_of(value, one)), None))
        case {"fields": list(), "tag": [tag_field, tag]}, list():
            rest = to_named(value[1:], {"fields": layout["fields"]})
            return {**rest, tag_field: tag}
        case {"fields": [*fields]}, list():
            return {
                name: to_named(v, inner) for (name, inner), v in zip(fields, value, strict=False)
            }
        case {"fields": [*fields]}, dict():
            return value | {
                key: to_named(value[key], inner) for key, inner in fields if key in value
            }
        case {"each": inner}, list():
            return [to_named(item, inner) for item in value]
        case {"each": inner}, dict():
            return {key: to_named(item, inner) for key, item in value.items()}
        case {"items": [*inners]}, list():
            return [to_named(item, inner) for item, inner in zip(value, inners, strict=False)]
    return value


def from_named(value: object, wanted: type[T]) -> T:
    """Build `wanted` from named values. Raises MisfitError if they are nothing like it."""
    hint: Any = wanted
    result: T = _convert(value, _kind_of(hint))
    return result


@cache
def _kind_of(hint: Any) -> Any:
    return kinds.type_info(hint)


def _layout(kind: Any) -> TypeLayout:
    match kind:
        case kinds.StructType() | kinds.NamedTupleType():
            fields = {"fields": [[one.encode_name, _layout(one.type)] for one in kind.fields]}
            if isinstance(kind, kinds.StructType) and kind.tag is not None:
                return {**fields, "tag": [kind.tag_field, kind.tag]}
            return fields
        case kinds.UnionType(options):
            return {"any": [_layout(option) for option in options]}
        case kinds.ListType(inner) | kinds.VarTupleType(inner) | kinds.DictType(_, inner):
            return {"each": _layout(inner)}
        case kinds.TupleType(inners):
            return {"items": [_layout(inner) for inner in inners]}
    return None


def _is_of(value: Any, layout: TypeLayout) -> bool:
    """Of the options of a union, only tagged structs can be mistaken for one another."""
    match layout, value:
        case {"tag": [_, tag]}, [first, *_]:
            return bool(first == tag)
        case {"tag": [str(tag_field), tag]}, dict():
            return bool(value.get(tag_field) == tag)
    return layout is not None


def _convert(value: Any, kind: Any) -> Any:
    if type(value) is _SCALARS.get(type(kind)):
        return value
    match kind, value:
        case kinds.StructType() | kinds.NamedTupleType(), dict():
            return _convert_record(value, kind)
        case kinds.ListType(inner) | kinds.VarTupleType(inner), list():
            return _SEQUENCES[type(kind)](_convert(item, inner) for item in value)
        case kinds.TupleType(inners), list() if len(inners) == len(value):
            return tuple(map(_convert, value, inners))
        case kinds.DictType(keys, inner), dict():
            return {_convert(key, keys): _convert(item, inner) for key, item in value.items()}
        case kinds.UnionType(options), _:
            for option in options:
                try:
                    return _convert(value, option)
                except ConversionError:
                    continue
        case kinds.LiteralType(choices), _ if value in choices:
            return value
        case kinds.EnumType(enum), _ if value in [member.value for member in enum]:
            return enum(value)
        case kinds.AnyType(), _:
            return value
    raise ConversionError(f"expected {type(kind).__name__}, found {type(value).__name__}")


def _convert_record(value: dict[str, Any], kind: Any) -> Any:
    tag = getattr(kind, "tag", None)
    if tag is not None and value.get(kind.tag_field, tag) != tag:
        raise ConversionError(f"expected the tag {tag!r}")
    given, value = {}, upgraded(kind.cls, value)
    for field in kind.fields:
        try:
            given[field.name] = _convert(value[field.encode_name], field.type)
        except (KeyError, ConversionError):
            if field.required:
                given[field.name] = _zero_value(field.type)
    return kind.cls(**given)


def _zero_value(kind: Any) -> Any:
    """What a new field holds if it has no default."""
    match kind:
        case kinds.StructType() | kinds.NamedTupleType():
            return _convert_record({}, kind)
        case kinds.UnionType(options):
            return None if kind.includes_none else _zero_value(options[0])
        case kinds.TupleType(inners):
            return tuple(map(_zero_value, inners))
        case kinds.LiteralType(choices):
            return choices[0]
        case kinds.EnumType(enum):
            return next(iter(enum))
        case kinds.DictType():
            return {}
    return (_SEQUENCES | _SCALARS).get(type(kind), type(None))()
