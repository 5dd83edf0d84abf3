"""A policy in a real match: a source of button bits, like a bot.

Imported before the window opens, it has its kernels compiled along with the game's.
"""

from pathlib import Path
from typing import Any, Final

import numpy as np

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.guards import read_within
from riftrune.engine.inputs import Input
from riftrune.env.actions import READERS, without_panel
from riftrune.env.layout import FIELDS
from riftrune.env.observations import Observer
from riftrune.env.policy import MAX_BYTES, Policy
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.sim import buttons
from riftrune.sim.world import World

_PAD_Y: Final = FIELDS.index("pad.Y")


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
        self._observer: Observer | None = Observer(world, range(player, player + 1))
        self._held = 0
        self._menus = VersusMenuInput(player)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_observer": None}  # a copy will be shown another world

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        arena = arena_of(world).state
        if arena.phase == "crafting":
            # No episode goes on to the crafting, so it closes the panel and is ready.
            return buttons.A if arena.phase_frames % 2 else 0
        if arena.phase != "combat":
            return 0
        policy = self._policy
        if arena.phase_frames % policy.frame_skip == 0:
            self._held = self._choose(world)
        bits = self._held & ~buttons.Y if policy.is_first_release else self._held
        return bits if policy.crafting else without_panel(world.state.fighters[self._player], bits)

    def _choose(self, world: World) -> int:
        self._observer = self._observer or Observer(world, range(self._player, self._player + 1))
        policy, (seen,) = self._policy, self._observer.observe()
        if policy.is_first_release:  # it still sees the Y that it holds
            seen[_PAD_Y] = bool(self._held & buttons.Y)
        return READERS[policy.actions](policy.act(seen, self._rng))
