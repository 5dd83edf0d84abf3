"""Marks whoever is worth double in knockouts and sumo."""

from typing import Final

from riftrune.engine.render.frame import Rect
from riftrune.modes.arena.rules.goals.knockouts import BOUNTY_POINTS, Knockouts
from riftrune.modes.arena.rules.goals.scored import contest_of
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, markers, motion_chain, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, OWN_TRAITS

_SIZE: Final = 14


class BountyView(ViewPart):
    def __init__(self, goal: Knockouts) -> None:
        self._goal = goal

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        """A decoy is marked too, or it would fool nobody."""
        world, contest = scene.world, contest_of(scene.world)
        wanted = [team for team in self._goal.sides if self._goal.has_bounty(contest, team)]
        for index in range(min(world.state.body_count, FIRST_OF_CROWD) if wanted else 0):
            body = world.bodies.at[index]
            is_figure = body.traits & OWN_TRAITS == ALIVE and body.kind == NOBODY != body.owner
            for viewport in context.viewports if is_figure and body.team in wanted else ():
                x, y = viewport.pane.to_screen(*context.position(index))
                y -= motion_chain.headroom(viewport.pane.camera.zoom) + _SIZE
                if markers.is_hidden(scene, viewport, index) or not viewport.shows((x, y), _SIZE):
                    continue
                place = Rect(x - 19, y - _SIZE / 2, 38, _SIZE)
                if room := labels.claim(place, viewport.pane.rect, downward=False):
                    x, y, gold = room.left + 19, room.top + _SIZE / 2, palette.COMBO_ACTIVE
                    icons.draw(context.overlay, x - 10, y, _SIZE, scene.icons["bounty"], gold)
                    widgets.write(
                        context.overlay, x, y, f"x{BOUNTY_POINTS}", 12, 20, gold, bold=True
                    )
