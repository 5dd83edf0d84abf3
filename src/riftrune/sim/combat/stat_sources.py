"""Where a body's stat modifiers come from: its statuses, its weapon's nodes and its fighter."""

from typing import Final

from riftrune.sim import status_sets
from riftrune.sim.combat import builds
from riftrune.sim.combat.stats import Modifier, StatSheet
from riftrune.sim.crowd.ai_states import damage_factor_of
from riftrune.sim.definitions.base import flag_bits
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.rows import GUARDED, NOBODY, OWN_TRAITS, Body
from riftrune.sim.state import Fighter, MoveInstance
from riftrune.sim.units import ONE
from riftrune.sim.world import World

MOST_SHEETS: Final = 1000


def sheet_of(world: World, index: int) -> StatSheet:
    """The body's stats. Each combination of sources is worked out once."""
    body, fighters = world.bodies.at[index], world.state.fighters
    fighter = fighters[index] if 0 <= index < len(fighters) else None
    statuses = status_sets.bits_of(body)
    if fighter:
        lasting, seat = fighter.modifiers, index
        nodes = fighter.nodes.get(fighter.weapon, 0)
        chosen = nodes and fighter.node_choices.get(fighter.weapon)
        passing: object = statuses, fighter.weapon, nodes, chosen, fighter.magic_locked
    else:
        is_double = body.traits and body.owner != NOBODY
        lasting, seat = () if is_double else world.state.horde_modifiers, NOBODY
        passing = statuses
    # A long list of modifiers is slow to hash, and seldom another than last time.
    last = world.sheets.get(seat)
    if last and last[0] is lasting and last[1] == passing:
        return last[2]
    sheets = world.catalog.sheets
    if (sheet := sheets.get((passing, lasting))) is None:
        if len(sheets) > MOST_SHEETS:
            sheets.clear()
        held = {status.id: status for status in world.catalog.statuses_of(body)}
        modifiers = [m for status in held.values() for m in status.modifiers]
        modifiers += [*lasting, *(node_modifiers(world, fighter) if fighter else ())]
        sheet = sheets[passing, lasting] = StatSheet(world.catalog.stats, modifiers, held)
    world.sheets[seat] = lasting, passing, sheet
    return sheet


def horde_sheet(world: World) -> StatSheet:
    """The stats of an enemy that has no statuses."""
    sheets, key = world.catalog.sheets, (0, world.state.horde_modifiers)
    if key not in sheets:
        sheets[key] = StatSheet(world.catalog.stats, world.state.horde_modifiers)
    return sheets[key]


def node_modifiers(world: World, fighter: Fighter) -> list[Modifier]:
    return [one for choice in builds.working(world.catalog, fighter) for one in choice.modifiers]


def refresh(world: World, index: int) -> None:
    """Update the traits and stats that are cached in a body's row, after a source changed."""
    body, sheet = world.bodies.at[index], sheet_of(world, index)
    creature = None if body.kind == NOBODY else world.catalog.creatures[body.kind]
    traits = body.traits & OWN_TRAITS | (flag_bits(creature.traits) if creature else 0)
    for status in world.catalog.statuses_of(body):
        traits |= flag_bits(status.traits) | (GUARDED if status.guard else 0)
    body.traits = traits
    body.speed = max(0, sheet.value("move_speed", creature.speed if creature else None))
    refresh_damage_taken(body, sheet)
    if world.fighter_of(index):
        max_hp = max(1, sheet.value("max_hp"))
        gained = max(0, max_hp - body.max_hp) if traits & OWN_TRAITS else 0
        body.hp, body.max_hp = min(max_hp, body.hp + gained), max_hp


def refresh_damage_taken(body: Body, sheet: StatSheet) -> None:
    """Store the stat as `damage * damage_taken + damage_added`, the form that kernels use."""
    body.damage_added = sheet.value("damage_taken", 0)
    body.damage_taken = max(0, sheet.value("damage_taken", ONE) - body.damage_added)


def growth_of(world: World, use: MoveInstance, aspect: str) -> int:
    """What its rank or its boons add to a move's "damage", "size", "haste" or "count"."""
    move, fighter = world.catalog.moves[use.move], world.fighter_of(use.body)
    if fighter and move.id in fighter.move_growth:
        return int(getattr(fighter.move_growth[move.id], aspect))
    if fighter and isinstance(move, Ability):
        for slot in fighter.ability_slots:
            if slot.ability == move.id:
                return int(getattr(move.growth, aspect)) * (slot.rank - 1)
    return 0


def potency_of(world: World, index: int) -> int:
    """The factor on the damage of the statuses that this body applies."""
    if index == NOBODY:
        return ONE
    factor = damage_factor_of(world, index)
    return sheet_of(world, index).value("status_damage", factor, ("damage",))
