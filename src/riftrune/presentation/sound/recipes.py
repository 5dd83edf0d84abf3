"""Reads and checks a sound's recipe. It needs neither the synthesiser nor the content loader."""

import hashlib
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Final, NamedTuple

import msgspec
from msgspec.structs import replace

from riftrune.content.assets import inherits_hint, refuse_file
from riftrune.engine.audio.commands import Sound
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Number, Place, PlacedError, as_id, decode, table
from riftrune.presentation.sound.parts import (
    ACOUSTICS,
    DRUMS,
    FILTERS,
    HIGHEST_NOTE,
    LOWEST_NOTE,
    MIXING,
    PARTS,
    ROOMS,
    AnyKey,
    Choice,
    Key,
    Layer,
    Notes,
)

MOST_SECONDS: Final = 4  # before its room
MOST_LAYERS: Final = 32  # with those that it includes
MOST_DEPTH: Final = 4  # of groups and included sounds
MOST_PARENTS: Final = 8
MOST_COST: Final = 1000
MOST_VALUES: Final = 2000  # as typed
MOST_CHARACTERS: Final = 100  # of one key or value

KEYS: Final = ("inherits", "layers", *ACOUSTICS, *MIXING)

_NOTE: Final = re.compile(r"([a-g])([#♯b♭]?)([0-9])")
_LETTERS: Final = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_ACCIDENTALS: Final = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}
_MICRO: Final = 1_000_000
_ANY_NUMBER: Final = Annotated[int, Number(-_MICRO, _MICRO, _MICRO)]
_MOST_HINTS: Final = 5  # each compares a name with all others
_BANDS: Final = ("burst", "noise")
_FILTER_COST: Final = 1  # of one second through one filter or repeat
_FINISH_COST: Final = 12  # of one second through the room and the levelling

Typed = tuple[object, Place]  # a value as it was typed, and where


class Recipe(NamedTuple):
    sound: Sound
    text: str  # what the synthesiser renders, in JSON
    seconds: float  # at most
    cost: float  # in milliseconds of rendering, roughly


class _Measured(NamedTuple):
    layer: Layer
    seconds: float
    cost: float


class RecipeReader:
    """Each method raises PlacedError."""

    def __init__(self, named: Mapping[str, Typed]) -> None:
        self._named = named
        self._layers_left = 0
        self._hints_left = _MOST_HINTS
        self._is_small: dict[tuple[object, ...], bool] = {}  # by place
        self.layers_read = 0
        self.places: list[Place] = []  # of the named sounds that the last recipe drew on

    def read(self, typed: object, place: Place, defaults: Sound) -> Recipe | None:
        """None is silence."""
        self.places = []
        self.check_size(typed, place)
        keys = self._with_parents(typed, place)
        if keys["layers"][0] == []:
            return None
        self._layers_left = MOST_LAYERS
        whole, seconds, cost = self._group(*keys["layers"], depth=0)
        if seconds > MOST_SECONDS:
            raise place.error(f"may last {seconds:.1f} s, and the limit is {MOST_SECONDS} s")
        given = {key: _value(*keys[key], kind) for key, kind in ACOUSTICS.items() if key in keys}
        room = ROOMS[given.get("room", "near")]
        seconds += room.seconds
        cost += seconds * _FINISH_COST
        if cost > MOST_COST:
            raise place.error(f"costs {cost:.0f} to render, and the limit is {MOST_COST}")
        whole["room"] = room.seconds, given.get("reverb", room.reverb)
        text = msgspec.json.encode(whole, order="sorted")
        mixing = {
            field: _value(*keys[key], kind) if kind else decode(keys[key][0], bool, keys[key][1])
            for key, (field, kind) in MIXING.items()
            if key in keys
        }
        if mixing.get("queue") == "none":
            mixing["queue"] = ""
        sound = replace(defaults, clip=hashlib.sha256(text).hexdigest()[:32], **mixing)
        return Recipe(sound, text.decode(), seconds, cost)

    def check_size(self, typed: object, place: Place) -> None:
        """Refuse what would be slow to read, since thousands of others may include it."""
        if (where := (place.file, place.path)) not in self._is_small:
            self._is_small[where] = _is_small(typed)
        if not self._is_small[where]:
            raise place.error(
                f"has over {MOST_VALUES} values, or one of over {MOST_CHARACTERS} characters"
            )

    def _with_parents(self, typed: object, place: Place) -> dict[str, Typed]:
        """A recipe's keys over those of the named sound that it inherits, or that it only names."""
        keys: dict[str, Typed] = {}
        first_place = place
        for _ in range(MOST_PARENTS + 1):
            if isinstance(typed, list):
                return {"layers": (typed, place)} | keys
            if not isinstance(typed, str):
                own = {key: (one, place.at(key)) for key, one in table(typed, place).items()}
                if wrong := next((key for key in own if key not in KEYS), None):
                    raise place.error(unknown("key", wrong, KEYS))
                parent = own.pop("inherits", None)
                keys = own | keys
                if not parent:
                    if "layers" not in keys:
                        hint = inherits_hint("cast_fire")
                        raise first_place.error(f"the key 'layers' is missing{hint}")
                    return keys
                typed, place = parent
            if (name := as_id(decode(typed, str, place))) not in self._named:
                refuse_file(name, place)
                self._hints_left -= 1
                hinted = unknown("sound", name, self._named if self._hints_left >= 0 else ())
                raise place.error(hinted.partition("; choose from")[0])  # there are hundreds
            typed, place = self._named[name]
            self.places.append(place)
            self.check_size(typed, place)
        raise first_place.error(f"goes in a circle, or over {MOST_PARENTS} parents deep")

    def _group(self, typed: object, place: Place, depth: int) -> _Measured:
        if depth > MOST_DEPTH:
            raise place.error(f"includes itself, or is nested over {MOST_DEPTH} deep")
        listed = typed if isinstance(typed, list) else [typed]
        if not listed:
            raise place.error("has no layers")
        layers = [self._layer(each, place.at(n), depth) for n, each in enumerate(listed)]
        seconds = max(each.seconds for each in layers)
        cost = sum(each.cost for each in layers)
        return _Measured({"layers": [each.layer for each in layers]}, seconds, cost)

    def _layer(self, typed: object, place: Place, depth: int) -> _Measured:
        self.layers_read += 1
        self._layers_left -= 1
        if self._layers_left < 0:
            raise place.error(f"takes a sound past the limit of {MOST_LAYERS} layers")
        keys = table(typed, place)
        if len(sources := [key for key in ("part", "sound", "layers") if key in keys]) != 1:
            raise place.error("expected one of the keys 'part', 'sound' and 'layers'")
        source, at = keys.pop(sources[0]), place.at(sources[0])
        part = _value(source, at, Choice(tuple(PARTS))) if sources == ["part"] else ""
        allowed = [*(PARTS[part].keys if part else ()), *FILTERS]
        if wrong := next((key for key in keys if key not in allowed), None):
            raise place.error(unknown("key", wrong, allowed))
        if part:
            layer, seconds, cost = _part(part, keys, place)
        else:
            if sources == ["sound"]:
                source, at = self._with_parents(decode(source, str, at), at)["layers"]
            layer, seconds, cost = self._group(source, at, depth + 1)
        filters = {
            k: _value(keys[k], place.at(k), kind) for k, kind in FILTERS.items() if k in keys
        }
        if "repeat" in filters:
            filters = _defaults(FILTERS) | filters
            seconds += (filters["repeat"] - 1) * filters["every"]
        seconds += filters.get("delay", 0)
        cost += seconds * _FILTER_COST * (1 + len(filters) + filters.get("repeat", 0))
        return _Measured(layer | filters, seconds, cost)


