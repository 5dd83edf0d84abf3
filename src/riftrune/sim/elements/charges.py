"""The element of a move in use, and what a charge changes about its hits."""

from msgspec.structs import replace

from riftrune.sim.definitions.moves import Move
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import Attack, World


def element_of(world: World, use: MoveInstance) -> str:
    """The charge that it spent, or else the move's own element, or ""."""
    return use.charge or world.catalog.moves[use.move].element or ""


def trigger_of(world: World, use: MoveInstance) -> str:
    """What it counts as in reactions, or ""."""
    return trigger_with(world.catalog.moves[use.move], use.charge)


def trigger_with(move: Move, charge: str) -> str:
    return charge or move.element or ("heavy" if move.kind == "heavy" else "")


def charged(world: World, attack: Attack) -> Attack:
    """An attack with the statuses, push and jumps of the charge that its move spent."""
    element, hit = world.catalog.elements[attack.source.charge], attack.hit
    push, pull = hit.push + element.push, hit.pull
    if element.pulls:
        # A shot pushes along its path, and has no origin to pull toward.
        push, pull = (-push, pull) if attack.is_shot else (0, pull + push)
    chains = max(hit.chains, element.chains)
    hit = replace(hit, statuses=element.statuses, push=push, pull=pull, chains=chains)
    return attack._replace(hit=hit)


def status_for_user(world: World, use: MoveInstance, status: str) -> str:
    """The status that a move gives its user in place of this one, such as a shield of fire."""
    return world.catalog.elements[use.charge].replaces.get(status, status) if use.charge else status
