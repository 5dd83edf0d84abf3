"""Fires the abilities of a weapon's nodes, on the frame of their trigger."""

from typing import Final

from riftrune.sim import events
from riftrune.sim.combat import builds
from riftrune.sim.definitions.moves import Ability, NodeChoice
from riftrune.sim.fighter import abilities
from riftrune.sim.geometry import direction, length
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.state import AbilitySlot, Fighter, MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World

FARTHEST_AIM: Final = 64 * TILE


def ready(world: World, fighter: Fighter, trigger: str) -> list[tuple[NodeChoice, Ability]]:
    """The choices that a trigger would set off now, each with its ability."""
    return [
        (choice, world.catalog.abilities[choice.ability])
        for choice in builds.working(world.catalog, fighter)
        if choice.ability
        and trigger in choice.on
        and fighter.node_ready.get(choice.id, 0) <= world.state.tick
        and (fighter.charge or choice.charge != "needed")
    ]


def release(world: World) -> list[MoveInstance]:
    """The uses that this frame's triggers set off."""
    uses = []
    for player, trigger, other in world.due_triggers:
        fighter, body = world.state.fighters[player], world.bodies.at[player]
        is_standing = body.hp and body.traits & OWN_TRAITS == ALIVE
        for choice, ability in ready(world, fighter, trigger) if is_standing else ():
            if use := _aimed(world, fighter, ability, other):
                use.charge = "" if choice.charge == "ignored" else fighter.charge
                frames = abilities.cooldown_of(world, fighter, AbilitySlot(ability.id))
                fighter.node_ready[choice.id] = world.state.tick + frames
                world.emit(events.AbilityUsed(player, ability.id))
                uses.append(use)
    return uses


def _aimed(world: World, fighter: Fighter, ability: Ability, other: int) -> MoveInstance | None:
    """At the other body of the trigger, if it has one."""
    if other in (NOBODY, fighter.index):
        return abilities.aimed(world, fighter, ability)
    body, target = world.bodies.at[fighter.index], world.bodies.at[other]
    x, y = target.x - body.x, target.y - body.y
    way, number = direction(x, y, (body.face_x, body.face_y)), world.catalog.move_number[ability.id]
    distance = min(max(1, length(x, y)), FARTHEST_AIM)
    return MoveInstance(fighter.index, number, body.x, body.y, *way, body.level, distance)
