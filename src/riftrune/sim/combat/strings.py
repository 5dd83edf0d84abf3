"""Strings: the hits that players land on a fighter between two of their chances to dodge.

Each hit of a string does less than the one before, and the whole has a limit. The limit is applied
last, so no bonus, reaction or mod gets past it. Creatures' hits are no part of a string.
"""

from typing import Final

from riftrune.sim import events
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World

PERCENT_BY_HIT: Final = 100, 60, 50, 40
# With a whole burn on broken armour still to come, a string stays under 55.
MOST_DAMAGE: Final = 47 * ONE


def scaled(world: World, victim: Fighter, body: Body, damage: int, lingering: bool) -> int:
    """What is left of a hit's damage in the victim's string, before their `damage_taken`."""
    if not victim.string_hits:
        return damage
    if not lingering:
        # Hits on one frame, such as a spell and its reaction, are one step.
        step = victim.string_steps - (victim.string_tick == world.state.tick)
        damage = scale(damage, PERCENT_BY_HIT[min(step, len(PERCENT_BY_HIT) - 1)], 100)
    room = max(0, MOST_DAMAGE - victim.string_damage - body.damage_added)
    return min(damage, scale(room, ONE, body.damage_taken)) if body.damage_taken else damage


def count(world: World, victim: Fighter, body: Body, player: int, lingering: bool) -> None:
    """Add the damage that the victim has just taken. Damage over time begins no string."""
    if not lingering:
        victim.string_steps += not victim.string_hits or victim.string_tick != world.state.tick
        victim.string_hits += 1
        victim.string_tick, victim.string_player = world.state.tick, player
    if victim.string_hits:
        victim.string_damage += body.last_damage
        _protect(world, victim, body)


def is_spent(victim: Fighter) -> bool:
    """Whether the string has reached its limit, but for rounding."""
    return victim.string_damage > MOST_DAMAGE - ONE // 2


def advance(world: World, victim: Fighter, body: Body, can_dodge: bool) -> None:
    if can_dodge:
        end(world, victim)
    else:
        _protect(world, victim, body)


def end(world: World, victim: Fighter) -> None:
    if victim.string_hits > 1:
        ended = victim.string_player, victim.index, victim.string_hits, victim.string_damage
        world.emit(events.StringEnded(*ended))
    victim.string_hits = victim.string_steps = victim.string_damage = 0


def _protect(world: World, victim: Fighter, body: Body) -> None:
    """At the limit, nothing hits the victim until they can dodge, which needs no cooldown."""
    if is_spent(victim):
        body.invulnerable_until = max(body.invulnerable_until, world.state.tick)
        victim.dodge_cooldown = 0
