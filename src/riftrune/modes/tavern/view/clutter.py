"""Measures how full the picture of each floor is."""

from collections import Counter
from typing import Final

import numpy as np

from riftrune.modes.coop.view.clutter import Clutter
from riftrune.modes.tavern.rules import floors
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.sim.rows import ALIVE, HUNTING
from riftrune.sim.units import PX
from riftrune.sim.world import World

_MEASURE_FRAMES: Final = 10
_FEW_EFFECTS, _MANY_EFFECTS = 7, 28
_FEW_HUNTERS, _MANY_HUNTERS = 10, 100


class FloorClutter:
    def __init__(self) -> None:
        self.of = [Clutter() for _ in range(floors.RED + 1)]  # by floor
        self._shares = [0.0] * len(self.of)

    def observe(self, world: World, vfx: VfxSystem) -> None:
        if vfx.now % _MEASURE_FRAMES == 0:
            self._shares = _measure(world, vfx)
        for clutter, share in zip(self.of, self._shares, strict=True):
            clutter.follow(share)


def _measure(world: World, vfx: VfxSystem) -> list[float]:
    state = world.state
    heights = [zone.shape.y for zone in (*state.zones, *state.telegraphs)]
    heights += [int(one.emitter.y * PX) for one in vfx.one_shots.playing]
    effects, ai = Counter(map(floors.at, heights)), world.ai_rows.array
    is_hunting = (ai["behaviour"] == HUNTING) & (world.bodies.array["traits"] & ALIVE != 0)
    hunters = np.bincount(ai["floor"][is_hunting], minlength=floors.RED + 1).tolist()
    return [
        min(
            1.0,
            max(0, effects[floor] - _FEW_EFFECTS) / _MANY_EFFECTS
            + min(0.5, max(0, count - _FEW_HUNTERS) / _MANY_HUNTERS),
        )
        for floor, count in enumerate(hunters)
    ]
