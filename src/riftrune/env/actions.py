"""An action as the input that a pad would send."""

from itertools import product
from typing import Final

import numpy as np

from riftrune.env.layout import BUTTONS
from riftrune.sim import buttons

_BITS: Final = [buttons.BY_NAME[name.lower()] for name in BUTTONS]
# One look-up both checks and converts an action, whether it holds integers, floats or bools.
_INPUTS: Final = {
    held: buttons.AUTO_LOCK | sum(bit for bit, down in zip(_BITS, held, strict=True) if down)
    for held in product((0, 1), repeat=len(BUTTONS))
}
_USUAL_TYPE: Final = np.dtype(np.int8)  # that of the action space
_BY_BYTES: Final = {bytes(held): bits for held, bits in _INPUTS.items()}


def input_of(action: object) -> int:
    try:
        if type(action) is np.ndarray and action.dtype is _USUAL_TYPE and action.ndim == 1:
            return _BY_BYTES[action.tobytes()]
        return _INPUTS[tuple(np.asarray(action).tolist())]
    except (KeyError, TypeError, ValueError):
        expected = f"{len(BUTTONS)} values of 0 or 1, for {', '.join(BUTTONS)}"
        raise ValueError(f"action: expected {expected}; found {action!r:.80}") from None
