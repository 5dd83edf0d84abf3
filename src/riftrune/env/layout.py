"""What each number of an action and an observation means. Saved policies depend on all of it.

Each table lists its fields in order, with the simulation's value that an agent sees as 1.
"""

from itertools import product
from typing import Final

import numpy as np

from riftrune.sim import buttons
from riftrune.sim.state import FULL_MAGIC, SPELL_SLOTS
from riftrune.sim.units import FPS, ONE, TILE

BUTTONS: Final = ("up", "down", "left", "right", "A", "B", "X", "Y", "L", "R")
MAX_FRAME_SKIP: Final = 60
LIMIT: Final = 5.0  # of every observed value, either way

# Named here and not taken from the content, so that new content moves no field.
WEAPONS: Final = ("blade", "staff", "cannon", "claw", "shield_arm")
STATUSES: Final = (
    *("burn", "chill", "freeze", "stun", "armour_break", "invisibility", "blind"),
    *("ice_shield", "parry"),
)

FOES: Final = 3
SHOTS: Final = 4
ZONES: Final = 4
TILE_RADIUS: Final = 4

_LENGTH: Final = 10 * TILE
_SPEED: Final = _LENGTH // FPS
_POSITION: Final = {
    "present": 1,
    "x": _LENGTH,
    "y": _LENGTH,
    "distance": _LENGTH,
    "toward_x": ONE,
    "toward_y": ONE,
}
BODY: Final = _POSITION | {
    "speed_x": _SPEED,
    "speed_y": _SPEED,
    "face_x": ONE,
    "face_y": ONE,
    "health": 100 * ONE,
    "level": 1,
    "hitstun": FPS,
    "invulnerable": 1,
    "falling": 1,
    "locked": 1,
    **dict.fromkeys(STATUSES, 1),
}
# What a decoy copies from its owner.
FIGHTER: Final = {
    "magic": FULL_MAGIC,
    "magic_locked": 1,
    "mode_l": 1,
    "mode_r": 1,
    "busy_slots": SPELL_SLOTS,
    "attack_cooldown": FPS,
    "special_cooldown": FPS,
    "dodge_cooldown": FPS,
    "startup": FPS,
    "recovery": FPS,
    "crafting": 1,
    **dict.fromkeys(WEAPONS, 1),
}
PAD: Final = dict.fromkeys((*BUTTONS, "stroke0_x", "stroke0_y", "stroke1_x", "stroke1_y"), 1)
SHOT: Final = _POSITION | {"speed_x": _SPEED, "speed_y": _SPEED, "radius": _LENGTH}
ZONE_SHAPE: Final = {
    "radius": _LENGTH,
    "along_x": ONE,
    "along_y": ONE,
    "length": _LENGTH,
    "cone": 360,
    "time_left": FPS,
    "telegraph": 1,
}
ZONE: Final = _POSITION | ZONE_SHAPE | {"own": 1}
_AROUND: Final = range(-TILE_RADIUS, TILE_RADIUS + 1)
_TILES: Final = [f"{x},{y}" for y in _AROUND for x in _AROUND]

_PARTS: Final = {
    "self": BODY | FIGHTER,
    **{f"foe{number}": BODY | FIGHTER for number in range(FOES)},
    "pad": PAD,
    **{f"shot{number}": SHOT for number in range(SHOTS)},
    **{f"zone{number}": ZONE for number in range(ZONES)},
    "drop": dict.fromkeys(_TILES, 2),
    "height": dict.fromkeys(_TILES, 4),
}
FIELDS: Final = tuple(f"{part}.{name}" for part, fields in _PARTS.items() for name in fields)
UNITS: Final = tuple(unit for fields in _PARTS.values() for unit in fields.values())
_BITS: Final = [buttons.BY_NAME[name.lower()] for name in BUTTONS]
# One look-up both checks and converts an action, whether it holds integers, floats or bools.
_INPUTS: Final = {
    held: buttons.AUTO_LOCK | sum(bit for bit, down in zip(_BITS, held, strict=True) if down)
    for held in product((0, 1), repeat=len(BUTTONS))
}
_USUAL_TYPE: Final = np.dtype(np.int8)  # that of the action space
_BY_BYTES: Final = {bytes(held): bits for held, bits in _INPUTS.items()}


def input_of(action: object) -> int:
    """An action as the button bits that a pad would send. Raises ValueError."""
    try:
        if type(action) is np.ndarray and action.dtype is _USUAL_TYPE and action.ndim == 1:
            return _BY_BYTES[action.tobytes()]
        return _INPUTS[tuple(np.asarray(action).tolist())]
    except (KeyError, TypeError, ValueError):
        expected = f"{len(BUTTONS)} values of 0 or 1, for {', '.join(BUTTONS)}"
        raise ValueError(f"action: expected {expected}; found {action!r:.80}") from None
