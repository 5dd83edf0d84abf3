"""Where a body's stat modifiers come from: its statuses, its weapon's nodes and its fighter."""

from riftrune.sim.definitions import flag_bits
from riftrune.sim.rows import GUARDED, OWN_TRAITS
from riftrune.sim.stats import Sheet
from riftrune.sim.world import World


def sheet_of(world: World, index: int) -> Sheet:
    """The body's stats. Each combination of sources is worked out once."""
    catalog, fighter = world.catalog, world.fighter_of(index)
    statuses = world.bodies.at[index].statuses
    nodes = fighter.nodes.get(fighter.weapon, 0) if fighter else 0
    key = statuses, fighter and (fighter.weapon, nodes, fighter.magic_locked, fighter.modifiers)
    if key not in catalog.sheets:
        modifiers = [m for status in catalog.statuses_in(statuses) for m in status.modifiers]
        if fighter:
            modifiers += fighter.modifiers
            for node in catalog.weapons[fighter.weapon].nodes[:nodes]:
                if not (node.needs_magic and fighter.magic_locked):
                    modifiers += node.modifiers
        catalog.sheets[key] = Sheet(catalog.stats, modifiers)
    return catalog.sheets[key]


def refresh(world: World, index: int) -> None:
    """Rewrite the fields of a row that follow from its sources, after any of them changed."""
    body, sheet = world.bodies.at[index], sheet_of(world, index)
    traits = body.traits & OWN_TRAITS
    for status in world.catalog.statuses_in(body.statuses):
        traits |= flag_bits(status.traits) | (GUARDED if status.guard else 0)
    body.traits = traits
    body.speed = sheet.value("move_speed")
    if world.fighter_of(index):
        max_hp = max(1, sheet.value("max_hp"))
        body.hp = min(max_hp, body.hp + max(0, max_hp - body.max_hp))
        body.max_hp = max_hp
