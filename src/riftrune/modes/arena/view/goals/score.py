"""What every goal with a score shows: points as they are won, the closing floor, and overtime."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import additive, fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.arena.rules.goals import shrinking
from riftrune.modes.arena.rules.goals.scored import ScoredGoal, contest_of
from riftrune.modes.arena.rules.goals.state import PointsStolen, Scored
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.view.goals.markers import side_name
from riftrune.presentation import palette
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine
from riftrune.presentation.strokes import in_pixels
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_POINTS_FRAMES: Final = 80
_NEWS_FRAMES: Final = 3 * FPS
_SCORE_SIZE: Final = 17
_TARGET_SIZE: Final = 10


def score_width(goal: ScoredGoal, scale: float) -> float:
    """In the top bar. A score has no more digits than the target, but for a bounty."""
    target = str(goal.points_to_win)
    return (
        text_width(target, _SCORE_SIZE * scale) + text_width(f"/{target}", _TARGET_SIZE * scale) + 6
    )


def draw_score(canvas: Canvas, scene: Scene, goal: ScoredGoal, team: int, room: Rect) -> None:
    """A side's points in the top bar, over a line that fills as they near the target."""
    scale, color, y = scene.layout.scale, scene.color_of(team), room.top + room.height / 2 - 1
    score, target = contest_of(scene.world).scores[team], goal.points_to_win
    left = room.left + text_width(str(target), _SCORE_SIZE * scale)
    bright = widgets.paler(color, 0.45)
    canvas.text(left, y, str(min(score, target)), _SCORE_SIZE * scale, bright, "right", bold=True)
    canvas.text(left + 1, y + 2 * scale, f"/{target}", _TARGET_SIZE * scale, palette.TEXT_SECONDARY)
    track = Rect(room.left, room.bottom - 4.5, room.width - 5, 2)
    widgets.bar(canvas, track, 1, fade(widgets.DIM, 0.5))
    widgets.bar(canvas, track, score / target, color, 3)


class ScoreView(ViewPart):
    def __init__(self, goal: ScoredGoal) -> None:
        self._goal = goal
        self._recent: list[tuple[int, Scored]] = []  # each with its tick
        self._thefts: list[tuple[int, PointsStolen]] = []

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        tick = world.state.tick
        self._recent = [one for one in self._recent if 0 <= tick - one[0] < _NEWS_FRAMES]
        self._recent += [(tick, event) for event in happened if isinstance(event, Scored)]
        self._thefts = [one for one in self._thefts if 0 <= tick - one[0] < _NEWS_FRAMES]
        self._thefts += [(tick, event) for event in happened if isinstance(event, PointsStolen)]

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        """The line beyond which the floor cracks next."""
        state, definition, contest = state_of(world), self._goal.definition, contest_of(world)
        since = state.phase_frames - shrinking.begins_at(definition, contest)
        if state.phase == "combat" and since > 0:
            frames = state.phase_frames + -since % shrinking.STEP_FRAMES
            if radius := shrinking.radius_at(definition, contest, frames):
                color = additive(palette.RIFT_ORANGE, 0.55)
                centre = in_pixels(world.state.floors[0].centre)
                canvas.ring(*centre, radius / PX, color, 2, 0, 72, (vfx.now + between) / 600)

    def notices(self, scene: Scene) -> list[NoticeLine]:
        state, contest, tr = state_of(scene.world), contest_of(scene.world), scene.style.tr
        alarm = fade(palette.RIFT_ORANGE, widgets.pulse(scene.now))
        if state.phase != "combat":
            return []
        if contest.is_overtime:
            return [NoticeLine(tr("hud.goal.overtime"), alarm, "warning")]
        if state.phase_frames > contest.limit_frames:
            return [NoticeLine(tr("hud.goal.last_chance"), alarm, "warning")]
        lines = []
        start = shrinking.begins_at(self._goal.definition, contest)
        if start < contest.limit_frames and 0 < state.phase_frames - start < _NEWS_FRAMES:
            lines.append(NoticeLine(tr("hud.goal.closing_in"), alarm, "warning"))
        for team in dict.fromkeys(
            e.team for _, e in self._recent if e.score == self._goal.near_win
        ):
            missing = self._goal.points_to_win - contest.scores[team]
            text = tr("hud.goal.needs", name=side_name(scene, team), points=missing)
            lines.append(NoticeLine(text, scene.color_of(team)))
        return lines

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        shown = [(tick, one.team, one.points, one.at) for tick, one in self._recent]
        if self._goal.definition.rules == "rune":  # whose other points come too fast to be read
            shown = [(tick, one.team, -one.points, one.at) for tick, one in self._thefts]
            shown += [(tick, one.thief, one.points, one.at) for tick, one in self._thefts]
        for tick, team, points, at in shown:
            if team == NOBODY or not 0 <= (age := scene.world.state.tick - tick) < _POINTS_FRAMES:
                continue
            color = fade(scene.color_of(team), min(1.0, (_POINTS_FRAMES - age) / 15))
            size = (26 + max(0, 8 - age) * 2) * scene.layout.scale
            for viewport in context.viewports:
                x, y = viewport.pane.to_screen(*in_pixels(at))
                if viewport.shows((x, y)):
                    label = Label(x, y - 30 - age / 3, f"{points:+}", size, color)
                    labels.place(label, viewport.pane.rect, downward=False)
