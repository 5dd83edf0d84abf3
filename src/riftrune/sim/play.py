"""One frame of play, in the order that it happens. Modes call this while a fight is on."""

from collections.abc import Sequence

from riftrune.sim import (
    actions,
    controls,
    events,
    health,
    magic,
    projectiles,
    space,
    statuses,
    targeting,
    terrain,
    zones,
)
from riftrune.sim.definitions import Effect
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels import bodies
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.state import Fighter, Hands, Use
from riftrune.sim.world import World


def advance_play(world: World, inputs: Sequence[int]) -> None:
    """Everyone decides, then everyone moves, then everything lands: no seat acts first."""
    state = world.state
    released = []
    for fighter, bits in zip(state.fighters, inputs, strict=True):
        if use := _advance_fighter(world, fighter, bits):
            released.append(use)
    statuses.advance(world)
    _move_bodies(world)

    if released or state.telegraphs:
        _run_effects(world, released)
    if state.shot_count:
        projectiles.advance(world)
    if state.zones:
        zones.advance_fields(world)
    terrain.advance(world)

    for index in world.dying:
        health.kill(world, index)
    world.dying.clear()


def clear_field(world: World) -> None:
    """Remove everything but the fighters."""
    state = world.state
    world.bodies.words[len(state.fighters) :] = 0
    state.body_count, state.shot_count = len(state.fighters), 0
    state.zones, state.telegraphs = [], []
    world.grid_is_stale = True


def _advance_fighter(world: World, fighter: Fighter, bits: int) -> Use | None:
    body = world.bodies.at[fighter.index]
    if body.traits & OWN_TRAITS != ALIVE:
        actions.interrupt(world, fighter)
        fighter.hands, fighter.request, fighter.panel = Hands(bits), None, ""
        return None
    # Hit-pause stops the fighter but not the grammar: a motion made during it still counts.
    controls.read_controls(world, fighter, body, bits)
    if body.pause_frames:
        actions.wait(world, fighter)
        return None
    targeting.advance(world, fighter, body)
    magic.advance(world, fighter)
    return actions.act(world, fighter, body)


def _move_bodies(world: World) -> None:
    table, count, width = world.bodies.array, world.state.body_count, world.width
    space.refresh_grid(world)
    bodies.jostle(
        table, count, width, world.cell_heads, world.cell_links, world.state.tick, world.nudges
    )
    falls = bodies.move_bodies(table, count, world.tiles.array, width, world.nudges, world.found)
    world.grid_is_stale = True
    if falls:
        for index in world.found[:falls].tolist():
            if world.bodies.at[index].fall_frames:
                health.begin_fall(world, index)
            else:
                world.dying.append(index)


def _run_effects(world: World, released: list[Use]) -> None:
    """All shapes are settled before any effect runs, so that none depends on an earlier seat."""
    catalog = world.catalog
    due: list[tuple[Effect, Use, Shape]] = [
        (catalog.effects[zone.effect], zone.use, zone.shape) for zone in zones.due_telegraphs(world)
    ]
    for use in released:
        move = catalog.moves[use.move]
        world.emit(events.Released(health.player_of(world, use.body), move.id))
        for effect in move.effects:
            if effect.telegraphed:
                continue
            if effect.delay_frames:
                zones.telegraph(world, effect, use, effect.delay_frames)
            else:
                due.append((effect, use, effect.shape(world, use)))
    for effect, use, shape in sorted(due, key=lambda entry: entry[0].turn):
        effect.run(world, use, shape)
