"""Draws the map of a maze: its walls, seals, treasure, gnomes and players, and the haul."""

from functools import partial
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, WHITE, fade
from riftrune.engine.render.frame import WIDTH, Point, Rect
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules.maze_plans import SIDE, WALLS, Passages
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present
from riftrune.modes.survival.view.sites import icon_of, shown_sites
from riftrune.presentation import palette
from riftrune.presentation.hud import fading, icons, widgets
from riftrune.presentation.hud.layout import MARGIN, Scene
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE

_CELL_PX: Final = 18
_SIDE_PX: Final = SIDE * _CELL_PX
_PAD: Final = 6
_HAUL_PX: Final = 20


def draw(canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
    """Appends the room that it took."""
    if survival_of(scene.world).state.fight.maze:
        rect = _rect_of(scene)
        taken.append(rect)
        fading.draw(canvas, fading.opacity(rect, scene.figures), partial(_draw, scene, rect))


def _rect_of(scene: Scene) -> Rect:
    clear, side = scene.layout.clear, _SIDE_PX + 2 * _PAD
    if len(scene.layout.people) > 1:  # where each pane loses least
        return Rect(clear.centre[0] - side / 2, clear.bottom - side, side, side)
    right = clear.right if scene.style.settings.hud_side == "right" else WIDTH - MARGIN
    if len(scene.layout.seats) > 3:  # the fourth card lies in that corner
        right = clear.right - _PAD
    return Rect(right - side, clear.bottom - side, side, side)


def _draw(scene: Scene, rect: Rect, canvas: Canvas) -> None:
    world, state = scene.world, survival_of(scene.world).state
    floor, passages, shown = world.state.floors[0], maze.passages_in(world), shown_sites(world)

    def spot(at: Vector) -> Point:
        x, y = at[0] / TILE - floor.left + 0.5, at[1] / TILE - floor.top + 0.5
        unit = _CELL_PX / maze.PITCH_TILES
        return rect.left + _PAD + x * unit, rect.top + _PAD + y * unit

    def still_parts(blank: Canvas) -> None:
        widgets.plate(blank, rect, widgets.DIM)
        _draw_walls(blank, rect, passages)
        for site, _ in shown:
            (x, y), icon = spot(site.at), icon_of(world.catalog, site.id, site.element)
            if site.tiles:
                blank.disc(x, y, 6.5, BLACK, icon.color, 1.2)
            icons.draw(blank, x, y, 9 if site.tiles else 12, icon)
        for number, name in enumerate(state.sites.haul):
            at = rect.left + (number + 0.7) * (_HAUL_PX + 6), rect.top - _HAUL_PX * 0.8
            icons.medallion(blank, *at, _HAUL_PX + 6, icon_of(world.catalog, name, ""))

    shows = rect, passages, [site.number for site, _ in shown], state.sites.haul.copy()
    scene.drawings.draw(canvas, "maze_map", shows, still_parts)
    for boss in state.fight.bosses:
        body = world.bodies.at[boss.body]
        canvas.star(*spot((body.x, body.y)), 8, 3.6, 5, palette.DANGER, WHITE, 1, 4)
    for player in present(state):
        body = world.bodies.at[player]
        widgets.emblem(canvas, *spot((body.x, body.y)), 4.5, scene.style.looks[player].identity)


def _draw_walls(canvas: Canvas, rect: Rect, passages: Passages) -> None:
    left, top, color = rect.left + _PAD, rect.top + _PAD, fade(palette.TEXT, 0.6)
    canvas.rect(left, top, _SIDE_PX, _SIDE_PX, fade(BLACK, 0.5), color, 1.2)
    for cell, other in WALLS:
        if other not in passages[cell]:
            row, column = divmod(other, SIDE)
            x, y, is_upright = left + column * _CELL_PX, top + row * _CELL_PX, other == cell + 1
            canvas.line(
                x, y, x + _CELL_PX * (not is_upright), y + _CELL_PX * is_upright, color, 1.2
            )
