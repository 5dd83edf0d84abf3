"""The JSON Schema of a content file, generated from the definitions and the assets' notations."""

from typing import Any, Final

from msgspec import structs

from riftrune.content import labels, manifest
from riftrune.engine.files.json_schema import Schema, SchemaWriter, closed_table, table_of, text
from riftrune.presentation.creatures.notation import FigureDef
from riftrune.presentation.devices.looks import DeviceLookDef
from riftrune.presentation.drawings.layers import INPUTS
from riftrune.presentation.drawings.shapes import SHAPES
from riftrune.presentation.effects import (
    encounter_looks,
    reaction_looks,
    site_looks,
    special_room_looks,
)
from riftrune.presentation.effects.move_looks import PHASES, LookDef
from riftrune.presentation.figures import status_looks
from riftrune.presentation.figures.weapons import WeaponLookDef
from riftrune.presentation.floor import scenery
from riftrune.presentation.floor.biomes import BiomeDef
from riftrune.presentation.hud.icon_library import IconDef
from riftrune.presentation.sound import json_schema as sounds
from riftrune.presentation.surfaces import looks as surface_looks
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import Catalog, Section
from riftrune.sim.definitions.moves import Move

FILE_NAME: Final = "riftrune.schema.json"

_FORMULA: Final = {"type": ["number", "string", "boolean"]}
_LAYERS: Final = {"$ref": "#/$defs/layers"}
# Each notation of looks, with its keys that hold a drawing.
_NOTATIONS: Final[dict[str, tuple[type, tuple[str, ...]]]] = {
    "move": (LookDef, tuple(PHASES)),
    "figure": (FigureDef, ()),
    "weapon": (WeaponLookDef, ()),
    "status": (status_looks.StatusLookDef, status_looks.DRAWINGS),
    "surface": (surface_looks.SurfaceLookDef, surface_looks.DRAWINGS),
    "reaction": (reaction_looks.ReactionLookDef, reaction_looks.DRAWINGS),
    "site": (site_looks.SiteLookDef, site_looks.DRAWINGS),
    "special": (special_room_looks.SpecialLookDef, special_room_looks.DRAWINGS),
    "encounter": (encounter_looks.EncounterLookDef, encounter_looks.DRAWINGS),
    "arena": (scenery.SceneryDef, scenery.DRAWINGS),
    "device": (DeviceLookDef, ()),
    "biome": (BiomeDef, ()),
}
_NOTATION_OF: Final = {
    **dict.fromkeys(("spell", "ability", "attack", "element"), "move"),
    **dict.fromkeys(("enemy", "boss", "structure", "role", "rival", "character"), "figure"),
    **dict.fromkeys(("town", "person", "building", "extension", "talent"), "figure"),
    **dict.fromkeys(("haunt", "adventure", "pacing"), "biome"),
    **dict.fromkeys(("chest", "variant"), "status"),
    **{section: section for section in ("weapon", "status", "surface", "reaction", "arena")},
    **dict.fromkeys(("elite", "event", "depth_rule"), "encounter"),
    "device": "device",
    "site": "site",
    "special": "special",
}


def content_schema(catalog: Catalog) -> Schema:
    """It suggests the catalog's ids, and allows any other."""
    return _Generator(catalog).root()