def _is_small(typed: object) -> bool:
    values = [typed]
    for value in values:  # which grows
        if isinstance(value, dict | list):
            values += [*value, *value.values()] if isinstance(value, dict) else value
        elif isinstance(value, str | Decimal) and len(str(value)) > MOST_CHARACTERS:
            return False
        if len(values) > MOST_VALUES:
            return False
    return True


def _defaults(keys: Mapping[str, AnyKey]) -> Layer:
    numbers = ((name, key) for name, key in keys.items() if isinstance(key, Key))
    return {name: key.default for name, key in numbers if key.default is not None}


def _part(name: str, keys: Mapping[str, object], place: Place) -> _Measured:
    part = PARTS[name]
    layer: Layer = _defaults(part.keys) | {"part": name}
    for key, kind in part.keys.items():
        if key in keys:
            layer[key] = _value(keys[key], place.at(key), kind)
        elif key not in layer:
            raise place.error(f"the key {key!r} is missing")
    if name in _BANDS and layer["hz"][1] < 1.05 * layer["hz"][0]:
        raise place.at("hz").error("expected a low and a high frequency, at least 5% apart")
    count = len(layer["notes"]) if "notes" in layer else layer.get("pieces", 1)
    seconds = DRUMS[layer["drum"]].seconds if "drum" in layer else layer["seconds"]
    seconds += part.tail_seconds + (count - 1) * layer.get("gap", 0)
    if part.tail_cycles:
        seconds += part.tail_cycles / min(layer["hz"])
    return _Measured(layer, seconds, count * (1 + seconds * part.cost))


def _value(typed: object, place: Place, kind: AnyKey) -> Any:
    if isinstance(kind, Choice):
        if (name := as_id(decode(typed, str, place))) not in kind.names:
            raise place.error(unknown(str(place.path[-1]), name, kind.names))
        return name
    if isinstance(kind, Notes):
        names = (
            typed if isinstance(typed, list) else re.findall(r"[^\s,]+", decode(typed, str, place))
        )
        if not 0 < len(names) <= kind.most:
            raise place.error(f"expected 1 to {kind.most} notes, found {len(names)}")
        return [_note(decode(name, str, place), place) for name in names]
    if isinstance(kind, Key):
        if not kind.is_pair:
            return _number(typed, place, kind)
        if not isinstance(typed, list):
            return [_number(typed, place, kind)] * 2
        kind = kind, kind
    if not isinstance(typed, list) or len(typed) != len(kind):
        raise place.error("expected a list of 2 values")
    return [_number(typed[n], place.at(n), key) for n, key in enumerate(kind)]


def _number(typed: object, place: Place, key: Key) -> float:
    if key.is_whole:
        return int(decode(typed, Annotated[int, Number(int(key.low), int(key.high))], place))
    if key.is_pitch and isinstance(typed, str) and typed.strip()[:1].isalpha():
        number = float(440 * 2 ** ((_note(typed, place) - 69) / 12))
    else:
        try:
            number = decode(typed, _ANY_NUMBER, place) / _MICRO
        except PlacedError:
            raise place.error(f"expected a number from {key.low} to {key.high}") from None
    if not key.low <= number <= key.high:
        raise place.error(f"expected a number from {key.low} to {key.high}, found {number:g}")
    return round(number, 6)


def _note(name: str, place: Place) -> int:
    if found := _NOTE.fullmatch(name.strip().lower()):
        note = _LETTERS[found[1]] + _ACCIDENTALS[found[2]] + 12 * (int(found[3]) + 1)
        if LOWEST_NOTE <= note <= HIGHEST_NOTE:
            return note
    raise place.error(f"expected a note from C1 to B7, such as F#4, found {name[:40]!r}")
