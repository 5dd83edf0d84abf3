"""Counts the triggers that come after a fighter's turn. Their abilities fire on the next frame."""

from riftrune.sim.geometry import Vector
from riftrune.sim.world import World


def note(world: World, player: int, trigger: str, at: Vector, count: int = 1) -> None:
    """`player` may be NOBODY. An ability that is cooling down counts nothing."""
    fighter = world.fighter_of(player)
    for slot in fighter.ability_slots if fighter else ():
        ability = world.catalog.abilities[slot.ability]
        if ability.trigger == trigger and not slot.frames_left:
            slot.progress, slot.place = min(ability.every, slot.progress + count), at
