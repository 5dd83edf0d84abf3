"""One figure on a grid, for `riftrune viewer` and for previews."""

from dataclasses import replace
from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import SCREEN, Camera, Frame, Pane, Rect
from riftrune.presentation.creatures.rig import creature_ids
from riftrune.presentation.floor.hazards import Hazards
from riftrune.presentation.floor.plan import Plan
from riftrune.presentation.floor.showroom import DUMMY_LOOK, paint_grid
from riftrune.presentation.floor.themes import SCHEMES
from riftrune.presentation.stage import Action
from riftrune.presentation.style import Style
from riftrune.screens.viewer.creature_demo import CreatureDemo
from riftrune.screens.viewer.demonstration import HOME, TURN_TICKS, Demonstration
from riftrune.sim.definitions.base import look_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import step

_X, _Y = HOME[0] / PX, HOME[1] / PX
_CLOSE_UP_PX: Final = 165  # how much of the world fits the shorter side


def figure_ids(catalog: Catalog) -> list[str]:
    """The weapons, the spells, and then the enemies and bosses."""
    return [*catalog.weapons, *catalog.spells, *creature_ids(), *_borrowers(catalog)]


def turntable_of(
    catalog: Catalog, style: Style, figure_id: str, still: bool = False, rect: Rect = SCREEN
) -> "Turntable | CreatureDemo":
    if figure_id in (*creature_ids(), *_borrowers(catalog)):
        return CreatureDemo(style, look_of(catalog.enemies, figure_id), still, rect)
    return Turntable(catalog, style, figure_id, still, rect)


def _borrowers(catalog: Catalog) -> list[str]:
    """A mod's enemies. The gallery knows a figure by its id alone, so it has each id once."""
    taken = {*catalog.weapons, *catalog.spells, *creature_ids()}
    return [enemy for enemy in catalog.enemies if enemy not in taken]


class Turntable:
    """Shows the style's first look within `rect`, and starts over after `loop_ticks`."""

    def __init__(
        self,
        catalog: Catalog,
        style: Style,
        figure_id: str,
        still: bool = False,
        rect: Rect = SCREEN,
    ) -> None:
        self._demonstration = Demonstration(catalog, figure_id, still)
        self.world = self._demonstration.world
        self.loop_ticks = sum(act.ticks for act in self._demonstration.acts)
        self._rect = rect
        self._scheme = SCHEMES[style.theme]
        self._grid = paint_grid(_X, _Y, self._scheme)
        self._plan = Plan(self.world)
        self._action = Action(self.world, replace(style, looks=(style.looks[0], DUMMY_LOOK)))
        self._camera = self._last_camera = self._wanted_camera()

    def tick(self) -> None:
        """Call 60 times a second."""
        self._action.observe(self.world, step(self.world, ()))
        self._last_camera = self._camera
        self._camera = _toward(self._camera, self._wanted_camera(), 0.09)

    def frame(self, between: float = 1.0) -> Frame:
        canvas, tick = Canvas(), self.world.state.tick - 1 + between
        canvas.extend(self._grid)
        self._paint_table(canvas, self._action.actor_renderer.actors[0].stance(between)[0])
        Hazards(self.world, self._plan).paint(canvas, tick, self._scheme)
        self._action.paint(canvas, self.world, between)
        for number in self._action.vfx.numbers.at(self._action.vfx.now + between):
            number.paint(canvas)
        pane = Pane(_toward(self._last_camera, self._camera, between), canvas, rect=self._rect)
        return Frame([pane], Canvas(), seconds=tick / FPS)

    def _wanted_camera(self) -> Camera:
        _, _, width, height = self._rect
        if self._demonstration.state.tick < TURN_TICKS - 10:
            return Camera(_X, _Y - 6, min(width, height) / _CLOSE_UP_PX)
        act = self._demonstration.act
        distance, margin = act.distance / PX, 300 if act.move.kind == "spell" else 190
        zoom = min(width / (distance + margin), height / margin / 1.15)
        return Camera(_X + distance / 2, _Y - 10, zoom)

    def _paint_table(self, canvas: Canvas, turn: float) -> None:
        light = additive(self._scheme.rune, 0.4)
        canvas.ring(_X, _Y, 56, light, 0.7, 2)
        canvas.arc(_X, _Y, 60, turn, tau, additive(light, 0.6), 2, dash=tau * 60 / 48)
        canvas.arc(_X, _Y, 65, turn - 0.4, 0.8, additive(self._scheme.second_rune), 1.2, 3)


def _toward(start: Camera, end: Camera, share: float) -> Camera:
    return Camera._make(a + (b - a) * share for a, b in zip(start, end, strict=True))
