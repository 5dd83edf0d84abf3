"""One enemy or boss for the viewer: it turns, walks up to a dummy, attacks it, and dies."""

from math import atan2, pi, sin, tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.engine.render.frame import SCREEN, Camera, Frame, Pane, Rect
from riftrune.presentation.creatures.library import figure_of, section_of
from riftrune.presentation.creatures.rig import ATTACKS, RigPose
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.figures import body, poses
from riftrune.presentation.figures.body import paint_figure
from riftrune.presentation.floor.showroom import DUMMY_LOOK, paint_grid
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, PX

_WALK_PX: Final = 36
_STRIDE_TICKS: Final = 30


class Animation(NamedTuple):
    clip: str
    ticks: int


class CreatureDemo:
    """Has the same `tick`, `frame` and `loop_ticks` as a `Turntable`, but needs no world."""

    def __init__(
        self,
        catalog: Catalog,
        style: Style,
        creature: str,
        still: bool = False,
        rect: Rect = SCREEN,
    ) -> None:
        self._figure = figure = figure_of(catalog, creature)
        self._dummy = body.costume_of(catalog, DUMMY_LOOK, Fighter(1, "claw"), 0)
        is_structure = section_of(catalog, creature) == "structure"
        self.acts = [
            Animation("idle", 130),
            *[Animation("walk", 70)] * (not is_structure),
            *(Animation(clip, 80) for clip in ATTACKS if clip in figure.clips),
            *(Animation(state, 90) for state in figure.states),
            Animation("death", 60),
        ]
        self._drawings = looks_of(catalog).drawings
        self.loop_ticks = sum(act.ticks for act in self.acts)
        self._still, self._rect, self._tick = still, rect, 0
        self._is_alone = still or is_structure
        box = figure.bounds(RigPose())
        radius = catalog.creatures[catalog.creature_number[creature]].radius
        self._scale = radius / PX / figure.radius
        self._reach = max(box.width, box.height) / 2 * self._scale
        self._dummy_x = self._reach + (80 if figure.shoots else 42)
        self._grid = paint_grid(0, 0, FLOOR_COLORS[style.theme])
        width, height = self._dummy_x + self._reach + 2 * _WALK_PX + 60, 2.9 * self._reach + 70
        zoom = min(rect.width / width, rect.height / height)
        self._camera = Camera(0 if self._is_alone else (self._dummy_x - self._reach) / 2, -8, zoom)

    def tick(self) -> None:
        """Call 60 times a second."""
        self._tick += not self._still

    def frame(self, between: float = 1.0) -> Frame:
        clock = 0.0 if self._still else max(0.0, self._tick - 1 + between)
        clip, t = self._animation_at(clock % self.loop_ticks)
        figure, canvas = self._figure, Canvas()
        x = 0.0 if self._is_alone else -_WALK_PX * {"idle": 1.0, "walk": 1 - t}.get(clip, 0.0)
        canvas.extend(self._grid)
        canvas.glow(x, 0, self._reach * 2, additive(figure.color, 0.22))
        radius = figure.radius * self._scale
        canvas.glow(x, radius * figure.is_upright, radius, fade(BLACK, 0.8), 1.8)
        if not self._is_alone:
            self._paint_dummy(canvas, t if clip in ATTACKS else 0.0)
        figure.paint(canvas, (x, 0), self._pose(clip, t, clock), self._scale)
        return Frame([Pane(self._camera, canvas, rect=self._rect)], Canvas(), seconds=clock / FPS)

    def _animation_at(self, tick: float) -> tuple[str, float]:
        for clip, ticks in self.acts:
            if tick < ticks:
                return clip, tick / ticks
            tick -= ticks
        return "death", 1.0

    def _pose(self, clip: str, t: float, clock: float) -> RigPose:
        figure = self._figure
        facing = tau / 8 if figure.is_upright else 0.0
        pose = RigPose(clock / figure.period, clock / _STRIDE_TICKS, facing=facing)
        if clip == "idle" and figure.is_upright:
            return pose._replace(facing=tau / 4 + sin(t * tau) * (1 - t) - t * tau / 8)
        if clip == "idle":
            return pose._replace(facing=-tau / 4 + t * t * (3 - 2 * t) * tau * 1.25)
        if clip == "walk":
            return pose._replace(walking=min(1.0, 4 * sin(t * pi)))
        if clip in ATTACKS:
            return pose._replace(attack=2 * t, clip=clip)
        if clip == "hurt":
            return pose._replace(states={clip: sin(t * 60) * (1 - t)})
        if clip == "death":
            return pose._replace(death=t)
        return pose._replace(states={clip: min(1.0, 4 * sin(t * pi))})

    def _paint_dummy(self, canvas: Canvas, attack: float) -> None:
        figure, lands = self._figure, 0.62 if self._figure.shoots else 0.5
        since = (attack - lands) / (1 - lands)
        hurt = max(0.0, 1 - since * 2) if since >= 0 else 0.0
        pose = poses.blend(poses.REST, poses.HURT, hurt)
        costume = body.flashed(self._dummy, hurt**2, is_heavy=False)
        paint_figure(canvas, (self._dummy_x + 8 * hurt, 0), atan2(1, -2), pose, costume)
        mark = Emitter(self._dummy_x - 8, -4, figure.accent, figure.color, radius=26)
        if hurt:
            self._drawings["impact"].paint(canvas, mark, 1 - hurt)
        elif 0.5 <= attack < lands:
            start = figure.radius * self._scale
            flown = (attack - 0.5) / (lands - 0.5) * (mark.x - start)
            shot = mark._replace(x=start + flown, radius=5, length=flown)
            self._drawings["orb"].paint(canvas, shot, 0)
