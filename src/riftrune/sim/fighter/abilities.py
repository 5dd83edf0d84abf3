"""Abilities: granting and removing them, and using each when its trigger comes."""

from collections.abc import Mapping
from typing import Final

from riftrune.sim import buttons, events, spatial
from riftrune.sim.combat import stat_sources, targeting
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.geometry import direction, length
from riftrune.sim.rows import HELPLESS, Body
from riftrune.sim.state import AbilitySlot, Fighter, MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SEEK_RANGE: Final = 12 * TILE
_TRIGGER_BY_EVENT: Final = {events.Swing: "swing", events.Cast: "cast", events.Dodge: "hop"}


def grant(fighter: Fighter, ranks: Mapping[str, int]) -> None:
    """Make these the fighter's abilities, in this order. Those that stay keep their cooldowns."""
    waits = {slot.ability: slot.frames_left for slot in fighter.ability_slots}
    fighter.ability_slots = [
        AbilitySlot(name, rank, waits.get(name, 0)) for name, rank in ranks.items()
    ]


def with_trigger(world: World, fighter: Fighter, trigger: str) -> list[AbilitySlot]:
    """The fighter's abilities that have this trigger. For "hotbar", in slot order."""
    known = world.catalog.abilities
    return [slot for slot in fighter.ability_slots if known[slot.ability].trigger == trigger]


def cooldown_of(world: World, fighter: Fighter, slot: AbilitySlot) -> int:
    ability = world.catalog.abilities[slot.ability]
    frames = ability.cooldown_frames * max(10, 100 - ability.growth.haste * (slot.rank - 1)) // 100
    stat = "ultimate_cooldown" if ability.trigger == "ultimate" else "skill_cooldown"
    return max(1, stat_sources.sheet_of(world, fighter.index).value(stat, frames))


def advance(world: World, fighter: Fighter, body: Body, since: int) -> list[MoveInstance]:
    """The abilities that fire on this frame. The fighter's events start at index `since`."""
    triggers = ["timer"]
    triggers += [_TRIGGER_BY_EVENT.get(type(event), "") for event in world.events[since:]]
    if "swing" in triggers:
        triggers.append("sidearm")
    if body.hurt_tick == world.state.tick - 1:
        triggers.append("hurt")
    is_requested = fighter.input_state.shortcut_frames
    requested = _requested_slot(world, fighter, body) if is_requested else None
    uses = []
    for slot in fighter.ability_slots:
        if slot.frames_left:
            slot.frames_left -= 1
        ability = world.catalog.abilities[slot.ability]
        is_due = not slot.frames_left and (slot is requested or ability.trigger in triggers)
        if is_due and (use := aimed(world, fighter, ability)):
            slot.frames_left = cooldown_of(world, fighter, slot)
            world.emit(events.AbilityUsed(fighter.index, ability.id))
            uses.append(use)
            if slot is requested:
                fighter.input_state.shortcut_frames = 0
    return uses


def aimed(world: World, fighter: Fighter, ability: Ability) -> MoveInstance | None:
    """A use of the ability. None if it aims at the nearest enemy and there is none."""
    body = world.bodies.at[fighter.index]
    way, distance = (body.face_x, body.face_y), 0
    follows_walk = ability.aim == "walk" or ability.trigger == "hotbar"
    if follows_walk and any(fighter.input_state.walk_direction):
        way = fighter.input_state.walk_direction
    if ability.aim == "nearest":
        enemies = spatial.nearest_enemies(world, (body.x, body.y), SEEK_RANGE, body.team, 1)
        if not enemies:
            return None
        x, y = world.bodies.at[enemies[0]].x - body.x, world.bodies.at[enemies[0]].y - body.y
        way, distance = direction(x, y, way), length(x, y)
    elif ability.aim == "aim":
        way, distance = targeting.aim(world, fighter, body, way, ability.follows_lock)
    number = world.catalog.move_number[ability.id]
    return MoveInstance(fighter.index, number, body.x, body.y, *way, body.level, distance)


def _requested_slot(world: World, fighter: Fighter, body: Body) -> AbilitySlot | None:
    input_state = fighter.input_state
    input_state.shortcut_frames -= 1
    if body.traits & HELPLESS:
        return None
    if input_state.shortcut < buttons.SIDEARM:
        slots = with_trigger(world, fighter, "hotbar")[input_state.shortcut :]
    else:
        trigger = "sidearm" if input_state.shortcut == buttons.SIDEARM else "ultimate"
        slots = with_trigger(world, fighter, trigger)
    return slots[0] if slots else None
