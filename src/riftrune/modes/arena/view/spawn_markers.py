"""Shows in the countdown who stands where, since a spawn need not lie near its owner's card."""

from math import dist
from typing import Final

from riftrune.engine.render.colors import fade
from riftrune.modes.arena.rules.state import state_of
from riftrune.presentation.cameras.framing import clamp, lerp
from riftrune.presentation.cameras.viewports import viewport_of
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.units import FPS

_RING_PX: Final = 44  # of world
_CHEST_PX: Final = 12  # from the feet to the middle of a figure
_GROWING_FRAMES: Final = 24


class SpawnMarkers(ViewPart):
    """A line from each person's card to a ring around their fighter."""

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        state, canvas = state_of(scene.world), context.overlay
        if state.phase != "countdown":
            return
        grown, beat = min(1.0, state.phase_frames / _GROWING_FRAMES), state.phase_frames % FPS / FPS
        for player in scene.layout.people:
            spot = context.position(player)
            viewport = viewport_of(context.viewports, player, spot)
            x, y = at = viewport.pane.to_screen(spot[0], spot[1] - _CHEST_PX)
            if not viewport.shows(at) or markers.is_hidden(scene, viewport, player):
                continue
            color, radius = scene.color_of(player), _RING_PX * viewport.pane.camera.zoom
            canvas.ring(x, y, radius, color, 2.5, 6)
            canvas.ring(x, y, radius * (1 + (1 - beat) ** 2), fade(color, 0.7 * (1 - beat)), 2, 4)
            card = scene.layout.seats[player].card
            start = clamp(x, card.left, card.right), clamp(y, card.top, card.bottom)
            if (length := dist(start, at)) > radius:
                share = grown * (1 - radius / length)
                end = lerp(start[0], x, share), lerp(start[1], y, share)
                canvas.line(*start, *end, fade(color, 0.6), 2, dash=11)
