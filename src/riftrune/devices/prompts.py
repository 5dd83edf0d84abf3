"""What is printed on a key or pad button."""

from typing import Final

from riftrune.devices import sdl
from riftrune.devices.device import Style
from riftrune.storage.input_names import SCANCODES

_PAD_STYLES: Final = ("snes", "xbox", "playstation", "switch")
_PAD_LABELS: Final = {
    "south": ("B", "A", "✕", "B"),
    "east": ("A", "B", "○", "A"),
    "west": ("Y", "X", "□", "Y"),
    "north": ("X", "Y", "△", "X"),
    "left_shoulder": ("L", "LB", "L1", "L"),
    "right_shoulder": ("R", "RB", "R1", "R"),
    "left_trigger": ("LT", "LT", "L2", "ZL"),
    "right_trigger": ("RT", "RT", "R2", "ZR"),
    "left_stick": ("LS", "LS", "L3", "LS"),
    "right_stick": ("RS", "RS", "R3", "RS"),
    "start": ("Start", "Menu", "Options", "+"),
    "back": ("Select", "View", "Share", "-"),
    "share": ("Share", "Share", "Mic", "Capture"),
}
_SHORT_LABELS: Final = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "num_divide": "Num /",
    "num_multiply": "Num *",
    "num_minus": "Num -",
    "num_plus": "Num +",
    "num_period": "Num .",
}


def input_label(name: str, style: Style) -> str:
    """The label of an input named as in controls.toml; for a key, in the current layout."""
    if style != "keyboard" and name in _PAD_LABELS:
        return _PAD_LABELS[name][_PAD_STYLES.index(style)]
    if style == "keyboard" and (character := sdl.character_on_key(SCANCODES[name])):
        return character.upper() if len(character.upper()) == 1 else character  # ß is not SS
    return _SHORT_LABELS.get(name.removeprefix("dpad_")) or name.replace("_", " ").title()
