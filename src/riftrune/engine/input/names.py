"""The names of keys and pad inputs, as they are stored in bindings.

A raw input is named in the device's own numbering: `button_5`, `axis_3_minus` or `hat_0_up`.
"""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import Final


def _run(first: int, names: str) -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(), first)}


# A key is named for what a US keyboard prints on it. The numbers are USB usages, as in SDL.
SCANCODES: Final = {
    **_run(4, " ".join(ascii_lowercase + "1234567890")),
    **_run(40, "enter escape backspace tab space minus equals left_bracket right_bracket"),
    **_run(49, "backslash hash semicolon apostrophe grave comma period slash caps_lock"),
    **_run(58, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"),
    **_run(73, "insert home page_up delete end page_down right left down up"),
    **_run(84, "num_divide num_multiply num_minus num_plus num_enter"),
    **_run(89, "num_1 num_2 num_3 num_4 num_5 num_6 num_7 num_8 num_9 num_0 num_period"),
    **_run(100, "less_than menu"),
    **_run(224, "left_ctrl left_shift left_alt"),
    **_run(228, "right_ctrl right_shift right_alt"),
}

# A pad button is named for its position. The numbers are SDL's; 5 opens the system's overlay.
PAD_BUTTONS: Final = {
    **_run(0, "south east west north back"),
    **_run(6, "start left_stick right_stick left_shoulder right_shoulder"),
    **_run(11, "dpad_up dpad_down dpad_left dpad_right"),
    **_run(15, "share paddle_1 paddle_2 paddle_3 paddle_4 touchpad"),
}
PAD_INPUTS: Final = (*PAD_BUTTONS, "left_trigger", "right_trigger")

PadLayout = Mapping[str, str]  # a standard input's raw input

# Each is given as the half of an axis that is reached by pushing the stick right or down.
STICK_AXES: Final = ("left_stick_x", "left_stick_y", "right_stick_x", "right_stick_y")

_RAW_INPUT: Final = re.compile(r"(button|axis|hat)_(0|[1-9][0-9]{0,2})(?:_([a-z]+))?")
_SIDES: Final = {"button": ("",), "axis": ("plus", "minus"), "hat": ("up", "down", "left", "right")}


def raw_name(kind: str, number: int, side: str = "") -> str:
    return f"{kind}_{number}_{side}".rstrip("_")


def parse_raw(name: str) -> tuple[str, int, str] | None:
    """The kind, number and side of a raw input, or None if `name` is none."""
    if found := _RAW_INPUT.fullmatch(name):
        kind, number, side = found.groups("")
        return (kind, int(number), side) if side in _SIDES[kind] else None
    return None
