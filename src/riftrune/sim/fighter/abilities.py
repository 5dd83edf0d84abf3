"""Abilities: granting and removing them, and using each when its trigger comes."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from riftrune.sim import buttons, events, spatial
from riftrune.sim.combat import stat_sources, targeting
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.geometry import Vector, direction, length
from riftrune.sim.rows import HELPLESS, Body
from riftrune.sim.state import AbilitySlot, Fighter, MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SEEK_RANGE: Final = 12 * TILE


def grant(fighter: Fighter, ranks: Mapping[str, int]) -> None:
    """Make these the fighter's abilities, in this order. Those that stay keep their cooldowns."""
    held = {slot.ability: slot for slot in fighter.ability_slots}
    fighter.ability_slots = [
        replace(held.get(name) or AbilitySlot(name), rank=rank) for name, rank in ranks.items()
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
    triggers = _triggers_of(world, fighter, body, since)
    is_requested = fighter.input_state.shortcut_frames
    requested = _requested_slot(world, fighter, body) if is_requested else None
    known, uses = world.catalog.abilities, []
    for slot in fighter.ability_slots:
        if slot.frames_left:
            slot.frames_left -= 1
            if slot.frames_left:
                continue
        ability = known[slot.ability]
        may_be_due = ability.trigger in triggers or slot.progress >= ability.every
        if not (slot is requested or (may_be_due and _count(slot, ability, triggers, body))):
            continue
        if use := aimed(world, fighter, ability, slot.place):
            slot.frames_left = cooldown_of(world, fighter, slot)
            world.emit(events.AbilityUsed(fighter.index, ability.id))
            uses.append(use)
            if slot is requested:
                fighter.input_state.shortcut_frames = 0
    return uses


def _triggers_of(world: World, fighter: Fighter, body: Body, since: int) -> list[str]:
    triggers = ["timer"]
    for event in world.events[since:]:
        match event:
            case events.Swing():
                triggers += "swing", "sidearm"
            case events.Dodge():
                triggers.append("hop")
            case events.Cast(_, spell, perfect, charge):
                element = charge or world.catalog.spells[spell].element or ""
                is_other = fighter.last_element not in ("", element)
                triggers += ["cast"] + ["perfect"] * perfect + ["alternate"] * is_other
                fighter.last_element = element
    if body.hurt_tick == world.state.tick - 1:
        triggers.append("hurt")
    if body.step_x or body.step_y:
        triggers.append("walk")
    return triggers


def _count(slot: AbilitySlot, ability: Ability, triggers: list[str], body: Body) -> bool:
    """Count the frame's trigger. Returns whether that makes enough, and then counts anew."""
    needed = ability.every
    if ability.trigger == "walk":
        needed *= TILE
        slot.progress += length(body.moved_x, body.moved_y) * ("walk" in triggers)
    elif ability.trigger in triggers:
        slot.progress += 1
    if slot.progress < needed:
        return False
    slot.progress = 0
    return True


def aimed(
    world: World,
    fighter: Fighter,
    ability: Ability,
    place: Vector | None = None,
    follows_walk: bool = False,
) -> MoveInstance | None:
    """A use of the ability. None if it aims at the nearest enemy and there is none.

    `place` is that of its trigger. With `follows_walk`, it goes the way that the hotbar's do.
    """
    body = world.bodies.at[fighter.index]
    way, distance = (body.face_x, body.face_y), 0
    at = place if place and ability.aim == "event" else (body.x, body.y)
    follows_walk |= ability.aim == "walk" or ability.trigger == "hotbar"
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
    return MoveInstance(fighter.index, number, *at, *way, body.level, distance)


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
