"""The player's `presets.toml`: the lobby's last rules, their own presets, and skipped arenas."""

from typing import Any, Final

from msgspec import Struct, structs, to_builtins

from riftrune.content.labels import one_line
from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import TOML, FileFormat, Tables, entries, skipping
from riftrune.engine.files.schema import Place, as_id, decode, decode_struct, table
from riftrune.modes.arena.presets import RuleSet

MOST_SAVED: Final = 50
MAX_NAME_LENGTH: Final = 24
_KEYS: Final = ("skipped_arenas", "current", "saved")


class SavedPreset(Struct, frozen=True):
    name: str
    rules: RuleSet


class Presets(Struct, frozen=True, kw_only=True):
    current: RuleSet | None = None  # None is the first built-in preset
    saved: tuple[SavedPreset, ...] = ()
    skipped_arenas: tuple[str, ...] = ()  # never drawn by the rotation

    def without(self, name: str) -> "Presets":
        kept = (one for one in self.saved if one.name.casefold() != name.casefold())
        return structs.replace(self, saved=tuple(kept))

    def with_saved(self, preset: SavedPreset) -> "Presets":
        return structs.replace(self, saved=(*self.without(preset.name).saved, preset))


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> Presets:
    values: dict[str, Any] = {}
    for key, value in entries(tables, place, faults).items():
        with skipping(faults):
            if key == "current":
                values[key] = _rule_set(value, place.at(key))
            elif key == "saved":
                values[key] = _saved(value, place.at(key), faults)
            elif key == "skipped_arenas":
                values[key] = tuple(map(as_id, decode(value, tuple[str, ...], place.at(key))))
            else:
                raise place.error(unknown("key", key, _KEYS))
    return Presets(**values)


def _rule_set(value: object, place: Place, *taken: str) -> RuleSet:
    typed = decode_struct(value, RuleSet, place, taken)
    variants = tuple(dict.fromkeys(map(as_id, typed.variants)))
    return structs.replace(typed, goal=as_id(typed.goal), variants=variants)


def _saved(value: object, place: Place, faults: list[str]) -> tuple[SavedPreset, ...]:
    found: dict[str, SavedPreset] = {}
    listed = value if isinstance(value, list) else [value]
    if len(listed) > MOST_SAVED:
        faults.append(str(place.error(f"has {len(listed)} presets; the limit is {MOST_SAVED}")))
    for index, entry in enumerate(listed[:MOST_SAVED]):
        with skipping(faults):
            keys, at = table(entry, place.at(index)), place.at(index)
            name = one_line(decode(keys.pop("name", ""), str, at.at("name")))
            if not 0 < len(name) <= MAX_NAME_LENGTH:
                raise at.at("name").error(f"expected 1 to {MAX_NAME_LENGTH} characters")
            if name.casefold() in found:
                raise at.at("name").error(f"{name!r} is given twice")
            found[name.casefold()] = SavedPreset(name, _rule_set(keys, at, "name"))
    return tuple(found.values())


def _to_tables(presets: Presets) -> Tables:
    tables: Tables = {"skipped_arenas": list(presets.skipped_arenas)}
    if presets.current:
        tables["current"] = to_builtins(presets.current)
    if presets.saved:
        tables["saved"] = [{"name": one.name, **to_builtins(one.rules)} for one in presets.saved]
    return tables


FORMAT: Final = FileFormat("presets.toml", TOML, _from_tables, _to_tables)
