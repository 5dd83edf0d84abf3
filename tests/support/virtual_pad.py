"""A pad that exists only inside SDL, so that tests take the same path as real hardware.

Create the `InputHub` first. Each change reaches pygame's event queue at once.
"""

import ctypes
from ctypes import CFUNCTYPE, c_char_p, c_int, c_int16, c_uint16, c_uint32, c_void_p

from riftrune.engine.input.sdl import library
from riftrune.sim import buttons

# Vendor, product and name
GENERIC = (0x1234, 0x0001, "Retro Pad")
XBOX = (0x045E, 0x02EA, "Xbox One Controller")
PLAYSTATION = (0x054C, 0x09CC, "Wireless Controller")
SWITCH = (0x057E, 0x2009, "Pro Controller")

# SDL's own numbers, written out so that a slip in the game's tables cannot hide here.
SDL_BUTTONS = {
    buttons.B: 0,
    buttons.A: 1,
    buttons.Y: 2,
    buttons.X: 3,
    buttons.SELECT: 4,
    buttons.START: 6,
    buttons.L: 9,
    buttons.R: 10,
    buttons.UP: 11,
    buttons.DOWN: 12,
    buttons.LEFT: 13,
    buttons.RIGHT: 14,
}
SDL_TRIGGERS = {buttons.LT: 4, buttons.RT: 5}
_GAME_CONTROLLER = 1
_Rumble = CFUNCTYPE(c_int, c_void_p, c_uint16, c_uint16)


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc"""

    _fields_ = (
        *((name, c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, c_uint16) for name in ("vendor", "product", "padding")),
        ("button_mask", c_uint32),
        ("axis_mask", c_uint32),
        ("name", c_char_p),
        *((name, c_void_p) for name in ("userdata", "update", "set_player_index")),
        ("rumble", _Rumble),
        *((name, c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


class _Guid(ctypes.Structure):
    _fields_ = (("data", ctypes.c_uint8 * 16),)


class VirtualPad:
    """`with VirtualPad() as pad:` plugs it in for the block."""

    def __init__(self, model=GENERIC, *, mapped=True):
        self.rumbles = []  # the strengths asked for, from 0 to 1
        self._sdl = library()
        self._sdl.SDL_JoystickOpen.restype = c_void_p
        self._sdl.SDL_JoystickGetGUID.restype = _Guid
        self._joystick = None
        vendor, product, name = model
        self._description = _Description(
            version=1,
            type=_GAME_CONTROLLER if mapped else 0,
            axes=6,
            buttons=15,
            hats=0 if mapped else 1,
            vendor=vendor,
            product=product,
            name=name.encode(),
            rumble=_Rumble(self._on_rumble),
        )

    def __enter__(self):
        return self.plug()

    def __exit__(self, *_):
        self.unplug()

    def plug(self):
        # A test's window may never get the focus.
        self._sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        index = self._sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        assert index >= 0, "SDL refused the virtual pad; is there a InputHub yet?"
        self._joystick = c_void_p(self._sdl.SDL_JoystickOpen(index))
        self.instance = self._sdl.SDL_JoystickInstanceID(self._joystick)
        self.device_id = f"pad:{self.instance}"
        self.hold(0)
        return self

    def unplug(self):
        if self._joystick is None:
            return
        indices = range(self._sdl.SDL_NumJoysticks())
        instances = [self._sdl.SDL_JoystickGetDeviceInstanceID(index) for index in indices]
        self._sdl.SDL_JoystickDetachVirtual(instances.index(self.instance))
        self._sdl.SDL_JoystickClose(self._joystick)
        self._joystick = None

    @property
    def guid(self):
        return bytes(self._sdl.SDL_JoystickGetGUID(self._joystick).data).hex()

    def hold(self, bits):
        """Hold exactly these `sim.buttons`, as they lie in the default layout."""
        for bit, number in SDL_BUTTONS.items():
            self._sdl.SDL_JoystickSetVirtualButton(self._joystick, number, bool(bits & bit))
        self._move({axis: 1 if bits & bit else -1 for bit, axis in SDL_TRIGGERS.items()})

    def tap(self, bits):
        self.hold(bits)
        self.hold(0)

    def stick(self, x, y, *, right=False):
        """Tilt a stick; x runs right and y down, from -1 to 1."""
        self._move({2: x, 3: y} if right else {0: x, 1: y})

    def trigger(self, bit, share):
        self._move({SDL_TRIGGERS[bit]: 2 * share - 1})

    def button(self, number, down):
        """Set a button by the joystick's own numbering."""
        self._sdl.SDL_JoystickSetVirtualButton(self._joystick, number, down)
        self._sdl.SDL_JoystickUpdate()

    def axis(self, number, position):
        """Set an axis by the joystick's own numbering."""
        self._move({number: position})

    def hat(self, sdl_hat_bits):
        self._sdl.SDL_JoystickSetVirtualHat(self._joystick, 0, sdl_hat_bits)
        self._sdl.SDL_JoystickUpdate()

    def _move(self, positions):
        for axis, position in positions.items():
            value = c_int16(round(position * 32767))
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, axis, value)
        self._sdl.SDL_JoystickUpdate()

    def _on_rumble(self, _userdata, low, _high):
        self.rumbles.append(low / 0xFFFF)
        return 0
