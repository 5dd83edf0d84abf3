"""The magic meter and the three spell cooldown slots."""

from typing import Final

from riftrune.sim import events
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.state import FULL_MAGIC, MAGIC_POINT, SPELL_SLOTS, Fighter
from riftrune.sim.units import FPS
from riftrune.sim.world import World

LOCKED_REFILL: Final = FULL_MAGIC // (6 * FPS)
RESTED_REFILL: Final = LOCKED_REFILL // 2
REST_FRAMES: Final = 2 * FPS
WEAPON_HIT_REFILL: Final = LOCKED_REFILL * FPS // 2


def active_mode(fighter: Fighter) -> str:
    """The fighter's casting mode, or "" while their magic is locked."""
    return "" if fighter.magic_locked else fighter.input_state.mode


def advance(world: World, fighter: Fighter) -> None:
    for slot in fighter.slots:
        if slot.frames_left:
            slot.frames_left -= 1
    if fighter.magic_locked:
        refill(world, fighter, LOCKED_REFILL)
    elif fighter.input_state.mode:
        drain(world, fighter, MAGIC_POINT)
    elif fighter.rest_frames < REST_FRAMES:
        fighter.rest_frames += 1
    elif fighter.magic < FULL_MAGIC:
        refill(world, fighter, RESTED_REFILL)
    if fighter.modifiers and fighter.magic < FULL_MAGIC:
        steady = stat_sources.sheet_of(world, fighter.index).value("magic_regeneration")
        refill(world, fighter, steady * MAGIC_POINT // FPS)


def refusal(fighter: Fighter, spell: Spell) -> str:
    """Why the spell cannot be cast now, or "". The last cast may overdraw the meter."""
    if fighter.magic_locked:
        return "magic"
    needed = _slots_needed(spell)
    for slot in fighter.slots:
        if slot.frames_left:
            needed += 1
            if slot.spell == spell.id or needed > SPELL_SLOTS:
                return "cooldown"
    return ""


def pay(world: World, fighter: Fighter, spell: Spell) -> None:
    free = [slot for slot in fighter.slots if not slot.frames_left]
    sheet = stat_sources.sheet_of(world, fighter.index)
    grown = fighter.move_growth.get(spell.id)
    frames = spell.cooldown_frames * (100 - (grown.haste if grown else 0)) // 100
    for slot in free[: _slots_needed(spell)]:
        slot.spell = spell.id
        slot.frames_left = sheet.value("spell_cooldown", frames)
    pay_points(world, fighter, spell.cost)


def pay_points(world: World, fighter: Fighter, points: int) -> None:
    sheet = stat_sources.sheet_of(world, fighter.index)
    drain(world, fighter, sheet.value("spell_cost", points * MAGIC_POINT))


def reward_weapon_hit(world: World, fighter: Fighter) -> None:
    if fighter.magic_locked:
        refill(world, fighter, WEAPON_HIT_REFILL)


def _slots_needed(spell: Spell) -> int:
    return SPELL_SLOTS if spell.mode == "B" else 1


def drain(world: World, fighter: Fighter, amount: int) -> None:
    fighter.magic, fighter.rest_frames = max(0, fighter.magic - amount), 0
    if fighter.magic == 0 and not fighter.magic_locked:
        fighter.magic_locked = True
        world.emit(events.MagicEmptied(fighter.index))


def refill(world: World, fighter: Fighter, amount: int) -> None:
    fighter.magic += amount
    if fighter.magic >= FULL_MAGIC:
        fighter.magic = FULL_MAGIC
        if fighter.magic_locked:
            fighter.magic_locked = False
            world.emit(events.MagicRestored(fighter.index))
