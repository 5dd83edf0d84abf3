"""Draws what stands in the special rooms, and the plaques at their doors."""

from functools import partial
from math import inf, pi, sin
from typing import Any, Final, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive
from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.special_rooms import deals, fights, spells
from riftrune.modes.tavern.rules.special_rooms.definitions import FIXTURE, Fight, SpellStep
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, rooms_on
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects.special_room_looks import special_look
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.presentation.hud.layout import DrawingCache
from riftrune.presentation.palette import DANGER
from riftrune.presentation.strokes import TILE_PX, in_pixels
from riftrune.sim import spatial
from riftrune.sim.units import FPS
from riftrune.sim.world import World

HINT_FRAMES: Final = 6 * FPS  # in a room, after which its sign gives the spell away

_CHANGE_FRAMES: Final = 30  # for a gate to rise or a lid to open
_DROP_FRAMES: Final = 8  # of the bars
_MARGIN_PX: Final = 100


def icon_of(room: SpecialRoom) -> Icon:
    return icons_of(room.world.catalog)[f"special.{room.state.id}"]


def is_spent(room: SpecialRoom) -> bool:
    """Whether it has nothing left for anyone."""
    present = room.world.mode_state(TavernState).present
    has_deals = not room.state.is_found or any(deals.deals_left(room, one) for one in present)
    return not (room.step or (room.rules.deals and has_deals))


class _Layout(NamedTuple):
    """What stays the same in a room's picture until its state changes."""

    beneath: Canvas
    instances: Matrix  # of drawings, from the back to the front
    lengths: Any  # of each one's playing, for each frame of its age
    above: Canvas
    stand: tuple[Icon, Point, Point] | None  # the element to cast, from where, and toward what
    captive: tuple[Icon, Point] | None


class Furniture:
    def __init__(self, vfx: CoopVfxSystem) -> None:
        self._vfx, self._layouts = vfx, DrawingCache(record_text=False)

    def paint(self, canvas: Canvas, world: World, floor: int, clock: float) -> None:
        for room in rooms_on(world, floor):
            reach = max(room.area.width, room.area.height) * TILE_PX / 2 + _MARGIN_PX
            if self._vfx.sees(*in_pixels(room.area.centre), reach):
                lay_out = partial(_lay_out, room, self._vfx)
                layout = self._layouts.remember((floor, room.state.room), _shown(room), lay_out)
                self._paint(canvas, room, layout, clock)

    def _paint(self, canvas: Canvas, room: SpecialRoom, layout: _Layout, clock: float) -> None:
        canvas.extend(layout.beneath)
        if layout.stand:
            _paint_stand(canvas, *layout.stand, room.state.waited_frames >= HINT_FRAMES, clock)
        if layout.captive:
            person, (x, y) = layout.captive
            icons.medallion(canvas, x, y - 52 + 2 * sin(clock / 14), 24, person)
        # They age with the clock, and the length of each playing is chosen to keep its `t`.
        layout.instances[:, interpreter.T] = layout.lengths * (clock + 1)
        self._vfx.drawings.paint_rows(canvas, layout.instances, clock, self._vfx.areas)
        canvas.extend(layout.above)


def _shown(room: SpecialRoom) -> object:
    """All that a room's layout follows from."""
    state = room.state
    ticks = (*state.marks, 0, *state.done_ticks)
    since = min(room.world.state.tick - max(ticks), _CHANGE_FRAMES) if any(ticks) else 0
    barred = state.is_barred and 1 + min(state.clock_frames, _DROP_FRAMES + fights.WARNING_FRAMES)
    return (
        state.id,
        room.area,
        state.captive,
        ticks,
        since,
        barred,
        state.has_spawned,
        is_spent(room),
    )


def _paint_stand(
    canvas: Canvas, icon: Icon, at: Point, aim: Point, shows_way: bool, clock: float
) -> None:
    """The place to cast from shows the element, and in time the way to face."""
    canvas.ring(*at, 21, additive(icon.color, 0.8), 1.6, 4, 8, clock / 120)
    icons.draw(canvas, *at, 22, icon)
    if shows_way:
        way = complex(*aim) - complex(*at)
        start, light = complex(*at) + way / max(1.0, abs(way)) * 26, additive(icon.color, 0.7)
        canvas.line(start.real, start.imag, *aim, light, 2, 3, dash=12, dash_offset=-clock / 2)


def _lay_out(room: SpecialRoom, vfx: CoopVfxSystem) -> _Layout:
    return _LayoutBuilder(room, vfx).build()


