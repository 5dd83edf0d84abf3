"""A small looping picture of a boon at work, for its card.

It is filmed from a real world while it is first shown, a little on each frame, and then replayed.
"""

from functools import lru_cache, partial
from math import atan2
from typing import Final

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, Color, additive, fade, from_hex
from riftrune.engine.render.frame import Point, Rect
from riftrune.engine.render.miniature import shrunk
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.builds import boon_demo
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.palette import DANGER, ELEMENTS, RIFT_ORANGE
from riftrune.presentation.style import plain_style
from riftrune.profile.settings import Settings
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, CRUMBLING, FIRST_OF_CROWD, FOOTING, WALL
from riftrune.sim.units import PX, TILE
from riftrune.sim.world import World, step

TICKS_PER_PICTURE: Final = 2
REST_FRAMES: Final = 36  # after the last thing has happened
SHOWN_TILES: Final = 19, 9  # at least
FADE_FRAMES: Final = 10  # at each end of the loop
SMALLEST_MARK: Final = 1.5  # the radius of an enemy, in pixels of the picture
MOST_FILMS: Final = 16

_TILE_PX: Final = TILE / PX
_FLOOR: Final = from_hex("#151830")
_SHOWN_EVENTS: Final = events.Burst, events.Arc, events.Released, events.Reacted


class Film:
    def __init__(
        self, catalog: Catalog, boon: str, rank: int, size: tuple[int, int], flashes: int
    ) -> None:
        self.pictures: list[Canvas] = []  # around (0, 0)
        self.frames = boon_demo.FRAMES  # of the loop; less once the end is known
        self._busy_tick = 0
        self._world = boon_demo.new_demo(catalog, catalog[BOONS][boon], rank)
        self._vfx = CoopVfxSystem(catalog, plain_style(1, Settings(flashes=flashes)))
        (width, height), (columns, rows) = size, SHOWN_TILES
        self._zoom = min(width / columns, height / rows) / _TILE_PX
        width_px, height_px = width / self._zoom, height / self._zoom
        x, y = (part / PX for part in self._world.state.floors[0].centre)
        self._area = Rect(x - width_px / 2, y - height_px / 2, width_px, height_px)
        self._vfx.areas = [self._area]

    def picture(self, number: int) -> Canvas:
        """If it is not filmed yet, one more is, and the latest stands in."""
        if number >= len(self.pictures):
            self.pictures.append(shrunk(self._film(), self._area, self._zoom))
        return self.pictures[min(number, len(self.pictures) - 1)]

    def _film(self) -> Canvas:
        world, vfx, canvas = self._world, self._vfx, Canvas()
        for _ in range(TICKS_PER_PICTURE):
            happened = step(world, [0])
            vfx.advance(world, vfx.now + 1)
            play_cues(vfx, world, shown := [e for e in happened if isinstance(e, _SHOWN_EVENTS)])
            if shown or boon_demo.is_busy(world):
                self._busy_tick = world.state.tick
        if world.state.tick - self._busy_tick >= REST_FRAMES:
            self.frames = min(self.frames, world.state.tick + FADE_FRAMES)
        _paint_tiles(canvas, world)
        vfx.paint_floor(canvas, canvas, world, 1.0, 0)
        _paint_crowd(canvas, world, max(7.0, SMALLEST_MARK / self._zoom))
        vfx.paint_spells(canvas, world, 1.0, partial(_position, world))
        vfx.particles.paint(canvas, vfx.now + 1)
        vfx.paint_warnings(canvas, world, 1.0)
        vfx.paint_shots(canvas, world, 1.0)
        vfx.paint_above(canvas, world, 1.0)
        _paint_fighters(canvas, world, vfx.tint_of(0))
        return canvas


@lru_cache(maxsize=MOST_FILMS)
def film_of(catalog: Catalog, boon: str, rank: int, size: tuple[int, int], flashes: int) -> Film:
    return Film(catalog, boon, rank, size, flashes)


def draw(
    canvas: Canvas,
    scene: Scene,
    rect: Rect,
    boon_id: str,
    age: int,
    rank: int = 1,
    opacity: float = 1.0,
) -> None:
    """`age` is the frames for which the card has been shown."""
    size = max(1, round(rect.width)), max(1, round(rect.height))
    film = film_of(scene.world.catalog, boon_id, rank, size, scene.style.settings.flashes)
    frame, icon = age % film.frames, scene.icons[f"boon.{boon_id}"]
    canvas.rect(*rect, fade(_FLOOR, opacity), fade(icon.color, 0.35 * opacity), 1, corner=4)
    strength = min(1.0, (frame + 1) / FADE_FRAMES, (film.frames - frame) / FADE_FRAMES)
    canvas.extend(film.picture(frame // TICKS_PER_PICTURE), *rect.centre, opacity * strength)
    badge, side = Canvas(), min(rect.width * 0.16, rect.height * 0.5)
    icons.medallion(badge, rect.left + side * 0.55, rect.top + side * 0.6, side, icon)
    canvas.extend(badge, opacity=opacity)


def _paint_tiles(canvas: Canvas, world: World) -> None:
    """Only those that differ from the floor."""
    flags = world.tiles.array["flags"].reshape(-1, world.width)[1:-1, 1:-1]
    for is_drawn, fill, rim in (
        (flags & (FOOTING | WALL) == 0, BLACK, BLACK),
        (flags & CRUMBLING != 0, fade(RIFT_ORANGE, 0.2), fade(RIFT_ORANGE, 0.5)),
        (flags & WALL != 0, fade(ELEMENTS["ice"], 0.5), ELEMENTS["ice"]),
    ):
        rows, columns = is_drawn.nonzero()
        if len(rows):
            x, y = (columns + 1.5) * _TILE_PX, (rows + 1.5) * _TILE_PX
            bulk.boxes(canvas, x, y, _TILE_PX, _TILE_PX, fill, rim)


def _position(world: World, index: int) -> Point:
    return world.bodies.at[index].x / PX, world.bodies.at[index].y / PX


def _paint_crowd(canvas: Canvas, world: World, radius: float) -> None:
    """Plain marks, since figures could not be made out at this size."""
    crowd = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    crowd = crowd[crowd["traits"] & ALIVE != 0]
    bulk.discs(canvas, crowd["x"] / PX, crowd["y"] / PX, radius, DANGER)


def _paint_fighters(canvas: Canvas, world: World, color: Color) -> None:
    """The survivor, and hollow marks for their doubles."""
    for index in reversed(range(FIRST_OF_CROWD)):
        body = world.bodies.at[index]
        if body.traits & ALIVE:
            x, y, angle = body.x / PX, body.y / PX, atan2(body.face_y, body.face_x)
            canvas.disc(x, y, 17, BLACK, color, 3, 8)
            canvas.kite(
                x, y, 12, 4, 16, additive(color) if index == 0 else CLEAR, color, angle=angle
            )
