"""Opens pads, and reads their SDL events as named buttons and stick positions."""

import os
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Final

import pygame
from pygame._sdl2 import controller
from pygame.event import Event
from pygame.joystick import JoystickType

from riftrune.engine.input import sdl, sticks
from riftrune.engine.input.device import Device, DeviceStyle
from riftrune.engine.input.menu import Action
from riftrune.engine.input.names import PAD_BUTTONS, STICK_AXES, PadLayout, parse_raw, raw_name
from riftrune.engine.input.sticks import Axis, TiltFilter

Layouts = Mapping[str, PadLayout]  # by model
Edges = list[tuple[str, bool]]  # the inputs that were pressed (True) or released

TRIGGER_PRESS: Final = 0.4
TRIGGER_RELEASE: Final = 0.25
# A thumb that only brushes a stick must neither aim nor move a menu's cursor.
FIRM_TILT_PERCENT: Final = 50

_MENU_DIRECTIONS: Final[tuple[Action, ...]] = ("up", "right", "down", "left")
_AXIS_MAX: Final = 32767
_BUTTON_NAMES: Final = {code: name for name, code in PAD_BUTTONS.items()}
_TRIGGER_NAMES: Final = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "left_trigger",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "right_trigger",
}
# The usual order of the cheap pads that SDL has no mapping for.
_FALLBACK_BUTTONS: Final = (
    *("north", "east", "south", "west"),
    *("left_shoulder", "right_shoulder", "left_trigger", "right_trigger"),
    *("back", "start", "left_stick", "right_stick"),
    *("paddle_1", "paddle_2", "paddle_3", "paddle_4"),
)
_FALLBACK_LAYOUT: Final = {
    **{name: raw_name("button", number) for number, name in enumerate(_FALLBACK_BUTTONS)},
    **{f"dpad_{side}": raw_name("hat", 0, side) for side in ("up", "down", "left", "right")},
    # Further axes may be throttles, so they never aim.
    "left_stick_x": raw_name("axis", 0, "plus"),
    "left_stick_y": raw_name("axis", 1, "plus"),
}
_MIN_BUTTONS: Final = 4  # fewer is a pedal or a laptop's tilt sensor

