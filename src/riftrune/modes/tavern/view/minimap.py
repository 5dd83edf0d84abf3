"""Places and draws the minimaps: the whole land, or as much of a dungeon as has been seen."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, WHITE, Color, additive, shade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import Dungeon
from riftrune.modes.tavern.view import items, map_marks, portal_marks
from riftrune.modes.tavern.view.assaults import mortars
from riftrune.modes.tavern.view.scenery import WOOD
from riftrune.modes.tavern.view.special_rooms import signs
from riftrune.modes.tavern.view.stage import floor_of
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import icons, pings, widgets
from riftrune.presentation.hud.layout import MARGIN, HudLayout, Scene
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import DOOR, FOOTING, WALL
from riftrune.sim.units import TILE

_HEAD: Final = 15

_SIZES: Final = 84, 176
_QUARTER_SIZE: Final = 120  # at most, for one of three or four people
_GAP: Final = 8
_DIVIDER_PX: Final = 14
_SMALLEST_TEXT: Final = 7.6  # a room's name that would have to be smaller is left out
_HINT_PX: Final = 44  # that a hint takes at the foot of the field


def height_of(width: float, floor: int, scale: float) -> float:
    rows = floors.SIDE_TILES if floor == floors.LAND else floors.DUNGEON_ROWS
    return width * rows / floors.SIDE_TILES + _HEAD * scale * (1 + (floor != floors.LAND))


def draw(
    canvas: Canvas,
    scene: Scene,
    floor: int,
    rect: Rect,
    seen: Any,
    pinged: Sequence[pings.ShownPing] = (),
) -> None:
    """`seen` are the rows of the creatures that are in the picture."""
    world, state, room = scene.world, tavern_of(scene.world).state, scene.world.state.floors[floor]
    portal = state.portals[floor - 1] if floor != floors.LAND else None
    dungeon, pitch = portal.dungeon if portal else None, rect.width / room.width
    left, top = rect.left, rect.top + _HEAD * scene.layout.scale

    def place(x: Any, y: Any) -> Point:
        return left + (x / TILE - room.left) * pitch, top + (y / TILE - room.top) * pitch

    def mark(at: Vector, icon: str) -> None:
        canvas.disc(*place(*at), 7.5, BLACK)
        icons.draw(canvas, *place(*at), 13, scene.icons[icon])

    shows = floor, portal and portal.theme, dungeon and (*dungeon.seen, len(dungeon.cracks)), rect
    name = "minimap", rect.left, rect.top
    scene.drawings.draw(canvas, name, shows, lambda c: _ground(c, scene, floor, dungeon, rect))
    is_there = world.ai_rows.array["floor"][seen] == floor
    rows = seen[is_there] if portal else ai_states.creatures_on(world, floor)
    bodies = world.bodies.array
    if len(rows):
        bulk.discs(canvas, *place(bodies["x"][rows], bodies["y"][rows]), 1.4, palette.DANGER)
    for loot in items.visible_loot(world, scene.layout.people, floor):
        color = items.icon_of(world.catalog, loot.item.id).color
        canvas.polygon(*place(loot.x, loot.y), 2.6, 4, color)
    if dungeon:
        signs.mark_on_map(canvas, scene, floor, place)
        mark(dungeon.stairs, "stairs")
        if portal and (ways := portal.exits):
            mark(ways.home, "structure.tavern")
            if ways.stairs:
                mark(ways.stairs, "stairs_down")
        for find in map_marks.marks_of(world, dungeon):
            mark(*find)
        _draw_foot(canvas, scene, floor, dungeon, rect)
    elif not portal:
        mark(room.centre, "structure.tavern")
        for at in mortars.places(world):
            mark(at, mortars.ICON)
        for gate in state.portals:
            if gate.stage == "open":
                light = additive(WHITE, widgets.pulse(scene.now))
                canvas.ring(*place(*gate.at), 10, light, 1.3, dashes=6, angle=scene.now / 30)
            if gate.stage != "gone":
                portal_marks.draw_chip(canvas, place(*gate.at), 12, world.catalog, gate)
    for player in state.present:
        body, there = world.bodies.at[player], floors.of(world, player)
        identity = scene.style.looks[player].identity
        if there == floor:
            x, y = place(body.x, body.y)
        elif not portal:
            x, y = place(*state.portals[there - 1].at)
            x, y = x + 7 * player - 10.5, y + 11
        else:
            continue
        canvas.emblem(x, y, 3.2, identity.shape, identity.primary, BLACK, 1)
    for ping in pinged:
        # On the land's map, a ping in a dungeon shows at its portal.
        gates = zip(() if portal else state.portals, world.state.floors[1:], strict=False)
        entrance = next((gate.at for gate, there in gates if there.holds(*ping.at)), None)
        if spot := ping.at if room.holds(*ping.at) else entrance:
            pings.draw_waves(canvas, place(*spot), 14, ping, pings.color_of(scene, ping))


def _draw_foot(canvas: Canvas, scene: Scene, floor: int, dungeon: Dungeon, rect: Rect) -> None:
    """The room that a hero is in, and the party's keys."""
    line, heroes = _HEAD * scene.layout.scale, floors.heroes_on(scene.world, floor)
    right, y = rect.left + rect.width - 4, rect.bottom - line / 2
    for key in (key for key in dungeon.keys if key.is_held):
        icons.draw(canvas, right - line / 2, y, line, scene.icons[f"{key.lock}_key"])
        right -= line + 2
    watched = [player for player in heroes if player in scene.layout.people] or heroes
    if watched and (room := map_marks.room_at(scene.world, dungeon, watched[0])):
        name, width = scene.style.tr.name("room", room), right - rect.left - 6
        if text_width(name, _SMALLEST_TEXT) <= width:
            widgets.write(canvas, rect.left + 4, y, name, 10 * scene.layout.scale, width)


