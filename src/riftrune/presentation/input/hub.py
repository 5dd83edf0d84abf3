"""Turns pygame's keyboard, mouse and pad events into button bits in play, and presses in menus."""

from typing import Final, Literal, NamedTuple

import pygame
from pygame.event import Event

from riftrune.engine.input import menu, mouse, pads
from riftrune.engine.input.device import KEYBOARD_1, KEYBOARD_2, KEYBOARDS, PAD_PROFILES, Device
from riftrune.engine.input.latch import Latch
from riftrune.engine.input.menu import Action, Press, PressQueue
from riftrune.engine.input.mirrors import MirrorDetector
from riftrune.engine.input.names import SCANCODES, parse_raw
from riftrune.engine.input.seating import Seating
from riftrune.engine.timing import TICK_RATE
from riftrune.match.tap_guard import ScreenTapGuard
from riftrune.presentation.input.menu_keys import ACTION_OF_SLOT, FIXED_KEYS, press_of_key
from riftrune.presentation.input.prompts import Prompts
from riftrune.presentation.input.sticks import stick_bits
from riftrune.profile.controls import (
    KEYBOARD_PROFILES,
    SLOT_BITS,
    SLOT_SHORTCUTS,
    Binding,
)
from riftrune.profile.home import Home
from riftrune.profile.profiles import Profile
from riftrune.sim import buttons

_KEY_NAMES: Final = {code: name for name, code in SCANCODES.items()}
_SHORTCUTS: Final = *SLOT_SHORTCUTS.values(), buttons.SIDEARM
_ACTIONS_IN_PLAY: Final = ("start", "select")
# Until `take`, a device's second set of directions (the stick, or the arrows) has the walking bits.
_BOTH_SETS: Final = buttons.DIRECTIONS | buttons.DIRECTIONS << buttons.WALK_SHIFT
_SPARE_KEYS: Final[dict[str, int]] = {
    **{str(key): buttons.BY_NAME[key] << buttons.WALK_SHIFT for key in menu.DIRECTIONS},
    "enter": buttons.B,
}
# These count on resuming even if they went down in the menu. The others would act at once.
_MODIFIERS: Final = _BOTH_SETS | buttons.SHOULDERS | buttons.LT
_STICK: Final = "stick"
_MOUSE: Final = "mouse"


class InputChange(NamedTuple):
    """`seat` is the seat that a pad has just taken over or left orphaned."""

    kind: Literal["plugged", "unplugged", "focus_lost", "bound", "capture_cancelled", "raw_press"]
    device: Device | None = None
    seat: int | None = None
    raw: str = ""


