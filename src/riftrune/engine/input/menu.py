"""Menu input: single presses, with a repeat for held directions."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2, KEYBOARDS, Device
from riftrune.profile.controls import Binding

Action = Literal[
    "up",
    "down",
    "left",
    "right",
    "confirm",
    "back",
    "tab_left",
    "tab_right",
    "start",
    "select",
    "x",
    "y",
]

REPEAT_DELAY_TICKS: Final = 22
REPEAT_INTERVAL_TICKS: Final = 5

DIRECTIONS: Final[tuple[Action, ...]] = ("up", "down", "left", "right")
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


class Press(NamedTuple):
    device: Device
    action: Action
    repeated: bool = False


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


@dataclass
class _Repeat:
    source: str
    action: Action
    ticks_left: int = REPEAT_DELAY_TICKS + 1


class MenuInput:
    def __init__(self) -> None:
        self._presses: list[Press] = []
        self._repeats: dict[Device, _Repeat] = {}

    def press(self, press: Press, source: str) -> None:
        self._presses.append(press)
        if press.action in DIRECTIONS:
            self._repeats[press.device] = _Repeat(source, press.action)

    def release(self, device: Device, source: str) -> None:
        if device in self._repeats and self._repeats[device].source == source:
            del self._repeats[device]

    def is_repeating(self, device: Device) -> bool:
        return device in self._repeats

    def forget(self, device: Device) -> None:
        self._presses = [press for press in self._presses if press.device != device]
        self._repeats.pop(device, None)

    def take(self) -> list[Press]:
        presses, self._presses = self._presses, []
        for device, repeat in self._repeats.items():
            repeat.ticks_left -= 1
            if repeat.ticks_left == 0:
                repeat.ticks_left = REPEAT_INTERVAL_TICKS
                presses.append(Press(device, repeat.action, repeated=True))
        return presses
