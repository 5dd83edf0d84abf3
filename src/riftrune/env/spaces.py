"""The Gymnasium spaces of actions and observations."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import concatenate
from numpy.typing import NDArray

from riftrune.env.actions import ACTIONS, BUTTONS, ActionKind
from riftrune.env.layout import LIMIT


class Buttons(spaces.MultiBinary):
    """Its actions may be batched from floats.

    Stable-Baselines3 draws buttons as float32, and SuperSuit stacks them into an array of the
    space's int8, which NumPy refuses to do for a plain `MultiBinary`.
    """


@concatenate.register(Buttons)
def _concatenate(space: Buttons, items: Iterable[Any], out: NDArray[Any]) -> NDArray[Any]:
    out[...] = batch = np.stack([*items])
    if not np.array_equal(out, batch):
        raise ValueError(f"action: expected values of 0 or 1; found {batch!r:.80}")
    return out


def new_action_space(kind: ActionKind) -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS)) if kind == "discrete" else Buttons(len(BUTTONS))


def new_box(size: int) -> spaces.Space[Any]:
    return spaces.Box(-LIMIT, LIMIT, (size,), np.float32)
