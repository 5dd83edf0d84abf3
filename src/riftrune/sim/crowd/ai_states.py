"""What Python asks of creatures' minds. The thinking itself is in `kernels/crowd/senses.py`."""

from typing import Any

from riftrune.sim.rows import ALIVE, ASLEEP, BLIND, NOBODY, SLEEPING, WANDERING, AiState
from riftrune.sim.units import ONE
from riftrune.sim.world import World


def give(world: World, index: int, floor: int, mood: int = 0) -> AiState:
    """A fresh mind for a body that has just been made."""
    mind, body = world.ai_rows.blank(index), world.bodies.at[index]
    mind.floor, mind.mood, mind.goal, mind.felt_hp = floor, mood, NOBODY, body.hp
    mind.mood_tick = world.state.tick
    if mood == SLEEPING:
        body.act = ASLEEP
    return mind


def damage_factor_of(world: World, index: int) -> int:
    """The factor of a body's damage."""
    return world.ai_rows.at[index].might or ONE if world.capacity.ai_rows else ONE


def is_unaware(world: World, index: int) -> bool:
    """Asleep, wandering or blinded."""
    if not world.capacity.ai_rows or not (mood := world.ai_rows.at[index].mood):
        return False
    return mood <= WANDERING or bool(world.bodies.at[index].traits & BLIND)


def creatures_on(world: World, floor: int) -> Any:
    """An array of the rows of those that live and think there."""
    count = world.state.body_count
    minds, bodies = world.ai_rows.array[:count], world.bodies.array[:count]
    is_there = (minds["floor"] == floor) & (minds["mood"] != 0) & (bodies["traits"] & ALIVE != 0)
    return is_there.nonzero()[0]
