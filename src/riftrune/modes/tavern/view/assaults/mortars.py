"""Draws where mortars will stand, how soon each fires, and their shells in flight."""

from math import pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade
from riftrune.modes.tavern.rules.assaults import marching
from riftrune.modes.tavern.rules.foes import shells
from riftrune.modes.tavern.rules.state import state_of
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.hud import icons
from riftrune.presentation.strokes import pale
from riftrune.sim.geometry import Vector
from riftrune.sim.units import PX
from riftrune.sim.world import World

ICON: Final = "mortar"
_RING_PX: Final = 34
_MUZZLE_PX, _ROOF_PX, _ARC_PX = 30, 50, 170  # above the ground
_TRAIL: Final = 7


def places(world: World) -> list[Vector]:
    state = state_of(world)
    is_assault = state.phase == "invasion" or state.assaults.raid
    return marching.mortar_places(world, state) if is_assault else []


def paint_sites(canvas: Canvas, world: World, clock: float) -> None:
    """From the horn on, so that a hero can wait there."""
    if not (raid := state_of(world).assaults.raid) or raid.has_begun:
        return
    icon = icons.icons_of(world.catalog)[ICON]
    for x, y in dict.fromkeys(places(world)):
        canvas.ring(x / PX, y / PX, 1.6 * _RING_PX, additive(icon.color, 0.7), 2, 4, 10, clock / 60)
        icons.draw(canvas, x / PX, y / PX, 40, icon)


def paint_loading(canvas: Canvas, at: complex, share: float, color: Color) -> None:
    canvas.ring(at.real, at.imag, _RING_PX, additive(color, 0.2), 1.5)
    canvas.arc(at.real, at.imag, _RING_PX, -pi / 2, tau * share, additive(color, 0.9), 2.5, 4)


def paint_shells(canvas: Canvas, world: World, between: float) -> None:
    state = state_of(world)
    tavern = world.bodies.at[state.tavern]
    end = complex(tavern.x, tavern.y) / PX - _ROOF_PX * 1j
    for shell in state.foes.shells:
        start = complex(*shell.start) / PX - _MUZZLE_PX * 1j
        color = figure_of(world.catalog, shell.enemy).accent
        flown = 1 - (shell.frames_left - between) / shells.FLIGHT_FRAMES
        shares = [max(0.0, flown - 0.02 * step) for step in range(_TRAIL + 1)]
        spots = [start + (end - start) * t - _ARC_PX * 4j * t * (1 - t) for t in shares]
        for step in range(_TRAIL):
            left, (a, b) = 1 - step / _TRAIL, spots[step : step + 2]
            canvas.line(a.real, a.imag, b.real, b.imag, additive(color, 0.7 * left), 9 * left, 5)
        canvas.glow(spots[0].real, spots[0].imag, 40, additive(color, 0.55))
        canvas.disc(spots[0].real, spots[0].imag, 10, fade(BLACK, 0.85), pale(color), 2.5, 5)
