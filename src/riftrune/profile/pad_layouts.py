"""Which raw button, axis or hat of a pad model is which of a standard pad's inputs.

A raw input is named in the device's own numbering: `button_5`, `axis_3_minus` or `hat_0_up`.
"""

import re
from collections.abc import Mapping
from typing import Final

from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import entries, skipping
from riftrune.engine.files.schema import Place, as_id, decode
from riftrune.profile.input_names import PAD_INPUTS

PadLayout = Mapping[str, str]  # a standard input's raw input

# Each is given as the half of an axis that is reached by pushing the stick right or down.
STICK_AXES: Final = ("left_stick_x", "left_stick_y", "right_stick_x", "right_stick_y")

_RAW_INPUT: Final = re.compile(r"(button|axis|hat)_(0|[1-9][0-9]{0,2})(?:_([a-z]+))?")
_SIDES: Final = {"button": ("",), "axis": ("plus", "minus"), "hat": ("up", "down", "left", "right")}
_MODEL: Final = re.compile(r"[0-9a-f]{32}")


def raw_name(kind: str, number: int, side: str = "") -> str:
    return f"{kind}_{number}_{side}".rstrip("_")


def parse_raw(name: str) -> tuple[str, int, str] | None:
    """The kind, number and side of a raw input, or None if `name` is none."""
    if found := _RAW_INPUT.fullmatch(name):
        kind, number, side = found.groups("")
        return (kind, int(number), side) if side in _SIDES[kind] else None
    return None


def from_tables(tables: object, place: Place, faults: list[str]) -> dict[str, PadLayout]:
    """By SDL's GUID. A layout with a fault is left out whole, so that its pad keeps working."""
    layouts = {}
    for model, table in entries(tables, place, faults).items():
        with skipping(faults):
            if not _MODEL.fullmatch(model):
                raise place.error(f"{model!r} is no pad's GUID, which has 32 hexadecimal digits")
            if layout := _layout(table, place.at(model), faults):
                layouts[model] = layout
    return layouts


def _layout(table: object, place: Place, faults: list[str]) -> PadLayout:
    layout = {}
    for name, value in entries(table, place, faults).items():
        if name not in (known := (*PAD_INPUTS, *STICK_AXES)):
            raise place.error(unknown("pad input", name, known))
        raw = layout[name] = as_id(decode(value, str, place.at(name)))
        parts = parse_raw(raw)
        if name in STICK_AXES and not (parts and parts[0] == "axis"):
            raise place.at(name).error(f"expected an axis such as 'axis_0_plus', found {raw!r}")
        if not parts:
            raise place.at(name).error(
                f"expected an input such as 'button_5', 'axis_3_minus' or 'hat_0_up', found {raw!r}"
            )
    return layout
