"""Markers that every mode draws on fighters: health bars, motion chains and edge arrows."""

from collections.abc import Sequence
from functools import partial
from math import atan2, cos, inf, sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport, viewport_of
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.hud import fading, icons, motion_chain, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.motion_chain import Chain
from riftrune.presentation.visibility import is_hidden_from
from riftrune.sim.units import PX

_CLINCH_PX: Final = 24  # of world between two figures
_BAR_WIDTH: Final = 30
_ARROW_INSET: Final = 24
_FIGURE: Final = Rect(-22, -46, 44, 64)  # around its place on the floor, in world pixels

_HEALTH_BAR: Final = ParametricDrawing(__file__, "health_bar")


class MarkedBody(NamedTuple):
    """A body that may be marked. A decoy is marked like its owner, or it would fool nobody."""

    body: int
    player: int
    at: Point


def figure_rect(at: Point, zoom: float) -> Rect:
    """The room that a fighter at the logical point `at` takes."""
    left, top, width, height = _FIGURE
    return Rect(at[0] + left * zoom, at[1] + top * zoom, width * zoom, height * zoom)


def figure_rects(
    scene: Scene, viewports: Sequence[Viewport], figures: Sequence[MarkedBody]
) -> list[Rect]:
    """A hidden fighter is left out, or whatever made way for them would give them away."""
    return [
        figure_rect(at, viewport.pane.camera.zoom)
        for viewport in viewports
        for body, _, spot in figures
        if viewport.shows(at := viewport.pane.to_screen(*spot))
        and not is_hidden(scene, viewport, body)
    ]


def _opacity_among_others(scene: Scene, rect: Rect, own: Rect) -> float:
    return fading.opacity(rect, [one for one in scene.figures if one != own], fading.MARKER)


def draw_chains(
    canvas: Canvas,
    scene: Scene,
    viewports: Sequence[Viewport],
    figures: Sequence[MarkedBody],
    chains: Sequence[Chain],
    labels: Labels,
) -> None:
    tick = scene.world.state.tick
    for body, player, spot in figures:
        chain = chains[player]
        if body != player or not chain.frames_left(tick):
            continue
        viewport = viewport_of(viewports, player, spot)
        pane = viewport.pane
        at, zoom = pane.to_screen(*spot), pane.camera.zoom
        if not viewport.shows(at, 20) or is_hidden(scene, viewport, body):
            continue
        look, own = motion_chain.look_of(scene, player, chain), figure_rect(at, zoom)
        in_the_open = _opacity_among_others(scene, own.grown(_CLINCH_PX * zoom), own)
        if in_the_open == 1:
            motion_chain.draw_trail(canvas, chain, look, at, zoom, tick - chain.tick)
        has_cast = chain.outcome in ("cast", "perfect")
        if player not in scene.layout.people or not motion_chain.opacity_of(scene, chain):
            continue
        room = motion_chain.rect_at(chain, at, zoom, len(chain.runes))
        if chain.runes:
            opacity = _opacity_among_others(scene, room, own)
            motion_chain.draw_runes(canvas, scene, chain, look, room, opacity)
            labels.avoid(room)
        if has_cast and (scene.layout.shows_score or in_the_open < 1):
            continue  # only the tutorial and the lab name a cast, and never in a clinch
        if label := motion_chain.label_of(scene, player, chain, look, room):
            labels.place(label, viewport.clear, downward=not chain.is_above)


def is_in_view(scene: Scene, viewport: Viewport, spot: Point) -> bool:
    """Whether a world point is in the pane and under no panel, so that it needs no arrow."""
    at = viewport.pane.to_screen(*spot)
    return viewport.shows(at) and not is_under_panel(scene, at)


def is_under_panel(scene: Scene, at: Point) -> bool:
    x, y = at
    for left, top, width, height in scene.panels:
        if 0 <= x - left < width and 0 <= y - top < height:
            return True
    return False


def room_for_label(viewport: Viewport, at: Point) -> Rect:
    """Where a label may go: the clear area, or the whole pane for a figure outside it."""
    return viewport.clear if viewport.clear.holds(at) else viewport.pane.rect


def is_hidden(scene: Scene, viewport: Viewport, body: int) -> bool:
    viewers = scene.layout.people if viewport.owner is None else (viewport.owner,)
    return is_hidden_from(scene.world, scene.world.bodies.at[body], viewers)


def health_bar(canvas: Canvas, scene: Scene, player: int, x: float, y: float) -> Rect:
    """Returns the room that it took. It fades where it lies on another fighter."""
    room = Rect(x - _BAR_WIDTH / 2 - 11, y - 3, _BAR_WIDTH + 13, 6)
    beneath = [one for one in scene.figures if one.top < y]
    opacity = fading.opacity(room, beneath, fading.MARKER)
    fading.draw(canvas, opacity, partial(_health_bar, scene, player, x, y))
    return room


def _health_bar(scene: Scene, player: int, x: float, y: float, canvas: Canvas) -> None:
    body, fighter = scene.world.bodies.at[player], scene.world.state.fighters[player]
    share, (own, _, shape) = widgets.health_share(body), scene.style.looks[player].identity
    bar = x, y, _BAR_WIDTH, share, scene.ghosts[player], *widgets.health_color(share)
    _HEALTH_BAR.paint(canvas, *bar, EMBLEMS[shape], *own, *widgets.PLATE, *widgets.OUTLINE)
    if fighter.is_crafting:
        at = x + _BAR_WIDTH / 2 + 10, y
        icons.draw(canvas, *at, 13, scene.icons["craft"], palette.GLYPH_OVERCHARGE)


def edge_arrow(
    canvas: Canvas,
    scene: Scene,
    viewport: Viewport,
    goal: Point,
    color: Color,
    inset: float = 0.0,
    radius: float = 11,
) -> Point | None:
    """Points from whom the pane follows to a world point. Returns the place for its sign."""
    pane, body = viewport.pane, scene.world.bodies.at[viewport.follows[0]]
    x, y = pane.to_screen(body.x / PX, body.y / PX)
    foe_x, foe_y = pane.to_screen(*goal)
    angle = atan2(foe_y - y, foe_x - x)
    dx, dy = cos(angle), sin(angle)
    left, top, width, height = viewport.clear
    # Each edge as the distance to it, and how fast the line closes on it.
    edges = [(x - left, -dx), (left + width - x, dx), (y - top, -dy), (top + height - y, dy)]
    if side := pane.side:
        away = (x - side.x) * side.normal_x + (y - side.y) * side.normal_y
        edges.append((away, -dx * side.normal_x - dy * side.normal_y))
    margin = _ARROW_INSET + pane.inset
    reach = min((away - margin) / speed if speed > 0 else inf for away, speed in edges)
    x, y = x + dx * (reach - inset), y + dy * (reach - inset)
    if not viewport.shows((x, y)):
        return None
    canvas.disc(x, y, radius, widgets.PLATE)
    canvas.kite(x + dx * (radius + 1), y + dy * (radius + 1), 9, -2, 15, color, glow=4, angle=angle)
    return x, y