_STYLE_BY_VENDOR: Final[dict[int, DeviceStyle]] = {
    0x045E: "xbox",
    0x054C: "playstation",
    0x057E: "switch",
}
_STYLE_BY_WORD: Final[dict[str, DeviceStyle]] = {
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
    """Its inputs have standard names such as "south", and raw ones such as "button_2".

    The standard ones come from the player's layout for its model, else from SDL's mapping, else
    from the usual order of cheap pads.
    """

    def __init__(self, index: int, joystick: JoystickType, layouts: Layouts) -> None:
        self._joystick = joystick
        self._controller = controller.Controller(index) if controller.is_controller(index) else None
        name, guid = joystick.get_name() or "Pad", joystick.get_guid()
        self.device = Device(f"pad:{joystick.get_instance_id()}", name, _style(name, guid), guid)
        self._custom_layout = layouts.get(guid)
        sdl.library().SDL_JoystickUpdate()  # until then, a pad that was just opened reads as zeros
        self._raw_axes = [Axis(joystick.get_axis(n)) for n in range(joystick.get_numaxes())]
        self._mapped_axes = [
            Axis(self._controller.get_axis(number) / _AXIS_MAX if self._controller else 0)
            for number in range(len(STICK_AXES))
        ]
        # A button that is down already may be a switch that always is.
        self.pressed = {
            raw_name("button", number)
            for number in range(joystick.get_numbuttons())
            if joystick.get_button(number)
        }
        self._held_ticks: dict[int, int] = {}  # of the raw buttons
        self._move_filter, self._menu_filter, self._aim_filter = (TiltFilter() for _ in range(3))
        self._move_sector: int | None = None
        self._menu_sector: int | None = None

    @property
    def is_known(self) -> bool:
        """Whether its layout is more than a guess."""
        return self._layout is not _FALLBACK_LAYOUT

    @property
    def longest_hold_ticks(self) -> int:
        return max(self._held_ticks.values(), default=0)

    def read(self, event: Event) -> Edges:
        # A mapped pad sends everything twice, once in the joystick's own numbering.
        raw = self._read_raw(event)
        return self._edges(raw if self._layout else raw | self._read_mapped(event))

    def tick(self, layouts: Layouts, is_idle: bool) -> Edges:
        """`is_idle` says that no match is on, so that nobody has a reason to hold a stick."""
        self._held_ticks = {number: ticks + 1 for number, ticks in self._held_ticks.items()}
        states = {}
        if self._custom_layout != (layout := layouts.get(self.device.model)):
            self._custom_layout = layout
            states = {name: False for name in sorted(self.pressed) if not parse_raw(name)}
        for axis in self._mapped_axes:
            axis.tick(may_rest_off_centre=False)
        for number, axis in enumerate(self._raw_axes):
            travel = axis.travel
            axis.tick(is_idle and not self.is_known)
            if axis.travel != travel:
                states |= self._axis_as_buttons(number)
        return self._edges(states)

    def move_sector(self, deadzone_percent: int) -> int | None:
        """The left stick's direction out of eight, clockwise from up; None at the centre."""
        tilt = self._move_filter(self._stick(0), deadzone_percent)
        self._move_sector = sticks.sector(tilt, self._move_sector, 8)
        return self._move_sector

    def poll_menu_direction(self, deadzone_percent: int) -> bool:
        """Update `menu_direction` from the left stick, and say whether it changed."""
        tilt = self._menu_filter(self._stick(0), max(deadzone_percent, FIRM_TILT_PERCENT))
        before = self._menu_sector
        self._menu_sector = sticks.sector(tilt, before, len(_MENU_DIRECTIONS))
        return self._menu_sector != before

    @property
    def menu_direction(self) -> Action | None:
        return None if self._menu_sector is None else _MENU_DIRECTIONS[self._menu_sector]

    def aim(self, deadzone_percent: int) -> sticks.Position | None:
        return self._aim_filter(self._stick(1), max(deadzone_percent, FIRM_TILT_PERCENT))

    def rumble(self, strength: float, milliseconds: int) -> None:
        self._joystick.rumble(strength, strength, milliseconds)

    def close(self) -> None:
        if self._controller:
            self._controller.quit()
        self._joystick.quit()

    @property
    def _layout(self) -> PadLayout | None:
        """None while SDL's mapping is in use."""
        return self._custom_layout or (None if self._controller else _FALLBACK_LAYOUT)

    def _edges(self, states: dict[str, bool]) -> Edges:
        edges = [(name, down) for name, down in states.items() if down != (name in self.pressed)]
        changed = dict(edges)
        edges += [
            (name, changed[raw])
            for name, raw in (self._layout or {}).items()
            if raw in changed and name not in STICK_AXES and changed[raw] != (name in self.pressed)
        ]
        self.pressed ^= {name for name, _ in edges}
        return edges

    def _stick(self, number: int) -> sticks.Position:
        return self._stick_axis(2 * number), self._stick_axis(2 * number + 1)

    def _stick_axis(self, index: int) -> float:
        if not (layout := self._layout):
            return self._mapped_axes[index].tilt
        match parse_raw(layout.get(STICK_AXES[index], "")):
            case _, number, side if number < len(self._raw_axes):
                return self._raw_axes[number].tilt * (1 if side == "plus" else -1)
        return 0

    def _axis_as_buttons(self, number: int) -> dict[str, bool]:
        """An axis as two buttons."""
        travel = self._raw_axes[number].travel
        plus, minus = raw_name("axis", number, "plus"), raw_name("axis", number, "minus")
        return {plus: self._is_pulled(plus, travel), minus: self._is_pulled(minus, -travel)}

    def _is_pulled(self, name: str, fraction: float) -> bool:
        return fraction > (TRIGGER_RELEASE if name in self.pressed else TRIGGER_PRESS)

    def _read_mapped(self, event: Event) -> dict[str, bool]:
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            name = _BUTTON_NAMES.get(event.button)
            return {name: event.type == pygame.CONTROLLERBUTTONDOWN} if name else {}
        if event.type == pygame.CONTROLLERAXISMOTION:
            if name := _TRIGGER_NAMES.get(event.axis):
                return {name: self._is_pulled(name, event.value / _AXIS_MAX)}
            self._mapped_axes[event.axis].value = event.value / _AXIS_MAX
        return {}

    def _read_raw(self, event: Event) -> dict[str, bool]:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            name, down = raw_name("button", event.button), event.type == pygame.JOYBUTTONDOWN
            if not down:
                self._held_ticks.pop(event.button, None)
            elif name not in self.pressed:
                self._held_ticks[event.button] = 0
            return {name: down}
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            sides = {"left": x < 0, "right": x > 0, "up": y > 0, "down": y < 0}
            return {raw_name("hat", event.hat, side): down for side, down in sides.items()}
        if event.type == pygame.JOYAXISMOTION:
            self._raw_axes[event.axis].value = event.value
            return self._axis_as_buttons(event.axis)
        return {}


def allow_rumble(is_allowed: bool) -> None:
    """Over Bluetooth, a PS4 or PS5 pad rumbles only in its extended mode.

    That mode hides the pad from some other programs until it is switched off, so it is entered
    only for a player who wants rumble.
    """
    sdl.library().SDL_SetHint(b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", b"1" if is_allowed else b"0")


def start() -> None:
    """Start SDL's pad support and nothing else. Without it, the keyboard still plays."""
    # SDL otherwise reports a Nintendo pad's buttons by their letters, which are swapped.
    os.environ["SDL_GAMECONTROLLER_USE_BUTTON_LABELS"] = "0"
    with suppress(pygame.error):
        pygame.joystick.init()
        controller.init()


def scan(known: dict[int, Pad], layouts: Layouts = MappingProxyType({})) -> dict[int, Pad]:
    """The pads plugged in now, by instance. The index in a hot-plug event may be out of date."""
    found = {}
    for index in range(pygame.joystick.get_count() if controller.get_init() else 0):
        with suppress(pygame.error):  # unplugged just now, or not ours to open
            joystick = pygame.joystick.Joystick(index)
            instance = joystick.get_instance_id()
            if joystick.get_numbuttons() >= _MIN_BUTTONS:
                found[instance] = known.get(instance) or Pad(index, joystick, layouts)
    return found


def _style(name: str, guid: str) -> DeviceStyle:
    vendor = int.from_bytes(bytes.fromhex(guid)[4:6], "little")
    by_name = (style for word, style in _STYLE_BY_WORD.items() if word in name.lower())
    return _STYLE_BY_VENDOR.get(vendor) or next(by_name, "snes")
