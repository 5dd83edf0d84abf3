"""One frame of play, in the order that it happens. Modes call this while a fight is on."""

from collections.abc import Sequence

from riftrune.sim import events, terrain
from riftrune.sim.buttons import A
from riftrune.sim.combat import contact, health, projectiles, reports, statuses, targeting, zones
from riftrune.sim.combat.effect_hooks import hooks_of
from riftrune.sim.crowd import update as crowd_update
from riftrune.sim.definitions.moves import Effect
from riftrune.sim.devices import update as devices
from riftrune.sim.elements import reactions, shots, surfaces
from riftrune.sim.fighter import (
    abilities,
    actions,
    bursts,
    cancels,
    controls,
    edges,
    magic,
    node_abilities,
)
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels import bodies
from riftrune.sim.kernels.surfaces import CHECK_FRAMES
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, OWN_TRAITS
from riftrune.sim.state import Fighter, InputState, MoveInstance
from riftrune.sim.world import World


def advance_play(
    world: World,
    inputs: Sequence[int],
    also: Sequence[MoveInstance] = (),
    chosen_targets: Sequence[tuple[int, int]] = (),
) -> None:
    """Play one frame: everyone decides, then moves, then effects land, so no seat is first.

    `also` are moves that the mode releases on this frame, such as a boss's. `chosen_targets`
    are the enemies whose target the mode chooses, each with that target.
    """
    state = world.state
    released = list(also)
    world.due_triggers.clear()  # what came after the last frame's node abilities sets off none
    world.reports.clear()
    if len(inputs) != len(state.fighters):
        raise ValueError("each fighter needs one input")
    for fighter in state.fighters:
        _advance_fighter(world, fighter, inputs[fighter.index], released)
    if world.extended_hitstuns:
        cancels.extend_hitstuns(world)
    if state.zones:
        released += zones.decide(world)
    if world.has_crowd:
        released += crowd_update.decide(world, chosen_targets)
        crowd_update.move(world)
    statuses.advance(world)
    _move_bodies(world)
    if state.device_frames:
        devices.advance(world)

    if world.has_crowd:
        contact.advance(world)
    if released or state.telegraphs:
        _run_effects(world, released)
    if state.shot_count:
        shots.advance(world)
        projectiles.advance(world)
    if state.zones:
        zones.advance_fields(world)
    if world.due_triggers:
        _run_effects(world, node_abilities.release(world))
    if world.due_reactions:
        reactions.advance(world)
    terrain.advance(world)
    if state.tick % CHECK_FRAMES == 0 and state.tick < state.surfaces_until + CHECK_FRAMES:
        surfaces.advance(world)
    for fighter in state.fighters:
        if fighter.edge_frames:
            edges.advance(world, fighter)

    for index in world.dying:
        health.kill(world, index)
    world.dying.clear()
    if world.has_crowd:
        crowd_update.end_frame(world)


def hold(world: World) -> None:
    """Let a frame pass without play, by moving every timer's tick one later."""
    state = world.state
    for zone in (*state.zones, *state.telegraphs):
        zone.born, zone.until = zone.born + 1, zone.until + 1
    for fighter in state.fighters:
        fighter.combo_until += 1
        fighter.node_ready = {name: tick + 1 for name, tick in fighter.node_ready.items()}
        if fighter.action:
            fighter.action.began += 1
    rows = world.bodies.array[: state.body_count]
    for name in ("invulnerable_until", "airborne_until", "act_tick", "born"):
        rows[name] += rows["traits"] & ALIVE
    rows["moved_x"] = rows["moved_y"] = 0
    world.drops.array["born"][: state.drop_count] += 1
    if state.next_tile_due:
        state.next_tile_due += 1
        state.surfaces_until += state.surfaces_until >= state.tick
        for name in ("ground_due", "block_due", "surface_due"):
            world.tiles.array[name] += world.tiles.array[name] > 0


def clear_field(world: World) -> None:
    """Remove everything but the fighters."""
    state, first, kinds = world.state, len(world.state.fighters), len(world.catalog.statuses)
    world.bodies.words[first : state.body_count] = 0
    world.status_rows.words[first * kinds : state.body_count * kinds] = 0
    world.drops.words[: state.drop_count] = 0
    projectiles.clear(world)
    state.body_count, state.crowd_count, state.drop_count = first, 0, 0
    state.zones, state.telegraphs = [], []
    for fighter in state.fighters:
        fighter.target = NOBODY
    world.grid_is_stale = True


def _advance_fighter(
    world: World, fighter: Fighter, bits: int, released: list[MoveInstance]
) -> None:
    body = world.bodies.at[fighter.index]
    if body.traits & OWN_TRAITS != ALIVE:
        actions.interrupt(world, fighter)
        fighter.input_state, fighter.request, fighter.is_crafting = InputState(bits), None, False
        return
    is_bursting = bits & A and bursts.is_pressed(fighter, bits)
    # Hit-pause stops the fighter but not the grammar: a motion made during it still counts.
    controls.read_controls(world, fighter, body, bits)
    since = len(world.events)
    if is_bursting and bursts.is_possible(fighter, body):
        released.append(bursts.release(world, fighter, body))
    if body.pause_frames:
        actions.wait(world, fighter)
    else:
        targeting.advance(world, fighter, body)
        magic.advance(world, fighter)
        if use := actions.act(world, fighter, body):
            released.append(use)
            if fighter.move_growth:
                reports.note_cast(world, use)
            if fighter.nodes:
                kind = world.catalog.moves[use.move].kind
                world.trigger_nodes(fighter.index, "cast" if kind == "spell" else kind)
    if fighter.ability_slots:
        released += abilities.advance(world, fighter, body, since)


def _move_bodies(world: World) -> None:
    count, tick = min(world.state.body_count, FIRST_OF_CROWD), world.state.tick
    falls = bodies.move_bodies(
        world.bodies.array, count, world.tiles.array, world.width, tick, world.nudges, world.found
    )
    world.grid_is_stale = True
    if falls:
        for index in world.found[:falls].tolist():
            if world.bodies.at[index].fall_frames:
                edges.lose_footing(world, index)
            else:
                world.dying.append(index)


def _run_effects(world: World, released: list[MoveInstance]) -> None:
    """All shapes are settled before any effect runs, so that none depends on an earlier seat."""
    catalog = world.catalog
    due: list[tuple[Effect, MoveInstance, Shape]] = [
        (catalog.effects[zone.effect], zone.source, zone.shape)
        for zone in zones.due_telegraphs(world)
    ]
    for use in released:
        move = catalog.moves[use.move]
        if move.kind != "ability":
            world.emit(events.Released(health.player_of(world, use.body), move.id, use.charge))
        for effect in move.effects:
            if effect.telegraphed and move.kind != "ability":  # which has no start-up to show it in
                continue
            if effect.delay_frames:
                zones.telegraph(world, effect, use, effect.delay_frames)
            else:
                due.append((effect, use, hooks_of(effect).shape(world, use)))
    for effect, use, shape in sorted(due, key=lambda entry: entry[0].order):
        hooks_of(effect).run(world, use, shape)
