"""Health bars and names above the fighters, and arrows to the foes out of view."""

from collections.abc import Callable, Sequence
from math import dist
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Point
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import primitives, runes
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.markers import (
    Figure,
    edge_arrow,
    health_bar,
    is_hidden,
    is_in_view,
    room_for_label,
)
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS

NAME_FRAMES: Final = 2 * FPS  # into the fight

_NAME_FADE_FRAMES: Final = 20
_HOVER_PX: Final = 28


def figures_of(scene: Scene, position: Callable[[int], Point]) -> list[Figure]:
    world = scene.world
    return [
        Figure(index, body.owner, position(index))
        for index in range(world.state.body_count)
        if (body := world.bodies.at[index]).traits & OWN_TRAITS == ALIVE
        and body.owner >= 0
        and body.kind == NOBODY
    ]


def draw(
    canvas: Canvas,
    scene: Scene,
    viewports: Sequence[Viewport],
    figures: Sequence[Figure],
    ghosts: Sequence[float],
    labels: Labels,
    pointer: Point | None,
) -> None:
    usual = _name_opacity(scene)
    for viewport in viewports:
        zoom = viewport.pane.camera.zoom
        is_overview = not viewport.follows
        for figure in figures:
            if is_hidden(scene, viewport, figure.body):
                continue
            x, y = viewport.pane.to_screen(*figure.at)
            look = scene.style.looks[figure.player]
            is_shown = viewport.shows((x, y))
            if not (is_clear := is_in_view(scene, viewport, figure.at)):
                _point_at(canvas, scene, viewport, figure)
            if is_shown and is_overview:
                primitives.emblem(canvas, x, y, 6, look.identity)
            elif is_shown and viewport.shows((x, top := y - runes.headroom(zoom)), 4):
                ghost = ghosts[figure.player]
                labels.avoid(health_bar(canvas, scene, figure.player, x, top, ghost))
                is_pointed_at = pointer and dist(pointer, (x, y)) < _HOVER_PX * zoom
                if (opacity := 1.0 if is_pointed_at else usual) and is_clear:
                    size, color = 12 * scene.layout.scale, fade(look.identity.primary, opacity)
                    name = Label(x, top - 4 - size * 0.6, look.name, size, color)
                    labels.place(name, room_for_label(viewport, (x, y)), downward=False)


def _name_opacity(scene: Scene) -> float:
    state = state_of(scene.world)
    if scene.style.settings.always_show_names or state.phase == "countdown":
        return 1.0
    left = NAME_FRAMES - state.phase_frames if state.phase == "combat" else 0
    return min(1.0, max(0, left) / _NAME_FADE_FRAMES)


def _point_at(canvas: Canvas, scene: Scene, viewport: Viewport, figure: Figure) -> None:
    """An arrow at the pane's edge, on the line from whom it follows to a foe beyond."""
    teams = setup_of(scene.world).teams
    if len(viewport.follows) != 1 or teams[figure.player] == teams[viewport.follows[0]]:
        return
    identity = scene.style.looks[figure.player].identity
    if at := edge_arrow(canvas, scene, viewport, figure.at, identity.primary):
        primitives.emblem(canvas, *at, 5.5, identity)
