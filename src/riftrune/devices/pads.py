"""Opens pads, and reads their SDL events as named buttons and stick positions."""

import os
from contextlib import suppress
from typing import Final

import pygame
from pygame._sdl2 import controller
from pygame.event import Event
from pygame.joystick import JoystickType

from riftrune.devices import sticks
from riftrune.devices.device import Device, Style
from riftrune.storage.input_names import PAD_BUTTONS

TRIGGER_PRESS: Final = 0.4
TRIGGER_RELEASE: Final = 0.25
# A thumb that only brushes a stick must neither aim nor move a menu's cursor.
FIRM_TILT_PERCENT: Final = 50

_AXIS_MAX: Final = 32767
_BUTTON_NAMES: Final = {code: name for name, code in PAD_BUTTONS.items()}
_TRIGGER_NAMES: Final = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "left_trigger",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "right_trigger",
}
# The usual order of the cheap pads that SDL has no mapping for.
_UNMAPPED_NAMES: Final = dict(
    enumerate(
        (
            *("north", "east", "south", "west"),
            *("left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
            *("back", "start", "left_stick", "right_stick"),
            *("paddle_1", "paddle_2", "paddle_3", "paddle_4"),
        )
    )
)
_MIN_BUTTONS: Final = 4  # fewer is a pedal or a laptop's tilt sensor

_STYLE_BY_VENDOR: Final[dict[int, Style]] = {
    0x045E: "xbox",
    0x054C: "playstation",
    0x057E: "switch",
}
_STYLE_BY_WORD: Final[dict[str, Style]] = {
    **dict.fromkeys(("xbox", "x-box", "xinput", "steam"), "xbox"),
    **dict.fromkeys(("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"), "playstation"),
    **dict.fromkeys(("switch", "joy-con"), "switch"),
}

EVENTS: Final = frozenset(
    (
        *(pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION),
        *(pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION),
    )
)


class Pad:
    def __init__(self, index: int, joystick: JoystickType) -> None:
        self._joystick = joystick
        self._controller = controller.Controller(index) if controller.is_controller(index) else None
        name, guid = joystick.get_name() or "Pad", joystick.get_guid()
        self.device = Device(f"pad:{joystick.get_instance_id()}", name, _style(name, guid), guid)
        self._pressed: set[str] = set()
        self._axes: dict[int, float] = {}
        self._direction = 0
        self._menu_direction = 0
        self._aiming = False

    def read(self, event: Event) -> list[tuple[str, bool]]:
        """The buttons that the event presses (True) or releases."""
        # A mapped pad sends everything twice, once in the joystick's own numbering.
        states = self._read_mapped(event) if self._controller else self._read_unmapped(event)
        changes = [
            (name, down)
            for name, down in states.items()
            if name and down != (name in self._pressed)
        ]
        self._pressed ^= {name for name, _ in changes}
        return changes

    def direction(self, deadzone_percent: int) -> int:
        self._direction = sticks.direction(*self._stick(0), deadzone_percent, self._direction)
        return self._direction

    def new_menu_direction(self, deadzone_percent: int) -> int | None:
        """The left stick's direction out of four, 0 for the centre, or None if it is unchanged."""
        firm, before = max(deadzone_percent, FIRM_TILT_PERCENT), self._menu_direction
        self._menu_direction = sticks.direction(*self._stick(0), firm, before, sticks.FOUR_WAY)
        return None if self._menu_direction == before else self._menu_direction

    def aim(self, deadzone_percent: int) -> int:
        firm = max(deadzone_percent, FIRM_TILT_PERCENT)
        self._aiming = sticks.is_tilted(*self._stick(1), firm, self._aiming)
        return sticks.aim_along(*self._stick(1)) if self._aiming else 0

    def rumble(self, strength: float, milliseconds: int) -> None:
        self._joystick.rumble(strength, strength, milliseconds)

    def close(self) -> None:
        if self._controller:
            self._controller.quit()
        self._joystick.quit()

    def _stick(self, number: int) -> tuple[float, float]:
        return self._axes.get(2 * number, 0), self._axes.get(2 * number + 1, 0)

    def _read_mapped(self, event: Event) -> dict[str, bool]:
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            return {_BUTTON_NAMES.get(event.button, ""): event.type == pygame.CONTROLLERBUTTONDOWN}
        if event.type == pygame.CONTROLLERAXISMOTION:
            self._axes[event.axis] = position = event.value / _AXIS_MAX
            if name := _TRIGGER_NAMES.get(event.axis):
                edge = TRIGGER_RELEASE if name in self._pressed else TRIGGER_PRESS
                return {name: position > edge}
        return {}

    def _read_unmapped(self, event: Event) -> dict[str, bool]:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            return {_UNMAPPED_NAMES.get(event.button, ""): event.type == pygame.JOYBUTTONDOWN}
        if event.type == pygame.JOYHATMOTION and event.hat == 0:
            x, y = event.value
            return {"dpad_left": x < 0, "dpad_right": x > 0, "dpad_up": y > 0, "dpad_down": y < 0}
        # Further axes may be throttles that rest at one end, so they never aim.
        if event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._axes[event.axis] = event.value
        return {}


def start() -> None:
    """Start SDL's pad support and nothing else. Without it, the keyboard still plays."""
    # SDL otherwise reports a Nintendo pad's buttons by their letters, which are swapped.
    os.environ["SDL_GAMECONTROLLER_USE_BUTTON_LABELS"] = "0"
    with suppress(pygame.error):
        pygame.joystick.init()
        controller.init()


def scan(known: dict[int, Pad]) -> dict[int, Pad]:
    """The pads plugged in now, by instance. The index in a hot-plug event may be out of date."""
    found = {}
    for index in range(pygame.joystick.get_count() if controller.get_init() else 0):
        with suppress(pygame.error):  # unplugged just now, or not ours to open
            joystick = pygame.joystick.Joystick(index)
            instance = joystick.get_instance_id()
            if joystick.get_numbuttons() >= _MIN_BUTTONS:
                found[instance] = known.get(instance) or Pad(index, joystick)
    return found


def _style(name: str, guid: str) -> Style:
    vendor = int.from_bytes(bytes.fromhex(guid)[4:6], "little")
    by_name = (style for word, style in _STYLE_BY_WORD.items() if word in name.lower())
    return _STYLE_BY_VENDOR.get(vendor) or next(by_name, "snes")
