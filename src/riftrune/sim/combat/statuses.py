"""Applying, stacking, ticking and removing statuses, one body at a time."""

from typing import Final

from riftrune.sim import events, status_sets
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.kernels import bodies
from riftrune.sim.kernels.damage import add_stack
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, STEADY, StatusInstance
from riftrune.sim.units import FPS, scale
from riftrune.sim.world import World

CONTROLS: Final = frozenset({"rooted", "helpless", "blind", "afraid"})


def has(world: World, index: int, status_id: str) -> bool:
    bits = status_sets.bits_of(world.bodies.at[index])
    return bool(bits >> world.catalog.status_number[status_id] & 1)


def instance_of(world: World, index: int, status_id: str) -> StatusInstance:
    catalog = world.catalog
    return world.status_rows.at[index * len(catalog.statuses) + catalog.status_number[status_id]]


def apply(world: World, index: int, status_id: str, source: int = NOBODY) -> None:
    """Give a status, or renew it. `source` is the body that caused it."""
    number = world.catalog.status_number[status_id]
    status, body = world.catalog.statuses[number], world.bodies.at[index]
    if not body.traits & ALIVE or any(has(world, index, other) for other in status.blocked_by):
        return
    frames = status.frames
    if status.duration_stat and source != NOBODY:
        frames = stat_sources.sheet_of(world, source).value(status.duration_stat, frames)
    if not CONTROLS.isdisjoint(status.traits):
        if body.traits & STEADY and source != index:
            if not (share := world.catalog.creatures[body.kind].steady_control_share):
                return
            frames = scale(frames, share)
        frames = stat_sources.sheet_of(world, index).value("control_duration", frames)

    instance = instance_of(world, index, status_id)
    instance.frames_left, instance.source = max(1, frames), source
    instance.potency = stat_sources.potency_of(world, source)
    status_sets.store(body, status_sets.bits_of(body) | 1 << number)
    body.marks |= status_sets.mark_of(number)
    stat_sources.refresh(world, index)
    if status.listed:
        world.emit(events.StatusApplied(health.player_of(world, source), index, status_id))
    if status.stacks_into:
        row = world.status_rows.array[index * len(world.catalog.statuses) + number]
        if add_stack(row, status.stack_frames, status.stacks_needed, world.state.tick):
            apply(world, index, status.stacks_into, source)


def cure(world: World, index: int, status_id: str) -> None:
    number = world.catalog.status_number[status_id]
    body = world.bodies.at[index]
    status_sets.store(body, status_sets.bits_of(body) & ~(1 << number))
    stat_sources.refresh(world, index)
    if leaves := world.catalog.statuses[number].leaves:
        apply(world, index, leaves)


def unhide(world: World, index: int) -> None:
    """End every status that hides a body."""
    for status in world.catalog.statuses_of(world.bodies.at[index]):
        if "hidden" in status.traits:
            cure(world, index, status.id)


def end_for_attack(world: World, index: int) -> None:
    """End the statuses that last only until their bearer attacks."""
    for status in world.catalog.statuses_of(world.bodies.at[index]):
        if status.ends_on_attack:
            cure(world, index, status.id)


def advance(world: World) -> None:
    """Count statuses down, deal their damage and end them, for the bodies before the crowd."""
    kinds = len(world.catalog.statuses)
    rows = min(world.state.body_count, FIRST_OF_CROWD)
    count = bodies.age_statuses(
        world.bodies.array, rows, world.status_rows.array, kinds, world.found
    )
    if not count:
        return
    for row in world.found[:count].tolist():
        index, number = divmod(row, kinds)
        status, instance = world.catalog.statuses[number], world.status_rows.at[row]
        if status.damage_per_second and health.is_exposed(world, world.bodies.at[index]):
            pulse = scale(status.damage_per_second, bodies.PULSE_FRAMES, FPS)
            pulse = scale(pulse, instance.potency)
            damage = health.apply_damage(world, index, pulse, instance.source, lingering=True)
            player = health.player_of(world, instance.source)
            world.emit(events.Hurt(player, index, damage, status.id))
        if instance.frames_left <= 0:
            cure(world, index, status.id)