def _ground(canvas: Canvas, scene: Scene, floor: int, dungeon: Dungeon | None, rect: Rect) -> None:
    world, tr, room = scene.world, scene.style.tr, scene.world.state.floors[floor]
    biome = biomes_of(world.catalog).of_dungeon(dungeon.theme if dungeon else None)
    head = _HEAD * scene.layout.scale
    color = scene.icons["structure.red_portal"].color if floor == floors.RED else biome.light
    widgets.plate(canvas, rect, color)
    name = tr.name("haunt", dungeon.theme) if dungeon else tr("tavern_hud.land")
    at = rect.left + rect.width / 2, rect.top + head * 0.6
    widgets.write(
        canvas, *at, name.upper(), 10 * scene.layout.scale, rect.width - 8, color, "center", True
    )
    tiles = world.tiles.array.reshape(-1, world.width)[room.top :, room.left :]
    tiles, pitch = tiles[: room.height, : room.width], rect.width / room.width
    flags = tiles["flags"]

    def fill(where: Any, color: Color) -> None:
        edges = np.diff(np.pad(where, ((0, 0), (1, 1))).astype(np.int8))
        (row, start), end = (edges > 0).nonzero(), (edges < 0).nonzero()[1]
        x, y = rect.left + (start + end) / 2 * pitch, rect.top + head + (row + 0.5) * pitch
        bulk.boxes(canvas, x, y, (end - start) * pitch + 0.6, pitch + 0.8, color)

    if not dungeon:
        fill(flags & WALL != 0, shade(biome.vein, 0.45))
        return
    known = fog.explored(dungeon)
    fill(known & (flags & (WALL | DOOR) == WALL), shade(biome.vein, 0.75))
    fill(known & (flags & (WALL | FOOTING) == FOOTING), shade(widgets.paler(biome.vein, 0.5), 0.24))
    is_door = tiles["ground"] == world.catalog.tile_number["doorway"]
    fill(known & is_door, WOOD)
    fill(map_marks.ways_on(known, is_door | (flags & (WALL | FOOTING) == FOOTING)), WHITE)


def places_of(
    scene: Scene, viewports: Sequence[Viewport], guides: Sequence[float]
) -> list[tuple[int, Rect]]:
    """Each floor in view once, and its place. Spell guides, of these heights, come first."""
    layout, places = scene.layout, {}
    for viewport in viewports:
        if (floor := floor_of(scene.world, viewport)) in places or not viewport.follows:
            continue
        player = viewport.follows[0]
        if len(layout.people) <= 1 and (rect := _in_free_column(layout, floor)):
            places[floor] = rect
        elif rect := _beyond_the_guide(layout, floor, player):
            if guides[player] + rect.height <= layout.seats[player].room.height:
                places[floor] = rect
        else:
            places[floor] = _in_the_field(layout, floor, viewport)
    return list(places.items())


def _sized(layout: HudLayout, floor: int, column: Rect, size: float) -> Rect:
    left = column.left + (column.width - size) * (column.left > WIDTH / 2)
    return Rect(left, column.top, size, height_of(size, floor, layout.scale))


def _in_free_column(layout: HudLayout, floor: int) -> Rect | None:
    """A place beneath the upper card, on a side of the screen without a local player."""
    cards = {player: seat.card for player, seat in layout.seats.items()}
    width = cards[0].width
    for left in (WIDTH - MARGIN - width, MARGIN):
        there = [player for player, rect in cards.items() if abs(rect.left - left) < 1]
        if not any(player in layout.people for player in there):
            upper = [cards[player] for player in there if cards[player].top < HEIGHT / 2]
            top = max((rect.bottom + _GAP for rect in upper), default=MARGIN)
            return _sized(layout, floor, Rect(left, top, width, 0), _SIZES[1])
    return None


def _beyond_the_guide(layout: HudLayout, floor: int, player: int) -> Rect | None:
    """At the far end of the room beside their card, which leaves space for a guide's hint."""
    card, room = layout.seats[player]
    height = room.height - _GAP - (10 + 17 * layout.scale) - height_of(0, floor, layout.scale)
    is_quarter = len(layout.people) > 2
    if is_quarter:  # clear of the line between the upper and the lower panes
        top = room.top + _DIVIDER_PX * (room.top < card.top)
        room = room._replace(top=top, height=room.height - _DIVIDER_PX)
    size = min(_QUARTER_SIZE if is_quarter else _SIZES[1], height / height_of(1, floor, 0))
    rect = _sized(layout, floor, room, size)
    if room.top > card.top:
        rect = rect._replace(top=room.bottom - rect.height)
    return rect if size >= _SIZES[0] else None


def _in_the_field(layout: HudLayout, floor: int, viewport: Viewport) -> Rect:
    (left, top, width, height), size = viewport.clear, _SIZES[0] + _GAP
    tall = height_of(size, floor, layout.scale)
    x = left + _GAP if viewport.pane.rect.left < WIDTH / 2 else left + width - size - _GAP
    foot = top + height - _GAP - _HINT_PX * layout.scale * (top + height > HEIGHT / 2 + 1)
    return Rect(x, foot - tall, size, tall)
