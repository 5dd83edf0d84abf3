"""Actions and hand-made policies for the agents' environment."""

import numpy as np

from riftrune.env import BUTTONS, FIELDS, parallel_env


def held(*names):
    return np.array([name in names for name in BUTTONS], np.int8)


def started(players=2, **options):
    """A PettingZoo environment after its reset, and its world."""
    usual = {} if "mode" in options else {"arena": "crucible"}
    env = parallel_env(players=players, **usual | {"weapon": "blade"} | options)
    env.reset(seed=1)
    return env, env._episode.world


def step(env, **actions):
    """Those who are not named hold nothing."""
    return env.step(dict.fromkeys(env.agents, held()) | actions)


def holder(*names, inputs=None):
    """One layer that always holds these buttons."""
    return [(np.zeros((len(BUTTONS), inputs or len(FIELDS))), 60.0 * held(*names) - 30)]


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
