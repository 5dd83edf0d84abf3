"""Describes what `schema.decode` reads as JSON Schema, for the completion in editors.

It describes the clean spelling only, and requires no key of a table that may inherit.
"""

import inspect
from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import structs

from riftrune.engine.files.schema import Id, Number

Schema = dict[str, Any]


def text(suggested: Collection[str] = ()) -> Schema:
    """Any text. An editor offers the `suggested` ones."""
    return (
        {"anyOf": [{"enum": list(suggested)}, {"type": "string"}]}
        if suggested
        else {"type": "string"}
    )


def closed_table(properties: Mapping[str, Schema], required: Collection[str] = ()) -> Schema:
    table = {"type": "object", "properties": dict(properties), "additionalProperties": False}
    return table | ({"required": list(required)} if required else {})


def table_of(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


class SchemaWriter:
    """`definitions` collects what its schemas refer to, for the root's `$defs`."""

    def __init__(self, ids: Mapping[str, Collection[str]]) -> None:
        """`ids` are suggested wherever an `Id` of that kind is expected."""
        self.definitions: dict[str, Schema] = {}
        self._ids = ids

    def define(self, name: str, schema: Schema) -> Schema:
        self.definitions[name] = schema
        return {"$ref": f"#/$defs/{name}"}

    def id_of(self, what: str) -> Schema:
        return self.define(f"{what}_id", text(self._ids.get(what, ())))

    def keys_of(self, struct_type: Any, without: Collection[str] = ()) -> dict[str, Schema]:
        fields = (each for each in structs.fields(struct_type) if each.encode_name not in without)
        return {field.encode_name: self.of(field.type) for field in fields}

    def of(self, hint: Any) -> Schema:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated and isinstance(number := arguments[1], Number):
            kind = "integer" if number.factor == 1 else "number"
            return {"type": kind, "minimum": number.low, "maximum": number.high}
        if origin is Annotated and isinstance(arguments[1], Id):
            return self.id_of(arguments[1].what)
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in (Union, UnionType):
            return self.of(next(argument for argument in arguments if argument is not NoneType))
        if origin is tuple and arguments[-1] is Ellipsis:
            item = self.of(arguments[0])
            return {"anyOf": [{"type": "array", "items": item}, item]}
        if origin is tuple:
            size = {"minItems": len(arguments), "maxItems": len(arguments)}
            return {"type": "array", "items": list(map(self.of, arguments))} | size
        if origin is dict:
            return table_of(self.of(arguments[1])) | {"propertyNames": self.of(arguments[0])}
        if hint in (bool, str):
            return {"type": "boolean" if hint is bool else "string"}
        return self._of_struct(hint)

    def _of_struct(self, struct_type: Any) -> Schema:
        name = f"{struct_type.__module__.rpartition('.')[2]}.{struct_type.__name__}"
        if name in self.definitions:
            return self.define(name, self.definitions[name])
        tagged = [each for each in struct_type.__subclasses__() if each.__struct_config__.tag]
        if tagged:
            return self.define(name, {"anyOf": list(map(self._of_struct, tagged))})
        keys = self.keys_of(struct_type)
        required = [field.encode_name for field in structs.fields(struct_type) if field.required]
        if tag := struct_type.__struct_config__.tag:
            keys, required = {"type": {"const": tag}} | keys, ["type", *required]
        about = (
            {"description": inspect.cleandoc(struct_type.__doc__)} if struct_type.__doc__ else {}
        )
        return self.define(name, closed_table(keys, required) | about)
