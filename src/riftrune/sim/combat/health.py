"""Spawning bodies, damaging and healing them, and their falls and deaths."""

from typing import Final

import numpy as np

from riftrune.sim import events, status_sets
from riftrune.sim.combat import stat_sources, strings
from riftrune.sim.fighter import crafting
from riftrune.sim.geometry import Vector
from riftrune.sim.kernels import damage as damage_rule
from riftrune.sim.kernels import ground
from riftrune.sim.kernels.damage import DIRECT, LINGERING, MOST_DAMAGE
from riftrune.sim.rows import ALIVE, FALLING, FIRST_OF_CROWD, HORDE, NOBODY, OWN_TRAITS, Body
from riftrune.sim.spatial import tile_at
from riftrune.sim.state import Fighter, InputState
from riftrune.sim.units import FPS, ONE, PX, TILE
from riftrune.sim.world import World

FIGHTER_RADIUS: Final = 12 * PX
BREAK_CREDIT_FRAMES: Final = 8 * FPS
_LONG_AGO: Final = -(1 << 20)


def spawn_fighter(world: World, index: int, team: int, at: Vector, facing: Vector) -> None:
    """Give a fighter a fresh body. They keep their weapons, materials and modifiers."""
    old = world.state.fighters[index]
    input_state = InputState(old.input_state.bits, old.input_state.direction)
    input_state.assist_spells = old.input_state.assist_spells
    kept = old.weapon, old.nodes, old.materials, old.modifiers, input_state
    world.state.fighters[index] = Fighter(
        index, *kept, ability_slots=old.ability_slots, node_choices=old.node_choices
    )
    _fill(world, index, team, index, at, facing)


def spawn_body(
    world: World, team: int, owner: int, at: Vector, facing: Vector, hp: int, kind: int = NOBODY
) -> int:
    """The row of a new body before the crowd, or NOBODY if there is none left."""
    kept = kept_rows(world)
    for index in range(len(world.state.fighters), min(world.capacity.bodies, FIRST_OF_CROWD)):
        if not (world.bodies.at[index].traits & ALIVE or index in kept):
            body = _fill(world, index, team, owner, at, facing, kind)
            body.hp = body.max_hp = hp
            return index
    return NOBODY


def kept_rows(world: World) -> set[int]:
    """The rows between the fighters and the crowd that a zone or a shot still refers to.

    They must not be reused: the new body would own that zone or shot, perhaps for another team.
    """
    state = world.state
    zones = *state.zones, *state.telegraphs
    rows = [row for zone in zones for row in (zone.body, zone.source.body)]
    rows += np.unique(world.shots.array["owner"][: state.shot_count]).tolist()
    return {row for row in rows if len(state.fighters) <= row < FIRST_OF_CROWD}


def spawn_creature(world: World, creature_id: str, at: Vector, hp: int) -> int:
    """A creature that is not one of the crowd, such as a boss."""
    kind = world.catalog.creature_number[creature_id]
    return spawn_body(world, HORDE, NOBODY, at, (0, ONE), hp, kind)


def place(world: World, body: Body, at: Vector) -> None:
    """Put a body at a point, or as near to it as the grid's rim allows."""
    body.x = min(max(at[0], TILE), (world.width - 1) * TILE - 1)
    body.y = min(max(at[1], TILE), (world.capacity.height - 1) * TILE - 1)
    body.level = ground.level_reached(world.tiles.array[tile_at(world, body.x, body.y)])
    world.grid_is_stale = True


def player_of(world: World, index: int) -> int:
    """The player that a body is or belongs to, or NOBODY."""
    return world.bodies.at[index].owner if 0 <= index < FIRST_OF_CROWD else NOBODY


def is_exposed(world: World, body: Body) -> bool:
    """Whether a body can be hurt now."""
    return body.traits & OWN_TRAITS == ALIVE and body.invulnerable_until < world.state.tick


