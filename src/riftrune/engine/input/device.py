"""Identifies an input device: one half of the keyboard, or a pad."""

from typing import Final, Literal, NamedTuple

DeviceStyle = Literal["keyboard", "snes", "xbox", "playstation", "switch"]


class Device(NamedTuple):
    id: str  # a pad keeps its id until it is unplugged, and no id is used twice
    name: str
    style: DeviceStyle
    model: str = ""  # equal for pads of one make

    @property
    def is_pad(self) -> bool:
        return self.style != "keyboard"


# Their ids are also the names of their binding profiles.
KEYBOARD_1: Final = Device("keyboard_1", "Keyboard 1", "keyboard")
KEYBOARD_2: Final = Device("keyboard_2", "Keyboard 2", "keyboard")
KEYBOARDS: Final = {device.id: device for device in (KEYBOARD_1, KEYBOARD_2)}
# The binding profile of the pad in each seat.
PAD_PROFILES: Final = ("pad_1", "pad_2", "pad_3", "pad_4")
