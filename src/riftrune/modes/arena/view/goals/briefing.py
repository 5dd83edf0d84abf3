"""Says during the countdown what wins the round."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.modes.arena.rules.goals.goal import Goal
from riftrune.modes.arena.rules.goals.scored import ScoredGoal
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.view.hud import countdown_top
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine, draw_notices, notices_height
from riftrune.presentation.view_part import ViewPart

_LINE_WIDTH: Final = 700
_LARGEST_SCALE: Final = 1.15
_TEXT_SIZE: Final = 12  # that a notice may shrink to before its text is wrapped


class Briefing(ViewPart):
    def __init__(self, goal: Goal) -> None:
        self._goal = goal

    def announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        """Just above the countdown, since a spawn may lie under the top bar."""
        if state_of(scene.world).phase != "countdown" or not scene.layout.shows_score:
            return []
        tr, goal_id = scene.style.tr, self._goal.definition.id
        title, icon = tr.name("arena_goal", goal_id).upper(), f"goal.{goal_id}"
        if isinstance(self._goal, ScoredGoal):
            title += f" · {tr('hud.goal.first_to', points=self._goal.points_to_win)}"
        lines = widgets.wrapped(tr.name("about_arena_goal", goal_id), _TEXT_SIZE, _LINE_WIDTH)
        heading = NoticeLine(title, scene.icons[icon].color, icon)
        notices = [heading, *(NoticeLine(line, palette.TEXT) for line in lines)]
        bottom, layout = countdown_top(scene), scene.layout
        scene = scene._replace(layout=layout._replace(scale=min(layout.scale, _LARGEST_SCALE)))
        return draw_notices(canvas, scene, bottom - notices_height(scene, notices), notices)
