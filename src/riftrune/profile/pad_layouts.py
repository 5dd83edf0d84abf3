"""Reads the pad layouts in `controls.toml`: which raw input of a model is which standard one."""

import re
from typing import Final

from riftrune.engine.errors import unknown
from riftrune.engine.files.formats import entries, skipping
from riftrune.engine.files.schema import Place, as_id, decode
from riftrune.engine.input.names import PAD_INPUTS, STICK_AXES, PadLayout, parse_raw

_MODEL: Final = re.compile(r"[0-9a-f]{32}")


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
