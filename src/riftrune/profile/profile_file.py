"""What a player has chosen in a named profile, and its file `profile.toml`."""

import unicodedata
from typing import Any, Final, Literal, Self, get_args

from msgspec import Struct, field, structs, to_builtins

from riftrune.content.labels import one_line
from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import TOML, FileFormat, Tables, entries, skipping
from riftrune.engine.files.schema import Place, decode
from riftrune.engine.input.device import PAD_PROFILES
from riftrune.profile.controls import SLOTS, Controls, pad_controls
from riftrune.profile.settings import own_options

MAX_NAME_LENGTH: Final = 16  # all of it fits in an online lobby
OWN_PAD: Final = PAD_PROFILES[0]  # the table of `ProfileData.controls` that is in use
ColorName = Literal[
    "seat", "cyan", "blue", "purple", "magenta", "peach", "orange", "gold", "lime", "mint"
]
COLOR_NAMES: Final[tuple[ColorName, ...]] = get_args(ColorName)


class ProfileData(Struct, frozen=True, kw_only=True):
    name: str = ""
    color: ColorName = "seat"
    # Any but "own" is a table of controls.toml, which then stands in for `controls`.
    buttons: Literal["own", "pad_1", "pad_2", "pad_3", "pad_4"] = "own"
    options: dict[str, Any] = {}  # those of `PlayerOptions` that do not follow the settings
    controls: Controls = field(default_factory=Controls, name="pad")

    def with_changes(self, before: "ProfileData", after: "ProfileData") -> Self:
        """This profile, with whatever differs between `before` and `after`."""
        old, new = structs.asdict(before), structs.asdict(after)
        return structs.replace(self, **{key: new[key] for key in new if new[key] != old[key]})


def clean_name(typed: str) -> str:
    return one_line(unicodedata.normalize("NFC", typed))[:MAX_NAME_LENGTH].strip()


_HINTS: Final = {each.encode_name: each.type for each in structs.fields(ProfileData)}


def _from_tables(tables: Tables, place: Place, faults: list[str]) -> ProfileData:
    values: dict[str, Any] = {}
    for key, value in entries(tables, place, faults).items():
        with skipping(faults):
            if key not in _HINTS:
                raise place.error(unknown("key", key, tuple(_HINTS)))
            if key == "options":
                values[key] = own_options(value, place.at(key), faults)
            elif key == "pad":
                values["controls"] = pad_controls(value, OWN_PAD, place.at(key), faults)
            else:
                values[key] = decode(value, _HINTS[key], place.at(key))
    typed = values.get("name", "")
    if len(one_line(typed)) > MAX_NAME_LENGTH:
        faults.append(str(place.at("name").error(f"is longer than {MAX_NAME_LENGTH} characters")))
    values["name"] = clean_name(typed)
    return ProfileData(**values)


def _to_tables(data: ProfileData) -> Tables:
    tables: Tables = {"name": data.name, "color": data.color, "buttons": data.buttons}
    if data.options:
        tables["options"] = to_builtins(data.options)
    if data.controls != Controls():
        tables["pad"] = {slot: data.controls.input_for(OWN_PAD, slot) for slot in SLOTS[OWN_PAD]}
    return tables


FORMAT: Final = FileFormat("profile.toml", TOML, _from_tables, _to_tables)
