"""Zones: telegraphs, which warn before an effect lands, and fields, which last for a while."""

from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.sim.combat import reports
from riftrune.sim.combat.effect_hooks import hooks_of
from riftrune.sim.definitions.moves import Effect
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance, Zone
from riftrune.sim.world import World

FOREVER: Final = 1 << 40
MOST_FIELDS: Final = 48


def telegraph(world: World, effect: Effect, use: MoveInstance, frames: int) -> None:
    """Show where an effect will land, and land it there after `frames`."""
    shape = hooks_of(effect).shape(world, use)
    world.state.telegraphs.append(_zone(world, effect, use, shape, frames))


def telegraph_move(world: World, use: MoveInstance) -> None:
    """Show the telegraphed effects of a move whose start-up begins."""
    move = world.catalog.moves[use.move]
    for effect in move.effects:
        if effect.telegraphed:
            telegraph(world, effect, use, move.startup_frames + effect.delay_frames)


def cancel_telegraphs(world: World, body: int, born: int) -> None:
    """Withdraw what a body announced on or after tick `born`."""
    state = world.state
    state.telegraphs = [z for z in state.telegraphs if z.source.body != body or z.born < born]


def postpone_telegraphs(world: World, body: int, born: int) -> None:
    """Let what a body announced on tick `born` land one frame later."""
    for zone in world.state.telegraphs:
        if zone.source.body == body and zone.born == born:
            zone.until += 1


def open_field(world: World, effect: Effect, use: MoveInstance, shape: Shape, frames: int) -> Zone:
    zone = _zone(world, effect, use, shape, frames)
    world.state.zones.append(zone)
    return zone


def has_room(world: World, user: int) -> bool:
    """Whether a user may open another field.

    Each fighter has a limit of their own, so that nobody else's fields cost them a move.
    """
    others = len(world.state.fighters)  # all further rows count as one user
    users = [min(zone.source.body, others) for zone in world.state.zones]
    return users.count(min(user, others)) < MOST_FIELDS


def has_user(world: World, zone: Zone) -> bool:
    """Whether its user is alive. The row of one who died may hold someone else by now."""
    user = world.bodies.at[zone.source.body]
    return bool(user.traits & ALIVE) and user.born <= zone.born


def place_of(world: World, zone: Zone) -> Shape:
    """Its shape, moved to its body if it has one."""
    if zone.body == NOBODY or not (body := world.bodies.at[zone.body]).radius:
        return zone.shape
    return replace(zone.shape, x=body.x, y=body.y)


def mark_struck(zone: Zone, rows: Any) -> Any:
    """Note an array of bodies as struck by a zone. Returns those that it had not struck before."""
    if not len(rows):
        return rows
    known, (word, bit) = (zone.struck, *zone.struck_crowd), np.divmod(rows, FIRST_OF_CROWD)
    words = np.zeros(max(len(known), word.max() + 1), np.int64)
    words[: len(known)] = known
    is_new = words[word] >> bit & 1 == 0
    np.bitwise_or.at(words, word, 1 << bit)
    zone.struck, zone.struck_crowd = int(words[0]), tuple(words[1:].tolist())
    return rows[is_new]


def decide(world: World) -> list[MoveInstance]:
    """The moves that the bodies of fields make on this frame."""
    effects, made = world.catalog.effects, []
    for zone in world.state.zones:
        if zone.body != NOBODY and (use := hooks_of(effects[zone.effect]).decide(world, zone)):
            made.append(use)
    return made


def due_telegraphs(world: World) -> list[Zone]:
    """Take out the telegraphs that land on this frame."""
    state = world.state
    due = [zone for zone in state.telegraphs if zone.until <= state.tick]
    if not due:
        return due
    state.telegraphs = [zone for zone in state.telegraphs if zone.until > state.tick]
    effects = world.catalog.effects
    return [zone for zone in due if not effects[zone.effect].needs_user or has_user(world, zone)]


def advance_fields(world: World) -> None:
    state, effects = world.state, world.catalog.effects
    for zone in list(state.zones):
        if zone.until > state.tick:
            hooks_of(effects[zone.effect]).tick(world, zone)
        if zone.until <= state.tick:
            state.zones.remove(zone)
            reports.note(world, "end", zone.source, place_of(world, zone))
            hooks_of(effects[zone.effect]).end(world, zone)


def _zone(world: World, effect: Effect, use: MoveInstance, shape: Shape, frames: int) -> Zone:
    tick = world.state.tick
    number = world.catalog.effect_number(effect)
    low = bool(effect.hit_def and effect.hit_def.low)
    return Zone(world.new_id(), number, use, shape, tick, tick + frames, low=low)