class _LayoutBuilder:
    def __init__(self, room: SpecialRoom, vfx: CoopVfxSystem) -> None:
        self._room, self._vfx = room, vfx
        self._world, self._icon = room.world, icon_of(room)
        self._look = special_look(vfx.looks, room.state.id)
        self._instances: list[tuple[float, bytes]] = []  # each with its y, to sort them by

    def build(self) -> _Layout:
        room, area, beneath = self._room, self._room.area, Canvas()
        (x, y), radius = in_pixels(area.centre), min(area.width, area.height) * TILE_PX / 2
        beneath.glow(x, y, radius * 1.3, additive(self._icon.color, 0.1))
        if self._look.floor:
            emitter = Emitter(x, y, self._icon.color, radius=radius)
            self._add(self._look.floor, emitter, float(is_spent(room)), depth=0)
        for marker in area.markers:
            self._add_marker(marker)
        self._add_fight()
        captive = self._add_captive()
        self._instances.sort(key=lambda pair: pair[0])
        joined = bytearray().join(row for _, row in self._instances)
        rows = np.frombuffer(joined, np.float64).reshape(-1, interpreter.COLUMNS)
        lengths = rows[:, interpreter.T].copy()
        return _Layout(beneath, rows, lengths, self._plaques(), self._stand(), captive)

    def _add(
        self, drawing: Drawing, emitter: Emitter, t: float, depth: float | None = None
    ) -> None:
        emitter = emitter._replace(length=len(self._room.state.done_ticks))
        row = drawing.instance(emitter, -1, 1 / t if t else inf)
        self._instances.append((emitter.y if depth is None else depth, row))

    def _on(self, tile: int, color: Color, angle: float = 0.0) -> Emitter:
        x, y = in_pixels(spatial.centre_of(self._world, tile))
        return Emitter(x, y, color, WHITE, tile, angle=angle)

    def _add_marker(self, marker: str) -> None:
        world, tiles = self._world, self._room.area.markers[marker]
        bars = world.catalog.tile_number[FIXTURE]
        for number, tile in enumerate(tiles):
            drawing = self._look.markers.get(marker)
            if not drawing and (
                plain := self._plain_drawing(marker, world.tiles.at[tile].block == bars)
            ):
                drawing = self._vfx.drawings[plain]
            if drawing:
                is_upright = tile + world.width in tiles or tile - world.width in tiles
                emitter = self._on(tile, self._icon.color, pi / 2 * is_upright)
                self._add(drawing, emitter, self._share_done(marker, number))

    def _plain_drawing(self, marker: str, is_block: bool) -> str:
        """For a mod's marker without a drawing: no wall and no goal may be unseen."""
        step = self._room.step
        if is_block:
            return "plain_fixture"
        is_goal = step and step.marker == marker and not (isinstance(step, Fight) or step.rescues)
        return "pressure_plate" if is_goal and step and not step.surfaces else ""

    def _share_done(self, marker: str, number: int) -> float:
        """Rises from 0 to 1 once the last step that names the marker is done with it."""
        room, state = self._room, self._room.state
        if marker == room.rules.counter and room.rules.deals:
            return float(is_spent(room))
        tick = 0
        for index, step in enumerate(room.rules.steps):
            if marker in (step.marker, step.pays_at, *step.opens):
                is_marked = index == len(state.done_ticks) and marker == step.marker
                tick = state.marks[number] if is_marked else 0
                if index < len(state.done_ticks):
                    # Most of its tiles were done before the step was.
                    is_early = marker == step.marker and len(room.area.markers[marker]) > 1
                    tick = max(1, state.done_ticks[index] - _CHANGE_FRAMES * is_early)
        return min(1.0, (self._world.state.tick - tick + 1) / _CHANGE_FRAMES) if tick else 0.0

    def _add_fight(self) -> None:
        room, state, drawings = self._room, self._room.state, self._vfx.drawings
        if not (state.is_barred and isinstance(room.step, Fight)):
            return
        is_first = not (
            state.done_ticks and isinstance(room.rules.steps[len(state.done_ticks) - 1], Fight)
        )
        raised = max(0.0, 1 - state.clock_frames / _DROP_FRAMES) * is_first
        for tile, inward in room.entrances:
            self._add(
                drawings["portcullis"], self._on(tile, DANGER, pi / 2 * (abs(inward) == 1)), raised
            )
        for tile in () if state.has_spawned else room.area.markers[room.step.marker]:
            share = min(1.0, state.clock_frames / fights.WARNING_FRAMES)
            self._add(drawings["summoning_mark"], self._on(tile, DANGER), share, depth=1)

    def _add_captive(self) -> tuple[Icon, Point] | None:
        """Returns the sign of the person who waits there, if it is no chest."""
        room, captive = self._room, None
        for step in room.rules.steps[len(room.state.done_ticks) :]:
            if step.rescues:
                at, name = in_pixels(room.middle_of(step.marker)), room.state.captive
                person = icons_of(self._world.catalog)[f"person.{name}"] if name else None
                drawing = self._vfx.drawings["captive" if person else "treasure_chest"]
                self._add(drawing, Emitter(*at, (person or self._icon).color), 0.0)
                captive = (person, at) if person else None
        return captive

    def _stand(self) -> tuple[Icon, Point, Point] | None:
        catalog, step = self._world.catalog, self._room.step
        if not (isinstance(step, SpellStep) and (element := spells.element_for(catalog, step))):
            return None
        at, aim = map(in_pixels, self._room.line_of(step))
        return icons_of(catalog)[element], at, aim

    def _plaques(self) -> Canvas:
        """On the wall beside each door, where it shows from outside too."""
        room, world, canvas = self._room, self._world, Canvas()
        if world.catalog[ROOMS][room.state.id].access == "secret":
            return canvas
        for doorway, (_, inward) in zip(
            sorted(room.area.doorways)[:1], room.entrances, strict=False
        ):
            beside = doorway - (world.width if abs(inward) == 1 else 1)
            x, y = in_pixels(spatial.centre_of(world, beside))
            icons.medallion(canvas, x, y - WALL_PX / 2, 30, self._icon)
        return canvas
