"""Starts the visual effects of an eruption, a bounce and a teleport."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, additive, mix
from riftrune.presentation.devices.looks import device_color
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.sim import spatial
from riftrune.sim.definitions.devices import Bumper, Vent
from riftrune.sim.devices import vents
from riftrune.sim.devices.plan import plan_of
from riftrune.sim.events import DeviceActed
from riftrune.sim.geometry import Vector
from riftrune.sim.units import PX
from riftrune.sim.world import World

_SPARKS: Final = Spray("spark", 12, 8, 24, 2.2)
_BURST_FRAMES: Final = 18


def play_device(vfx: VfxSystem, world: World, event: DeviceActed) -> None:
    if not (device := world.catalog.devices.get(event.device)):
        return
    plan = plan_of(world)
    cell = plan.cells.get(spatial.tile_at(world, *event.at))
    color = device_color(world.catalog, device, cell.link if cell else 0)

    def burst(at: Vector, radius_px: float) -> None:
        emitter = Emitter(at[0] / PX, at[1] / PX, color, color, radius=radius_px)
        vfx.play(_shock_wave, emitter, _BURST_FRAMES)
        vfx.spray(_SPARKS, emitter._replace(radius=radius_px / 4))

    if isinstance(device, Vent) and event.moment == "start":
        for group in plan.groups:
            if group.device is device and group.centre == event.at:
                erupting = group.stage_in(world) == "active"
                for blast in vents.blasts_of(world, group, device) if erupting else ():
                    burst((blast.x, blast.y), blast.radius / PX)
    elif isinstance(device, Bumper) or event.to:
        for at in filter(None, (event.at, event.to)):
            burst(at, 46)


def _shock_wave(canvas: Canvas, m: Emitter, t: float) -> None:
    canvas.glow(m.x, m.y, m.radius * 1.2, additive(mix(m.color, WHITE, 0.3), 0.8 * (1 - t) ** 2))
    canvas.ring(m.x, m.y, m.radius * (1 - 0.7 * (1 - t) ** 3), additive(m.color, 1 - t), 4 - 3 * t)