class InputHub:
    """Hand it every event. Then, once a tick, call `menu_presses`, and `take` for each player.

    Bindings, deadzone and rumble are read from `home` at each use, so changes apply at once.
    """

    def __init__(self, home: Home) -> None:
        self.seating = Seating()
        self.prompts = Prompts(home, self.seating)
        self.mouse = mouse.Mouse()
        self._last_used: Device | None = None
        self.capturing: Binding | None = None
        self._capturing_for: Profile | None = None
        self.captures_raw = False  # pads then work no menu, and report their raw presses
        self._home = home
        self._playing = False
        self._menu = PressQueue()
        self._latches = {device: Latch() for device in KEYBOARDS.values()}
        self._shortcuts = Latch()  # one bit for each number
        self._pads: dict[int, pads.Pad] = {}
        self._mirrors = MirrorDetector()
        self._withheld: dict[Device, str] = {}  # the last press of each suspected mirror
        self._tap_guard = ScreenTapGuard()
        # What the match saw last, so that it can go on from there after a pause.
        self._taken: dict[Device, int] = {}
        self._taken_shortcuts = 0
        self._used_directions: dict[Device, int] = {}  # of both sets, in this match
        self._mouse_at_pause = False, False
        self._rumbles = home.settings.rumble > 0
        pads.allow_rumble(self._rumbles)
        pads.start()
        self._rescan()

    @property
    def devices(self) -> list[Device]:
        """The two keyboard halves, then the pads in the order of their arrival, without mirrors."""
        return [device for device in self._latches if not self._mirrors.is_mirror(device)]

    @property
    def last_used(self) -> Device:
        return self._last_used or KEYBOARD_1

    @last_used.setter
    def last_used(self, device: Device) -> None:
        self._last_used = device

    @property
    def prompted(self) -> Device:
        """Whose buttons prompts name: the device last used, and until there is one, any pad."""
        return self._last_used or next((one for one in self.devices if one.is_pad), KEYBOARD_1)

    @property
    def is_key_held(self) -> bool:
        """Whether any key that is bound to a button is down."""
        return any(self._latches[device].held for device in KEYBOARDS.values())

    def handle(self, event: Event) -> list[InputChange]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.scancode in _KEY_NAMES:
            return self._on_key(_KEY_NAMES[event.scancode], event.type == pygame.KEYDOWN)
        if event.type in pads.EVENTS and (pad := self._pads.get(event.instance_id)):
            return self._on_pad(pad, pad.read(event))
        if event.type in mouse.EVENTS:
            return self._on_mouse(event)
        if event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            return self._rescan()
        if event.type == pygame.WINDOWFOCUSLOST:
            self._lose_focus()
            return [InputChange("focus_lost")]
        return []

    def set_playing(self, playing: bool) -> None:
        """Switch between menus and play.

        What is held on both sides of a pause was held throughout. The press that closes a menu
        does not carry over.
        """
        if playing == self._playing:
            return
        self._playing = playing
        self._forget_menu_input()
        if playing:
            self._resume()
        else:
            self._mouse_at_pause = self.mouse.held, self.mouse.right_held

    def end_match(self) -> None:
        """What was held in this match means nothing to the next."""
        self._taken, self._taken_shortcuts, self._mouse_at_pause = {}, 0, (False, False)
        self._used_directions = {}

    def take(self, device: Device, is_split: bool = False) -> int:
        """The device's button bits for the next tick; none once it is unplugged.

        An online match goes on behind a menu, and gets the buttons that are still held from play.
        `is_split` has the stick or WASD walk, and the D-pad or the arrows draw. That begins once
        both have been used, so that a device with only one set of directions can still do both.
        """
        if device not in self._latches or self._mirrors.is_mirror(device):
            return 0
        latch = self._latches[device]
        if not self._playing:
            if device in self._taken:
                self._taken[device] &= latch.held & ~_BOTH_SETS
            return self._taken.get(device, 0)
        bits = latch.take()
        self._taken[device] = bits & ~(buttons.START | buttons.SELECT)
        # Sticks are sampled, not latched: x and y arrive apart, and between them lies nonsense.
        if pad := self._pad_of(device):
            bits |= stick_bits(pad, self._home.settings.deadzone)
        first, second = bits & buttons.DIRECTIONS, buttons.walk_keys(bits)
        used = self._used_directions[device] = self._used_directions.get(device, 0) | bits
        bits &= ~_BOTH_SETS
        if not (is_split and used & buttons.DIRECTIONS and buttons.walk_keys(used)):
            return bits | first | second
        draws, walks = (first, second) if pad else (second, first)
        return bits | buttons.SPLIT_STEERING | draws | walks << buttons.WALK_SHIFT

    def take_shortcuts(self) -> list[int]:
        """The shortcuts that the left half of the keyboard and the mouse hold, the mouse's last."""
        if not self._playing:
            return []
        held = self._taken_shortcuts = self._shortcuts.take()
        return [number for number in _SHORTCUTS if held >> number & 1]

    def menu_presses(self) -> list[Press]:
        """The presses of this tick. In play there are only start and select, from any device."""
        if self._rumbles != (rumbles := self._home.settings.rumble > 0):
            self._rumbles = rumbles
            pads.allow_rumble(rumbles)
        self._tap_guard.tick(is_in_menu=not self._playing)
        for device in self._mirrors.tick():
            self._hand_over_withheld(device)
        is_idle = not (self._playing or self._taken)
        for pad in self._pads.values():
            self._on_pad(pad, pad.tick(self._home.controls.layouts, is_idle))
            if pad.poll_menu_direction(self._home.settings.deadzone):
                self._on_tilt(pad.device, pad.menu_direction)
        return self._menu.take()

    def held_buttons(self, device: Device) -> int:
        return self._latches[device].held if device in self._latches else 0

    def is_down(self, device: Device, name: str) -> bool:
        """Whether a pad holds a standard or a raw input."""
        pad = self._pad_of(device)
        return pad is not None and name in pad.pressed

    def hold_ticks(self, device: Device) -> int:
        """For how long a pad has held a button, mapped or not, unless it is scrolling a menu."""
        pad = self._pad_of(device)
        return pad.longest_hold_ticks if pad and not self._menu.is_repeating(device) else 0

    def rumble(self, device: Device, percent: int, frames: int) -> None:
        strength = percent * self._home.settings.rumble / 100**2
        if strength > 0 and frames > 0 and (pad := self._pad_of(device)):
            pad.rumble(min(strength, 1), frames * 1000 // TICK_RATE)

    def capture(self, profile: str, slot: str, owner: Profile | None = None) -> None:
        """Bind the next key or pad button to the slot, of `owner` if there is one, and save.

        Escape (except for Start), a click, or a pad button in place of a key cancels.
        """
        self.capturing, self._capturing_for = Binding(profile, slot), owner
        self._forget_menu_input()

    def close(self) -> None:
        for pad in self._pads.values():
            pad.close()
        self._pads.clear()

    def _on_key(self, key: str, down: bool) -> list[InputChange]:
        if not down:
            for device in KEYBOARDS.values():
                self._release(device, key)
            self._shortcuts.hold(key, 0)
            return []
        if self.capturing:
            for_keyboard = self.capturing.profile in KEYBOARD_PROFILES
            if key == "escape" and not (for_keyboard and self.capturing.slot == "start"):
                return self._end_capture(None)
            return self._end_capture(key) if for_keyboard else []
        if self._playing:
            self._tap_guard.note(KEYBOARD_1, key)
        binding = self._binding(KEYBOARD_1, key)
        second_half_seated = self.seating.seat_of(KEYBOARD_2) is not None
        spare = 0 if second_half_seated else _spare_button(key, binding)
        if spare:
            self._latches[KEYBOARD_1].hold(key, spare)
        elif binding and binding.slot in SLOT_SHORTCUTS:
            self._shortcuts.hold(key, 1 << SLOT_SHORTCUTS[binding.slot])
        elif binding:
            self._latches[KEYBOARDS[binding.profile]].hold(key, SLOT_BITS[binding.slot])
        if not self._playing:
            if press := press_of_key(key, binding, second_half_seated):
                self._press(press.device, press.action, key)
        elif binding and not spare:
            self._press(KEYBOARDS[binding.profile], ACTION_OF_SLOT.get(binding.slot), key)
            self.mouse.aiming &= binding != (KEYBOARD_1.id, "b")
        elif key == "escape":
            self._press(KEYBOARD_1, "start", key)
        return []

    def _on_pad(self, pad: pads.Pad, edges: pads.Edges) -> list[InputChange]:
        changes = []
        for name, down in edges:
            if not parse_raw(name):
                changes += self._on_pad_button(pad.device, name, down)
            elif down:
                self._look_for_mirror(pad, name)
                if self.captures_raw:
                    changes.append(InputChange("raw_press", pad.device, raw=name))
        return changes

    def _look_for_mirror(self, pad: pads.Pad, raw: str) -> None:
        for seated in self.seating.seated.values():
            self._mirrors.trust(seated)
        for mirror in self._mirrors.press(pad.device, raw, pad.is_known, not self._playing):
            # Its own press may have come first, and still waits for the tick.
            self._latches[mirror].restart()
            self._menu.forget(mirror)
            if self.last_used == mirror:
                self.last_used = self._mirrors.original_of(mirror)

    def _hand_over_withheld(self, device: Device) -> None:
        if name := self._withheld.pop(device, None):
            self._on_pad_button(device, name, True)
            if not self.is_down(device, name):
                self._release(device, name)

    def _on_pad_button(self, device: Device, name: str, down: bool) -> list[InputChange]:
        if not down:
            self._release(device, name)
        elif self._mirrors.is_mirror(device):
            self._withheld[device] = name
        elif self.capturing:
            return self._end_capture(name if self.capturing.profile in PAD_PROFILES else None)
        elif not self.captures_raw and (binding := self._binding(device, name)):
            if self._playing:
                self._tap_guard.note(device, name)
            self._latches[device].hold(name, SLOT_BITS[binding.slot])
            self._press(device, ACTION_OF_SLOT.get(binding.slot), name)
        return []

    def _on_mouse(self, event: Event) -> list[InputChange]:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT
        if clicked and self.capturing:
            return self._end_capture(None)
        if clicked:
            self.last_used, source = KEYBOARD_1, f"{_MOUSE}_{event.button}"
            if self._playing:
                self._tap_guard.note(KEYBOARD_1, source)
            elif self._tap_guard.swallows(KEYBOARD_1, source):
                return []
        self.mouse.handle(event)
        if self._playing and clicked and not self.mouse.attacks:
            self.mouse.release()  # or it would attack, once what was clicked has closed
        self._latch_mouse()
        return []

    def _latch_mouse(self) -> None:
        left, right = (
            self.mouse.attacks * held for held in (self.mouse.held, self.mouse.right_held)
        )
        self.mouse.aiming |= self._playing and bool(left or right)
        self._latches[KEYBOARD_1].hold(_MOUSE, left * buttons.B)
        self._shortcuts.hold(_MOUSE, right << buttons.SIDEARM)

    def _press(self, device: Device, action: Action | None, source: str) -> None:
        self.last_used = device
        if action is None or (self._playing and action not in _ACTIONS_IN_PLAY):
            return
        if self._playing:
            self._tap_guard.forget(device)
        elif action in menu.DIRECTIONS:
            self._tap_guard.move_cursor(device)
        elif self._tap_guard.swallows(device, source):
            return
        self._menu.press(Press(device, action), source)

    def _release(self, device: Device, source: str) -> None:
        self._latches[device].hold(source, 0)
        self._menu.release(device, source)

    def _on_tilt(self, device: Device, direction: Action | None) -> None:
        self._menu.release(device, _STICK)
        if direction and not (
            self.capturing or self.captures_raw or self._mirrors.is_mirror(device)
        ):
            self._press(device, direction, _STICK)

    def _end_capture(self, name: str | None) -> list[InputChange]:
        binding, self.capturing = self.capturing, None
        if binding is None or name is None:
            return [InputChange("capture_cancelled")]
        device, slot = self._capturing_for or binding.profile, binding.slot
        self._home.rebind(device, lambda controls, table: controls.rebound(table, slot, name))
        self._home.save()
        return [InputChange("bound")]

    def _forget_menu_input(self) -> None:
        for device in self._latches:
            self._menu.forget(device)
        for pad in self._pads.values():  # a stick that is tilted already is no press
            pad.poll_menu_direction(self._home.settings.deadzone)
        self.mouse.take()

    def _resume(self) -> None:
        self.mouse.held &= self._mouse_at_pause[0]
        self.mouse.right_held &= self._mouse_at_pause[1]
        self._latch_mouse()
        for device, latch in self._latches.items():
            taken = self._taken.get(device, 0)
            for key in FIXED_KEYS:  # Space closes a menu, and is R in play
                latch.limit(key, taken | _BOTH_SETS)
            # Only the button that closed the menu must not go on into play.
            is_bystander = device.is_pad and device != self.last_used
            latch.restart(keep=latch.held if is_bystander else taken | _MODIFIERS)
        self._shortcuts.restart(keep=self._taken_shortcuts)

    def _lose_focus(self) -> None:
        """Keys and mouse buttons are now released unseen. A pad's releases still arrive."""
        self._forget_menu_input()
        for device in KEYBOARDS.values():
            self._latches[device].restart()
        self._shortcuts.restart()
        self.mouse.release()

    def _rescan(self) -> list[InputChange]:
        before, self._pads = self._pads, pads.scan(self._pads, self._home.controls.layouts)
        changes = []
        for pad in (pad for instance, pad in before.items() if instance not in self._pads):
            pad.close()
            del self._latches[pad.device]
            self._menu.forget(pad.device)
            self._mirrors.forget(pad.device)
            if self.last_used == pad.device:
                self._last_used = None
            changes.append(InputChange("unplugged", pad.device, self.seating.unplug(pad.device)))
        for pad in (pad for instance, pad in self._pads.items() if instance not in before):
            self._latches[pad.device] = Latch()
            seated, seat = self.seating.seated, self.seating.adopt(pad.device)
            if seat is not None and seated[seat] in self._taken:
                self._taken[pad.device] = self._taken.pop(seated[seat])
            changes.append(InputChange("plugged", pad.device, seat))
        return changes

    def _pad_of(self, device: Device) -> pads.Pad | None:
        return next((pad for pad in self._pads.values() if pad.device == device), None)

    def _binding(self, device: Device, name: str) -> Binding | None:
        controls, table = self._home.bindings_of(self.seating.profile_of(device))
        return next(iter(controls.users(table, name)), None)


def _spare_button(key: str, binding: Binding | None) -> int:
    """Whoever has the keyboard alone may go on with the keys that worked the menus."""
    is_free = binding is None or binding == (KEYBOARD_2.id, key)
    return _SPARE_KEYS.get(key, 0) if is_free else 0
