"""Which menu action each game button and key stands for."""

from typing import Final

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2, KEYBOARDS
from riftrune.engine.input.menu import DIRECTIONS, Action, Press
from riftrune.profile.controls import Binding

ACTION_OF_SLOT: Final[dict[str, Action]] = {
    **{direction: direction for direction in DIRECTIONS},
    "b": "confirm",
    "a": "back",
    "l": "tab_left",
    "r": "tab_right",
    "start": "start",
    "select": "select",
    "x": "x",
    "y": "y",
}
# What any PC player expects, whatever these keys do in play.
FIXED_KEYS: Final[dict[str, Action]] = {
    **{direction: direction for direction in DIRECTIONS},
    "enter": "confirm",
    "num_enter": "confirm",
    "escape": "back",
    "backspace": "back",
    "space": "start",  # Escape is Start only in play
}


def press_of_key(key: str, binding: Binding | None, second_half_seated: bool) -> Press | None:
    """What a key means in a menu, and whose it is."""
    owner = KEYBOARDS[binding.profile] if binding else KEYBOARD_1
    action = ACTION_OF_SLOT.get(binding.slot) if binding else None
    if key not in FIXED_KEYS:
        return Press(owner, action) if action else None
    if key == "num_enter" and binding is None:
        owner = KEYBOARD_2
    # Someone alone at the keyboard steers with the arrows and confirms with Enter as one player.
    is_owners = second_half_seated or action == FIXED_KEYS[key] == "confirm"
    return Press(owner if is_owners else KEYBOARD_1, FIXED_KEYS[key])
