"""Draws what stands in the special rooms, and the plaques at their doors."""

from math import pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, Color, additive
from riftrune.modes.coop.view.ground.tileset import WALL_PX
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.special_rooms import deals, fights, spells
from riftrune.modes.tavern.rules.special_rooms.definitions import FIXTURE, Fight, SpellStep
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, rooms_on
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.library import Drawing
from riftrune.presentation.effects.special_room_looks import special_look
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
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


def paint(canvas: Canvas, world: World, vfx: CoopVfxSystem, floor: int, clock: float) -> None:
    for room in rooms_on(world, floor):
        reach = max(room.area.width, room.area.height) * TILE_PX / 2 + _MARGIN_PX
        if vfx.sees(*in_pixels(room.area.centre), reach):
            _Painter(canvas, room, vfx, clock).paint()


class _Painter:
    def __init__(self, canvas: Canvas, room: SpecialRoom, vfx: CoopVfxSystem, clock: float) -> None:
        self._canvas, self._room, self._vfx, self._clock = canvas, room, vfx, clock
        self._world, self._icon = room.world, icon_of(room)
        self._look = special_look(vfx.looks, room.state.id)
        self._instances: list[tuple[float, bytes]] = []  # each with its y, to sort them by

    def paint(self) -> None:
        room, area = self._room, self._room.area
        (x, y), radius = in_pixels(area.centre), min(area.width, area.height) * TILE_PX / 2
        self._canvas.glow(x, y, radius * 1.3, additive(self._icon.color, 0.1))
        if self._look.floor:
            emitter = Emitter(x, y, self._icon.color, radius=radius)
            self._add(self._look.floor, emitter, float(is_spent(room)), depth=0)
        if isinstance(room.step, SpellStep):
            self._paint_stand(room.step)
        for marker in area.markers:
            self._add_marker(marker)
        self._add_fight()
        self._add_captive()
        self._instances.sort(key=lambda pair: pair[0])
        self._vfx.drawings.paint(self._canvas, (row for _, row in self._instances), 0)
        self._paint_plaques()

    def _add(
        self, drawing: Drawing, emitter: Emitter, t: float, depth: float | None = None
    ) -> None:
        emitter = emitter._replace(length=len(self._room.state.done_ticks))
        age = self._clock + 1
        # The length of the playing is chosen so that its `t` is this one.
        row = drawing.instance(emitter, -age, age / t if t else float("inf"))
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

    def _add_captive(self) -> None:
        room, drawings = self._room, self._vfx.drawings
        for step in room.rules.steps[len(room.state.done_ticks) :]:
            if step.rescues:
                person = (
                    icons_of(self._world.catalog)[f"person.{room.state.captive}"]
                    if room.state.captive
                    else None
                )
                emitter = Emitter(
                    *in_pixels(room.middle_of(step.marker)), (person or self._icon).color
                )
                self._add(drawings["captive" if person else "treasure_chest"], emitter, 0.0)
                if person:
                    y = emitter.y - 52 + 2 * sin(self._clock / 14)
                    icons.medallion(self._canvas, emitter.x, y, 24, person)

    def _paint_stand(self, step: SpellStep) -> None:
        """The place to cast from shows the element, and in time the way to face."""
        catalog, canvas, room = self._world.catalog, self._canvas, self._room
        if not (element := spells.element_for(catalog, step)):
            return
        icon, ((x, y), aim) = icons_of(catalog)[element], map(in_pixels, room.line_of(step))
        canvas.ring(x, y, 21, additive(icon.color, 0.8), 1.6, 4, 8, self._clock / 120)
        icons.draw(canvas, x, y, 22, icon)
        if room.state.waited_frames >= HINT_FRAMES:
            way = complex(aim[0] - x, aim[1] - y)
            start = complex(x, y) + way / max(1.0, abs(way)) * 26
            light = additive(icon.color, 0.7)
            canvas.line(
                start.real, start.imag, *aim, light, 2, 3, dash=12, dash_offset=-self._clock / 2
            )

    def _paint_plaques(self) -> None:
        """On the wall beside each door, where it shows from outside too."""
        room, world = self._room, self._world
        if world.catalog[ROOMS][room.state.id].access == "secret":
            return
        for doorway, (_, inward) in zip(
            sorted(room.area.doorways)[:1], room.entrances, strict=False
        ):
            beside = doorway - (world.width if abs(inward) == 1 else 1)
            x, y = in_pixels(spatial.centre_of(world, beside))
            icons.medallion(self._canvas, x, y - WALL_PX / 2, 30, self._icon)
