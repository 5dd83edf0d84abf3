"""The two kinds of action, and the button bits that each stands for."""

from collections.abc import Callable
from itertools import product
from operator import index
from typing import Any, Final, Literal

import numpy as np

from riftrune.sim import buttons
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.state import Fighter

ActionKind = Literal["buttons", "discrete"]

MAX_FRAME_SKIP: Final = 60
BUTTONS: Final = ("up", "down", "left", "right", "A", "B", "X", "Y", "L", "R")
# The buttons that each discrete action holds. Saved policies depend on the order.
ACTIONS: Final[tuple[tuple[str, ...], ...]] = tuple(
    tuple(" ".join(reversed(parts)).split())
    for parts in product(
        ("", "L", "R", "L R"), ("", "A", "B", "X", "Y"), ("", "left", "right"), ("", "up", "down")
    )
)
# The next frame with X held opens the crafting panel.
BEFORE_PANEL_FRAMES: Final = PANEL_FRAMES - 1

_BITS: Final = {name: buttons.BY_NAME[name.lower()] for name in BUTTONS}
BUTTON_BITS: Final = sum(_BITS.values())
# One look-up both checks and converts an action, whether it holds integers, floats or bools.
_BY_FLAGS: Final = {
    held: buttons.AUTO_LOCK
    | sum(bit * down for bit, down in zip(_BITS.values(), held, strict=True))
    for held in product((0, 1), repeat=len(BUTTONS))
}
_USUAL_TYPE: Final = np.dtype(np.int8)  # that of the action space
_BY_BYTES: Final = {bytes(held): bits for held, bits in _BY_FLAGS.items()}
_BY_NUMBER: Final = {
    number: buttons.AUTO_LOCK | sum(_BITS[name] for name in names)
    for number, names in enumerate(ACTIONS)
}


def _input_of_flags(action: Any) -> int:
    try:
        if type(action) is np.ndarray and action.dtype is _USUAL_TYPE and action.ndim == 1:
            return _BY_BYTES[action.tobytes()]
        return _BY_FLAGS[tuple(np.asarray(action).tolist())]
    except (KeyError, TypeError, ValueError):
        expected = f"{len(BUTTONS)} values of 0 or 1, for {', '.join(BUTTONS)}"
        raise ValueError(f"action: expected {expected}; found {action!r:.80}") from None


def _input_of_number(action: Any) -> int:
    try:
        return _BY_NUMBER[index(action)]
    except (KeyError, TypeError):
        expected = f"a whole number, 0 to {len(ACTIONS) - 1}"
        raise ValueError(f"action: expected {expected}; found {action!r:.80}") from None


# Each turns an action into the bits that a pad would send, or raises ValueError.
READERS: Final[dict[ActionKind, Callable[[Any], int]]] = {
    "buttons": _input_of_flags,
    "discrete": _input_of_number,
}


def without_panel(fighter: Fighter, bits: int) -> int:
    """Lets go of X for the frame that would open the panel, which makes a special attack."""
    return bits & ~buttons.X if fighter.input_state.special_frames == BEFORE_PANEL_FRAMES else bits
