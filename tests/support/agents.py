"""Actions and hand-made policies for the agents' environment."""

import numpy as np

from riftrune.env import BUTTONS, FIELDS


def held(*names):
    return np.array([name in names for name in BUTTONS], np.int8)


def chaser():
    """One layer that walks toward the nearest foe and taps B."""
    weights, biases = np.zeros((len(BUTTONS), len(FIELDS))), np.full(len(BUTTONS), -30.0)
    for button, field, weight in (
        ("up", "foe0.toward_y", -100),
        ("down", "foe0.toward_y", 100),
        ("left", "foe0.toward_x", -100),
        ("right", "foe0.toward_x", 100),
        ("B", "pad.B", -60),
    ):
        weights[BUTTONS.index(button), FIELDS.index(field)] = weight
    biases[BUTTONS.index("B")] = 30
    return [(weights, biases)]
