"""Reactions of a hit with the statuses of its target. `kernels/crowd/hits.py` has the crowd's."""

from msgspec.structs import replace

from riftrune.sim.combat import statuses, targeting
from riftrune.sim.definitions.elements import Reaction
from riftrune.sim.elements import charges
from riftrune.sim.geometry import Shape
from riftrune.sim.units import ONE
from riftrune.sim.world import Attack, DueReaction, World


def reaction_on(world: World, target: int, trigger: str) -> Reaction | None:
    """The first reaction that a trigger would set off on a body now, and that can take effect."""
    catalog = world.catalog
    for reaction in catalog.body_reactions.get(trigger, ()):
        if reaction.destroys_decoys and targeting.is_decoy(world, target):
            return reaction
        if any(statuses.has(world, target, status) for status in reaction.statuses):
            given = reaction.gives and catalog.statuses[catalog.status_number[reaction.gives]]
            blockers = given.blocked_by if given else ()
            if not any(statuses.has(world, target, status) for status in blockers):
                return reaction
    return None


def react(world: World, attack: Attack, target: int) -> tuple[Attack, int]:
    """Returns the attack as its reaction makes it, if there is one, and a factor on its damage."""
    trigger = "" if attack.is_reaction else charges.trigger_of(world, attack.source)
    if not (trigger and (reaction := reaction_on(world, target, trigger))):
        return attack, ONE
    body, hit = world.bodies.at[target], attack.hit
    for status in reaction.statuses if reaction.cures else ():
        if statuses.has(world, target, status):
            statuses.cure(world, target, status)
    if reaction.destroys_decoys and targeting.is_decoy(world, target):
        world.dying.append(target)
    place = Shape(body.x, body.y, body.radius, attack.source.dx, attack.source.dy)
    world.due_reactions.append(DueReaction(reaction, attack.source, place, victim=target))
    given = (reaction.gives, *hit.statuses) if reaction.gives else hit.statuses
    hit = replace(hit, push=hit.push + reaction.push, statuses=given)
    return attack._replace(hit=hit), reaction.damage_factor
