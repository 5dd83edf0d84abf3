"""Draws the four roads, and marks those by which an attack is coming."""

from cmath import phase
from functools import cache
from itertools import product
from math import pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade, from_hex
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import marching, roads
from riftrune.modes.tavern.rules.state import TavernState, state_of
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.palette import RIFT_ORANGE
from riftrune.presentation.strokes import TILE_PX, noise
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_SECTION_TILES: Final = 6
_SECTIONS: Final = 4
_HALF_PX: Final = roads.HALF_WIDTH_TILES * TILE_PX
_BED, _KERB = from_hex("#17120F"), from_hex("#6A5238")
_COBBLE, _COBBLE_RIM = from_hex("#221C18"), from_hex("#3A2E22")
_ARROW_PX: Final = 3 * TILE_PX  # from one to the next
_NOTICE_FRAMES: Final = 8 * FPS  # before a stage


def threatened(state: TavernState) -> list[int]:
    """The roads of a raid, of the columns that are setting out, and of a stage that is near."""
    assaults = state.assaults
    taken = [column.road for column in assaults.columns]
    taken += assaults.raid.roads if assaults.raid else ()
    is_near = state.phase != "invasion" or assaults.stage_frames <= _NOTICE_FRAMES
    return sorted({*taken, *(assaults.stages[0] if assaults.stages and is_near else ())})


def paint(canvas: Canvas, world: World, vfx: CoopVfxSystem, clock: float) -> None:
    state, home = state_of(world), complex(*world.state.floors[floors.LAND].centre) / PX
    alarmed, lamp = threatened(state), figure_of(world.catalog, "tavern").accent
    for road, part in product(roads.ROADS, range(_SECTIONS)):
        middle, drawing = _section(road, part, RIFT_ORANGE if road in alarmed else lamp)
        if vfx.sees((home + middle).real, (home + middle).imag, 4 * TILE_PX):
            canvas.extend(drawing, home.real, home.imag)
    raid = state.assaults.raid
    for road in alarmed:
        way, out = complex(*roads.DIRECTIONS[road]) * TILE_PX, roads.END_TILES
        for column in (one for one in (raid.columns if raid else ()) if one.road == road):
            out = marching.JOIN_TILES
            _paint_arrows(canvas, vfx, complex(*column.at) / PX, home + way * out, clock)
        _paint_arrows(canvas, vfx, home + way * out, home + way * roads.YARD_TILES, clock)


def _paint_arrows(
    canvas: Canvas, vfx: CoopVfxSystem, start: complex, end: complex, clock: float
) -> None:
    """They flow toward the tavern. Dim and open, since they hurt nobody."""
    length = abs(end - start)
    for number in range(int(length / _ARROW_PX) + 1):
        if (gone := number * _ARROW_PX + clock * 0.9 % _ARROW_PX) >= length:
            continue
        way = (end - start) / length
        tip = start + way * gone
        if vfx.sees(tip.real, tip.imag, 40):
            light = additive(RIFT_ORANGE, 0.55 * sin(pi * gone / length) ** 0.4)
            for side in (1j, -1j):
                tail = tip + way * (22 * side - 16)
                canvas.line(tip.real, tip.imag, tail.real, tail.imag, light, 4, 3, 1.5)


@cache
def _section(road: int, part: int, light: Color) -> tuple[complex, Canvas]:
    """A part of a cobbled road with its kerbs and lanterns, and its middle, from the tavern."""
    canvas, way = Canvas(), complex(*roads.DIRECTIONS[road])
    first = roads.YARD_TILES + part * _SECTION_TILES
    last = min(first + _SECTION_TILES, floors.SIDE_TILES // 2)
    middle, angle = way * (first + last) / 2 * TILE_PX, phase(way)
    canvas.box(
        middle.real, middle.imag, (last - first) * TILE_PX + 1, 2 * _HALF_PX, _BED, angle=angle
    )
    for step in range(first, last):
        for lane in (-1.5, -0.5, 0.5, 1.5):
            key = int(road * 997 + step * 13 + lane * 2)
            along = (step + 0.5) * TILE_PX + 6 * (lane % 2 - 1) + 2 * noise(key)
            at = way * complex(along, lane * 29 + 2 * noise(key + 9))
            size, turn = 25 + 2 * noise(key + 20), angle + 0.12 * noise(key)
            canvas.box(at.real, at.imag, size + 2, size - 1, _COBBLE, _COBBLE_RIM, 1, 0, 6, turn)
        for side in (-1, 1):
            at = way * complex((step + 0.5) * TILE_PX, side * _HALF_PX)
            canvas.box(at.real, at.imag, TILE_PX - 4, 5, fade(BLACK, 0.6), _KERB, 1.2, 0, 1, angle)
    for side in (-1, 1):
        lamp = way * complex((first + 1.5) * TILE_PX, side * (_HALF_PX + 12))
        canvas.glow(lamp.real, lamp.imag - 10, 66, additive(light, 0.2))
        canvas.line(lamp.real, lamp.imag, lamp.real, lamp.imag - 20, _KERB, 2.5)
        canvas.kite(lamp.real, lamp.imag - 23, 7, 5, 8, fade(light, 0.7), angle=-pi / 2)
    return middle, canvas
