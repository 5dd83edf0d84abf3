"""A policy in a real match: a source of button bits, like a bot.

Imported before the window opens, it has its kernels compiled along with the game's.
"""

from pathlib import Path

import numpy as np

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.guards import read_within
from riftrune.engine.inputs import Input
from riftrune.env.layout import input_of
from riftrune.env.observations import Observer
from riftrune.env.policy import MAX_BYTES, Policy
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.sim import buttons
from riftrune.sim.world import World


def load_policy(path: Path) -> Policy:
    try:
        return Policy(read_within(path, MAX_BYTES))
    except ValueError as error:
        raise BadInputError(f"{path}: {error}") from None


class Agent:
    def __init__(self, policy: Policy, world: World, player: int, seed: int) -> None:
        self._policy = policy
        self._player = player
        self._rng = np.random.default_rng([seed, player])
        self._observer = Observer(world)
        self._held = 0
        self._menus = VersusMenuInput(player)

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        arena = arena_of(world).state
        if arena.phase == "crafting":
            # No episode goes on to the crafting, so it closes the panel and is ready.
            return buttons.A if arena.phase_frames % 2 else 0
        if arena.phase != "combat":
            return 0
        if arena.phase_frames % self._policy.frame_skip == 0:
            seen = self._observer.observe()[self._player]
            self._held = input_of(self._policy.act(seen, self._rng))
        return self._held
