"""Telegraphs, which warn and then land, and fields, which last."""

from typing import Final

from riftrune.sim.definitions import Effect
from riftrune.sim.geometry import Shape
from riftrune.sim.state import Use, Zone
from riftrune.sim.world import World

FOREVER: Final = 1 << 40


def telegraph(world: World, effect: Effect, use: Use, frames: int) -> None:
    """Show where an effect will land, and land it there after `frames`."""
    world.state.telegraphs.append(_zone(world, effect, use, effect.shape(world, use), frames))


def cancel_telegraphs(world: World, body: int, born: int) -> None:
    """Withdraw what a body announced on or after tick `born`."""
    state = world.state
    state.telegraphs = [z for z in state.telegraphs if z.use.body != body or z.born < born]


def postpone_telegraphs(world: World, body: int, born: int) -> None:
    """Let what a body announced on tick `born` land one frame later."""
    for zone in world.state.telegraphs:
        if zone.use.body == body and zone.born == born:
            zone.until += 1


def open_field(world: World, effect: Effect, use: Use, shape: Shape, frames: int) -> Zone:
    zone = _zone(world, effect, use, shape, frames)
    world.state.zones.append(zone)
    return zone


def due_telegraphs(world: World) -> list[Zone]:
    """Take out the telegraphs that land on this frame."""
    state = world.state
    due = [zone for zone in state.telegraphs if zone.until <= state.tick]
    if due:
        state.telegraphs = [zone for zone in state.telegraphs if zone.until > state.tick]
    return due


def advance_fields(world: World) -> None:
    state, effects = world.state, world.catalog.effects
    for zone in list(state.zones):
        if zone.until > state.tick:
            effects[zone.effect].tick(world, zone)
        if zone.until <= state.tick:
            state.zones.remove(zone)
            effects[zone.effect].end(world, zone)


def _zone(world: World, effect: Effect, use: Use, shape: Shape, frames: int) -> Zone:
    tick = world.state.tick
    number = world.catalog.effect_number(effect)
    low = bool(effect.own_blow and effect.own_blow.low)
    return Zone(world.new_id(), number, use, shape, tick, tick + frames, low=low)
