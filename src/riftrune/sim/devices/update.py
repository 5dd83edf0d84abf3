"""Sets up a floor's devices, and runs them for one frame."""

from collections.abc import Callable
from typing import Any, Final

from riftrune.sim import events
from riftrune.sim.definitions.devices import Device, Gate, Platform, TurningBridge, Vent, Wind
from riftrune.sim.devices import bridges, currents, fixtures, gates, lasting, platforms, vents
from riftrune.sim.devices.plan import Group, plan_of
from riftrune.sim.rows import LASTING_DUE
from riftrune.sim.world import World

# Each is called on every frame, with the frame of its group's cycle.
_CYCLES: Final[dict[type[Device], Callable[[World, Group, Any, int], None]]] = {
    Vent: vents.advance,
    Wind: currents.advance_wind,
    Platform: platforms.advance,
    TurningBridge: bridges.advance,
    Gate: gates.advance,
}


def begin(world: World) -> None:
    """Call once a floor is laid."""
    plan, state = plan_of(world), world.state
    state.device_frames = int(bool(plan.groups or plan.surfaces))
    if state.surfaces_until >= LASTING_DUE:
        state.surfaces_until = 0
    lasting.lay(world, plan)
    for group in plan.cyclic:
        match device := group.device:
            case Platform():
                platforms.set_tiles(world, group, device)
            case TurningBridge():
                bridges.set_tiles(world, group, device)
            case Gate():
                gates.set_tiles(world, group, device)


def advance(world: World) -> None:
    """Call after the bodies have moved, and before the shots do."""
    plan, state = plan_of(world), world.state
    state.device_frames += 1
    for group in plan.cyclic:
        frame = group.time_in(world)[1]
        if frame in (0, group.warning_from, group.active_from):
            _announce(world, group, frame)
        if run := _CYCLES.get(type(group.device)):
            run(world, group, group.device, frame)
    if plan.belts or plan.winds:
        currents.carry_bodies(world, plan)
    if plan.fixtures:
        fixtures.advance(world, plan)
    if state.device_frames % lasting.RETURN_FRAMES == 0:
        lasting.restore(world, plan)


def _announce(world: World, group: Group, frame: int) -> None:
    moment = "end" if frame == 0 else "warn" if frame == group.warning_from else "start"
    world.emit(events.DeviceActed(group.device.id, moment, group.centre))