def apply_damage(
    world: World, index: int, damage: int, attacker: int, lingering: bool = False
) -> int:
    """Damage one body by the rule in `kernels/damage.py`. Returns the damage after modifiers.

    Death waits for the end of the frame, so that two hits on the same frame both land.
    """
    body, kind = world.bodies.at[index], LINGERING if lingering else DIRECT
    stat_sources.refresh_damage_taken(body, stat_sources.sheet_of(world, index))
    damage = min(max(0, damage), MOST_DAMAGE)
    if lingering and world.ruleset and world.ruleset.spares(world, index, attacker):
        return 0
    fighter, player = world.fighter_of(index), player_of(world, attacker)
    victim = fighter if damage and player != NOBODY else None  # of a string
    if victim:
        damage = strings.scaled(world, victim, body, damage, lingering)
    hp = body.hp
    damage_rule.apply_damage(world.bodies.array, index, damage, kind, attacker, world.state.tick)
    if world.ruleset and not fighter and index < FIRST_OF_CROWD and attacker != NOBODY:
        least = min(hp, world.ruleset.least_hp(world, index))
        if body.hp < least:
            body.hp, body.last_damage = least, hp - least
    if victim:
        strings.count(world, victim, body, player, lingering)
    if body.hp == 0 and index < FIRST_OF_CROWD:
        if fighter and world.only_falls_kill and body.traits & ALIVE:
            body.hp = min(ONE, body.max_hp)
        else:
            world.dying.append(index)
    if fighter:
        crafting.close_panel(world, fighter)
    return body.last_damage


def heal(world: World, index: int, amount: int, healer: int = NOBODY) -> None:
    body = world.bodies.at[index]
    if healer != NOBODY:
        amount = max(0, stat_sources.sheet_of(world, healer).value("healing", amount))
    amount = min(amount, body.max_hp - body.hp)
    if amount and body.hp:
        body.hp += amount
        world.emit(events.Healed(index, amount))
        if world.ruleset and healer != NOBODY:
            world.ruleset.healed(world, healer, amount)


def pusher_of(world: World, index: int) -> int:
    """The player to credit if a body falls now: its attacker, else whoever took the tile away."""
    body, tick = world.bodies.at[index], world.state.tick
    attacker = damage_rule.recent_attacker(world.bodies.array, index, tick)
    if attacker not in (NOBODY, index):
        return attacker
    tile = world.tiles.at[tile_at(world, body.x, body.y)]
    is_recent = tick - tile.changed_tick <= BREAK_CREDIT_FRAMES
    is_foe = world.fighter_of(tile.breaker) and world.bodies.at[tile.breaker].team != body.team
    return tile.breaker if is_recent and is_foe else attacker


def begin_fall(world: World, index: int, pusher: int) -> None:
    world.emit(events.Fall(index, pusher))
    if pusher != NOBODY:  # the credit must outlast the fall
        body = world.bodies.at[index]
        body.attacker, body.hurt_tick = pusher, world.state.tick


def kill(world: World, index: int) -> None:
    body = world.bodies.at[index]
    if not body.traits & ALIVE:
        return
    fell = bool(body.traits & FALLING)
    killer = damage_rule.recent_attacker(world.bodies.array, index, world.state.tick)
    if victim := world.fighter_of(index):
        strings.end(world, victim)
    world.emit(events.Death(index, killer, fell, (body.x, body.y)))
    body.hp = 0
    remove(world, index)
    for fighter in world.state.fighters:
        if index in (fighter.target, fighter.index):
            fighter.target = NOBODY


def remove(world: World, index: int) -> None:
    """Take a body out of play without a death. It keeps its health and its place."""
    body = world.bodies.at[index]
    body.traits = 0
    status_sets.store(body, 0)
    world.grid_is_stale = True


def _fill(
    world: World, index: int, team: int, owner: int, at: Vector, facing: Vector, kind: int = NOBODY
) -> Body:
    kinds = len(world.catalog.statuses)
    world.status_rows.words[index * kinds : (index + 1) * kinds] = 0
    world.state.body_count = max(world.state.body_count, index + 1)
    body = world.bodies.blank(index)
    body.traits, body.team, body.owner, body.radius = ALIVE, team, owner, FIGHTER_RADIUS
    body.face_x, body.face_y = facing
    body.kind, body.born, body.paused_tick = kind, world.state.tick, _LONG_AGO
    if kind != NOBODY:
        body.radius = world.catalog.creatures[kind].radius
    body.attacker, body.hurt_tick, body.invulnerable_until = NOBODY, _LONG_AGO, _LONG_AGO
    place(world, body, at)
    stat_sources.refresh(world, index)
    world.emit(events.Spawned(index))
    return body
