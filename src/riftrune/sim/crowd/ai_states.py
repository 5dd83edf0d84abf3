"""Creates and reads `AiState` rows. The AI itself is in `kernels/crowd/senses.py`."""

from typing import Any

from riftrune.sim.kernels.crowd import scans
from riftrune.sim.rows import ASLEEP, BLIND, NOBODY, SLEEPING, WANDERING, AiState, new_ints
from riftrune.sim.units import ONE
from riftrune.sim.world import World


def give(world: World, index: int, floor: int, behaviour: int = 0) -> AiState:
    """Reset the AI state of a body that has just been spawned."""
    ai, body = world.ai_rows.blank(index), world.bodies.at[index]
    ai.floor, ai.behaviour, ai.target, ai.last_hp = floor, behaviour, NOBODY, body.hp
    ai.behaviour_tick = world.state.tick
    if behaviour == SLEEPING:
        body.act = ASLEEP
    return ai


def damage_factor_of(world: World, index: int) -> int:
    """The factor on all damage that a body deals."""
    return world.ai_rows.at[index].damage_factor or ONE if world.capacity.ai_rows else ONE


def is_unaware(world: World, index: int) -> bool:
    """Whether a creature is asleep, wandering or blinded."""
    if not world.capacity.ai_rows or not (behaviour := world.ai_rows.at[index].behaviour):
        return False
    return behaviour <= WANDERING or bool(world.bodies.at[index].traits & BLIND)


def creatures_on(world: World, floor: int) -> Any:
    """An array of the rows of the living creatures with AI on a floor."""
    bodies, count = world.bodies.array, world.state.body_count
    found = new_ints(count)
    return found[: scans.creatures_on(bodies, world.ai_rows.array, count, floor, found)]
