"""Seeded values of any msgspec type, as plain data, with a liking for the edges of their limits."""

from functools import cache

from msgspec import inspect
from support.fuzz import ODD_NUMBERS, ODD_VALUES

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS

ODD_TEXTS = ("", " ", "\x1b[2J", "{0}[b]", "a\u0301" * 8, "\u202e\0", "../x", "c0ffee00" * 4)


@cache
def _known_ids():
    catalog = built_in_catalog()
    return [list(table) for table in (catalog.weapons, catalog.arenas, MODE_SPECS)]


def value_of(lots, kind):
    """`kind` comes from `msgspec.inspect.type_info`. A kind that is not known here is an error."""
    match kind:
        case inspect.Metadata():
            return value_of(lots, kind.type)
        case inspect.UnionType():
            return value_of(lots, lots.choice(kind.types))
        case inspect.StructType() if not kind.array_like:
            share = lots.choice((0.1, 0.5, 1))
            fields = [field for field in kind.fields if field.required or lots.random() < share]
            tag = {kind.tag_field: kind.tag} if kind.tag_field else {}
            return tag | {field.encode_name: value_of(lots, field.type) for field in fields}
        case inspect.StructType() | inspect.NamedTupleType():
            tag = [kind.tag] if getattr(kind, "tag", None) else []
            return tag + [value_of(lots, field.type) for field in kind.fields]
        case inspect.TupleType():
            return [value_of(lots, item) for item in kind.item_types]
        case inspect.CollectionType():
            return [value_of(lots, kind.item_type) for _ in range(_length(lots, kind, 4))]
        case inspect.DictType():
            pairs = range(_length(lots, kind, 4))
            return {value_of(lots, kind.key_type): value_of(lots, kind.value_type) for _ in pairs}
        case inspect.LiteralType():
            return lots.choice(kind.values)
        case inspect.IntType():
            edges = [edge for edge in (kind.ge, kind.le, kind.lt and kind.lt - 1) if edge]
            return lots.choice(lots.choice(((0, 1), (0, 1, 2, 3), edges or (-1,), ODD_NUMBERS)))
        case inspect.StrType() if kind.pattern and lots.random() < 0.9:
            return lots.choice(("", ODD_TEXTS[-1]))
        case inspect.StrType():
            texts = lots.choice((*_known_ids(), ODD_TEXTS, ["W" * _length(lots, kind, 300)]))
            return lots.choice(texts)[: kind.max_length]
        case inspect.BytesType():
            return lots.randbytes(_length(lots, kind, 300))
        case inspect.BoolType():
            return lots.random() < 0.5
        case inspect.NoneType():
            return None
        case inspect.AnyType():
            odd = lots.choice((*ODD_VALUES, *ODD_NUMBERS))
            name = lots.choice(("workshop", "cards", "role"))
            return lots.choice((odd, {name: odd}, {name: {"power": odd}}, {name: [odd]}))
    raise NotImplementedError(kind)


def _length(lots, kind, most):
    """Up to the type's own limit, unless that is over `most`."""
    least, longest = kind.min_length or 0, min(kind.max_length or most, most)
    return max(least, lots.choice((0, 1, 1, 2, longest)))
