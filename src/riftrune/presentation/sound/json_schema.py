"""The JSON Schema of a sound, which gives a modder's editor completion."""

from collections.abc import Mapping
from typing import Any, Final

from riftrune.presentation.sound.moments import MOMENTS
from riftrune.presentation.sound.parts import (
    ACOUSTICS,
    FILTERS,
    MIXING,
    PARTS,
    AnyKey,
    Choice,
    Key,
    Notes,
)

Schema = dict[str, Any]

_TEXT: Final = {"type": "string"}
_LAYERS: Final = {"$ref": "#/$defs/sound_layers"}
NAMED: Final = {"$ref": "#/$defs/sound_any"}  # of one [sound.NAME]


def _of_key(key: AnyKey | None) -> Schema:
    if key is None:
        return {"type": "boolean"}
    if isinstance(key, Choice):
        return {"enum": list(key.names)}
    if isinstance(key, Notes):
        return {"type": ["string", "array"], "items": _TEXT, "maxItems": key.most}
    pair = {"type": "array", "minItems": 2, "maxItems": 2}
    if not isinstance(key, Key):
        return pair | {"items": [_of_key(each) for each in key]}
    kinds = ["integer" if key.is_whole else "number", *["string"] * key.is_pitch]
    one = {"type": kinds, "minimum": key.low, "maximum": key.high}
    return {"anyOf": [one, pair | {"items": one}]} if key.is_pair else one


def _table(given: Schema, keys: Mapping[str, AnyKey | None], required: list[str]) -> Schema:
    properties = given | {name: _of_key(key) for name, key in keys.items()}
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "required": required}


def _of_part(name: str) -> Schema:
    keys = PARTS[name].keys
    required = [key for key, kind in keys.items() if getattr(kind, "default", None) is None]
    return _table({"part": {"const": name}}, {**keys, **FILTERS}, ["part", *required])


def _recipe(moments: tuple[str, ...]) -> Schema:
    given = {"inherits": _TEXT, "layers": _LAYERS} | dict.fromkeys(moments, NAMED)
    mixing = {name: key for name, (_, key) in MIXING.items()}
    return {"anyOf": [_TEXT, _LAYERS, _table(given, ACOUSTICS | mixing, [])]}


# For the `$defs` of the schema that uses these.
DEFINITIONS: Final = {
    "sound_any": _recipe(()),
    "sound_layers": {
        "type": "array",
        "items": {
            "anyOf": [
                *map(_of_part, PARTS),
                _table({"sound": _TEXT}, FILTERS, ["sound"]),
                _table({"layers": _LAYERS}, FILTERS, ["layers"]),
            ]
        },
    },
}


def of_section(section: str) -> Schema | None:
    """That of an entry's key `sound`, if the section's entries make any."""
    return _recipe(MOMENTS[section]) if section in MOMENTS else None
