"""Chooses the sounds of strings, counter-hits, long pushes and edges."""

import math
from collections.abc import Iterator
from typing import Final

from riftrune.presentation.sound.emissions import Emission, semitones_of_step
from riftrune.sim import events as ev
from riftrune.sim.units import TILE
from riftrune.sim.world import World

LONG_PUSH: Final = 3 * TILE


def blow_sounds(world: World, event: ev.Event) -> Iterator[Emission]:
    """These sound along with the hit itself."""
    match event:
        case ev.Hit(target=target, at=at) if victim := world.fighter_of(target):
            if victim.string_hits and victim.string_steps > 1:
                yield Emission("string_hit", at, semitones_of_step(victim.string_steps - 1))
            body = world.bodies.at[target]
            if (size := min(3, math.hypot(body.push_x, body.push_y) / LONG_PUSH)) >= 1:
                # The further, the lower, which also makes it last longer.
                yield Emission("long_push", at, 3 - 3 * int(size), 0.6 + 0.25 * size)
        case ev.Countered(at=at):
            yield Emission("counter_hit", at)
        case ev.WentOverEdge(at=at):
            yield Emission("over_edge", at)
        case ev.Recovered(at=at):
            yield Emission("edge_recovered", at)
