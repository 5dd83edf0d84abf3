"""The input of the screens' menus: single presses, with a repeat for held directions."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from riftrune.engine.input.device import Device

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


class Press(NamedTuple):
    device: Device
    action: Action
    repeated: bool = False


@dataclass
class _Repeat:
    source: str
    action: Action
    ticks_left: int = REPEAT_DELAY_TICKS + 1


class PressQueue:
    """Collects the presses until the next tick takes them."""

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
