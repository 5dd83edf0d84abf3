"""Health bars and names above the party, and arrows to friends and foes out of view."""

from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present
from riftrune.modes.survival.view.stage import living_foes
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import badges, markers, primitives, runes
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD

_STRAGGLERS: Final = 6  # so few of a wave get an arrow each


def draw(
    canvas: Canvas,
    scene: Scene,
    viewport: Viewport,
    position: Callable[[int], Point],
    ghosts: Sequence[float],
    labels: Labels,
) -> None:
    world, pane = scene.world, viewport.pane
    state = survival_of(world).state
    party, shows_names = (
        present(state),
        scene.style.settings.always_show_names or state.phase == "countdown",
    )

    def arrow(body: int, color: Color) -> Point | None:
        if not viewport.follows or markers.is_in_view(scene, viewport, position(body)):
            return None
        return markers.edge_arrow(canvas, scene, viewport, position(body), color)

    for player in party:
        look, is_alive = scene.style.looks[player], world.bodies.at[player].traits & ALIVE
        x, y = pane.to_screen(*position(player))
        top = y - runes.headroom(pane.camera.zoom)
        if at := arrow(player, look.identity.primary):
            if is_alive:
                primitives.emblem(canvas, *at, 5.5, look.identity)
            else:
                badges.icon(canvas, *at, 14, "revive", look.identity.primary)
        elif is_alive and viewport.shows((x, top), 4):
            labels.avoid(markers.health_bar(canvas, scene, player, x, top, ghosts[player]))
            if len(party) > 1 and (shows_names or not look.is_person):
                size = 11 * scene.layout.scale
                name = Label(x, top - 4 - size * 0.6, look.name, size, look.identity.primary)
                labels.place(name, markers.room_for_label(viewport, (x, y)), downward=False)
    foes = [foe.body for foe in living_foes(world)] if state.phase == "boss" else []
    if state.phase == "clearing" and world.state.crowd_count <= _STRAGGLERS:
        traits = world.bodies.array["traits"][FIRST_OF_CROWD : world.state.body_count]
        foes = (traits.nonzero()[0] + FIRST_OF_CROWD).tolist()
    for foe in foes:
        if at := arrow(foe, palette.DANGER):
            badges.icon(canvas, *at, 13, "enemies")
