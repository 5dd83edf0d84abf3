"""What to press, in the words that are printed on a key or pad button."""

from typing import Final

from riftrune.engine.input import keyboard_layout, menu
from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2, Device, DeviceStyle
from riftrune.engine.input.names import SCANCODES
from riftrune.engine.input.seating import Seating
from riftrune.engine.text.names import readable
from riftrune.presentation.input.menu_keys import ACTION_OF_SLOT, FIXED_KEYS
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.controls import SLOT_OF_BUTTON, SLOT_SHORTCUTS
from riftrune.profile.home import Home

_SLOT_OF_ACTION: Final = {action: slot for slot, action in ACTION_OF_SLOT.items()}
_SLOT_OF_SHORTCUT: Final = {number: slot for slot, number in SLOT_SHORTCUTS.items()}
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


class Prompts:
    """The labels follow the player's bindings as they change."""

    def __init__(self, home: Home, seating: Seating) -> None:
        self.tr = translator_for()
        self._home = home
        self._seating = seating

    def button(self, device: Device, button: int) -> str:
        """For one of `sim.buttons`."""
        return self.label(self._input_for(device, SLOT_OF_BUTTON[button]), device.style)

    def shortcut(self, number: int) -> str:
        if number not in _SLOT_OF_SHORTCUT:
            return ""
        return self.label(self._input_for(KEYBOARD_1, _SLOT_OF_SHORTCUT[number]), "keyboard")

    def action(self, device: Device, action: menu.Action) -> str:
        """In a menu."""
        name = self._input_for(device, _SLOT_OF_ACTION[action])
        if device == KEYBOARD_1:
            name = {"confirm": "enter", "back": "escape"}.get(action, name)
            if action in menu.DIRECTIONS and self._seating.seat_of(KEYBOARD_2) is None:
                name = action
        if not device.is_pad and action == "start" and name in FIXED_KEYS:
            name = "space"
        return self.label(name, device.style)

    def label(self, name: str, style: DeviceStyle) -> str:
        """The label of an input named as in controls.toml; for a key, in the current layout."""
        if style != "keyboard" and name in _PAD_LABELS:
            return _PAD_LABELS[name][_PAD_STYLES.index(style)]
        if style == "keyboard" and (printed := keyboard_layout.key_label(SCANCODES[name])):
            return printed
        short = _SHORT_LABELS.get(name.removeprefix("dpad_"))
        return short or self.tr.get(f"key.{name}") or readable(name)

    def _input_for(self, device: Device, slot: str) -> str:
        controls, table = self._home.bindings_of(self._seating.profile_of(device))
        return controls.input_for(table, slot)