class _Generator:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        named = {kind: list(assets) for kind, assets in catalog.assets.items()}
        self._writer = writer = SchemaWriter({**catalog.entries, **named})
        self._label = writer.define("label", {"anyOf": [text(), table_of(text())]})
        self._icon = self._asset("icon", "icon", writer.keys_of(IconDef))
        self._looks = {name: self._look(name) for name in _NOTATIONS}

    def root(self) -> Schema:
        writer, any_look = self._writer, {"anyOf": list(self._looks.values())}
        writer.define("layers", self._layers())
        formulas = table_of(_FORMULA)
        drawing = closed_table({"params": formulas, "let": formulas, "layers": _LAYERS}, ["layers"])
        entries = {section.name: self._entry(section) for section in self._catalog.sections}
        entries |= {"look": any_look, "icon": self._icon, "sound": sounds.NAMED, "drawing": drawing}
        entries["template"] = {"type": "object"}
        sections = {name: table_of(entry) for name, entry in entries.items()}
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A content file of Riftrune",
            **closed_table({manifest.SECTION: self._manifest()} | sections),
            "$defs": writer.definitions | sounds.DEFINITIONS,
        }

    def _manifest(self) -> Schema:
        line: Schema = {"type": "string", "maxLength": manifest.LONGEST_CREDIT}
        lines = {"anyOf": [line, {"type": "array", "items": line}]}
        keys = dict.fromkeys(labels.Labels._fields, self._label)
        keys |= {"author": lines, "release": line, "requires": lines}
        return closed_table({"version": {"const": manifest.VERSION}} | keys)

    def _entry(self, section: Section[Any]) -> Schema:
        keys = self._rules(section.definition, section.name)
        keys |= dict.fromkeys(labels.text_keys(section, ""), self._label)
        keys |= {"looks_like": self._writer.id_of(section.name), "icon": self._icon}
        keys["order"] = {"type": "integer", "minimum": 0}
        return closed_table(keys | self._assets(section.name, _NOTATION_OF.get(section.name)))

    def _rules(self, definition: Any, section: str) -> dict[str, Schema]:
        keys = {"inherits": self._writer.id_of(section)}
        nested = {
            field.encode_name: field.type
            for field in structs.fields(definition)
            if isinstance(field.type, type) and issubclass(field.type, Definition)
        }
        implied = ("id", "looks_like", *nested, *["kind"] * issubclass(definition, Move))
        keys |= self._writer.keys_of(definition, without=implied)
        if tagged := [one for one in definition.__subclasses__() if one.__struct_config__.tag]:
            keys["type"] = {"enum": [one.__struct_config__.tag for one in tagged]}
            for one in tagged:
                keys |= self._writer.keys_of(one, without=implied)
        for key, inner in nested.items():
            assets = self._assets(section, "move") if inner is Move else {}
            keys[key] = closed_table(self._rules(inner, "template") | assets | {"icon": self._icon})
        return keys

    def _assets(self, section: str, notation: str | None) -> dict[str, Schema]:
        given = {"look": self._looks.get(notation or ""), "sound": sounds.of_section(section)}
        return {key: schema for key, schema in given.items() if schema}

    def _asset(self, name: str, kind: str, keys: dict[str, Schema]) -> Schema:
        """Another's name, or a table that may inherit from one."""
        other = self._writer.id_of(kind)
        return self._writer.define(
            name, {"anyOf": [closed_table({"inherits": other} | keys), other]}
        )

    def _look(self, notation: str) -> Schema:
        definition, drawings = _NOTATIONS[notation]
        keys = self._writer.keys_of(definition) | dict.fromkeys(drawings, _LAYERS)
        if notation == "figure":
            keys["biome"] = {"$ref": "#/$defs/biome_look"}
        if notation == "special":
            keys["markers"] = table_of(_LAYERS)
        return self._asset(f"{notation}_look", "look", keys)

    def _layers(self) -> Schema:
        name = self._writer.id_of("drawing")
        common: dict[str, Schema] = {"count": {"type": "integer", "minimum": 1}}
        common |= {"let": table_of(_FORMULA), "when": _FORMULA}
        shapes = [
            closed_table(
                {"shape": {"const": shape}} | common | dict.fromkeys(keys.defaults, _FORMULA),
                ["shape"],
            )
            for shape, keys in SHAPES.items()
        ]
        inputs = dict.fromkeys(("at", *(key for key in INPUTS if key != "here")), _FORMULA)
        include = closed_table({"drawing": name, "part": name} | common | inputs, ["drawing"])
        include["additionalProperties"] = _FORMULA  # the drawing's own `params`
        group = closed_table({"layers": _LAYERS} | common, ["layers"])
        layer = self._writer.define("layer", {"anyOf": [name, *shapes, include, group]})
        return {"anyOf": [layer, {"type": "array", "items": layer}]}
