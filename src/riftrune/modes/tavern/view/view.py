"""A run of the Tavern as pictures: the stage, seen through cameras, under the HUD."""

from collections.abc import Sequence
from math import dist
from typing import Final

from riftrune.engine.render.frame import Frame, Grade, Point
from riftrune.modes.coop.view import stage
from riftrune.modes.coop.view.view import CoopView
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.hud import TavernHud
from riftrune.modes.tavern.view.stage import TavernStage, biome_of
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Arrangement
from riftrune.presentation.feedback import IMPACTS, Rumble
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_SPAN_PX: Final = 1100
_GRID_PX: Final = 520, 680  # three or four share a picture again, and part, at these distances
_SIGHT_PX: Final = 700
_ZOOM: Final = 1.15
_WIDE_ZOOM: Final = 0.95  # for a boss or an invasion


def prepare(catalog: Catalog) -> None:
    stage.prepare(catalog, map(biome_of, (None, *catalog[THEMES])))


class TavernView(CoopView):
    def __init__(self, world: World, style: Style, record_text: bool = False) -> None:
        self.shows_hints = False  # that teach the loop
        self.learned_hints: set[str] = set()  # are left out; each is added once it has been shown
        super().__init__(world, style, record_text)

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        self._follow_seek(world)
        self._stage.observe(world, events)
        self._hud.observe(world, events)
        home = world.state.floors[floors.LAND].centre
        for event in events:
            match event:
                case run.TavernHurt():
                    self._feedback.jolt(world, IMPACTS["light"], home)
                case run.InvasionBegan():
                    self._feedback.jolt(world, IMPACTS["death"], home, palette.DANGER)
                case run.PortalBroke(_, at):
                    self._feedback.jolt(world, IMPACTS["spell"], at)
                case run.Respawned(player) if player in self._cameras.arrangement.people:
                    self._set_up_cameras()
        return self._feedback.observe(world, self._feedback_events(world, events))

    def pass_time(self, world: World) -> None:
        self._follow_seek(world)
        self._frames += 1
        self._feedback.pass_time()
        self._hud.pass_time(world)
        if self.shows_hints:
            self._hud.hints.pass_time(world, self._hud.layout.people, self.learned_hints)
        self._update_cameras(world)

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        self._follow_seek(world)
        self._rearrange()
        viewports, overlay = self._shaken_viewports(between)
        self._stage.paint(viewports, world, between, self._is_cheap)
        if hud:
            self._hud.draw(
                overlay,
                world,
                viewports,
                lambda body: self._stage.position(world, body, between),
                self._stage.seen,
                self.shows_hints,
            )
        self._draw_damage_numbers(viewports, self._stage.vfx, between, self._hud.taken * hud)
        state = tavern_of(world).state
        grey = {"fallen": min(1.0, state.phase_frames / FPS), "game_over": 1.0}.get(
            state.phase, 0.0
        )
        grade = Grade(flash=self._feedback.flash, desaturation=0.5 * grey)
        panes = [viewport.pane for viewport in viewports]
        seconds = (self._frames + between) / FPS
        return Frame(panes, overlay, grade, seconds, upcoming=self._stage.upcoming(world))

    def cell_at(self, player: int, at: Point) -> tuple[int, int] | None:
        """The row and column of the open inventory of `player` that lie at a logical point."""
        return self._hud.cell_at(self._world, player, at)

    def hearing(self) -> tuple[float, float, float]:
        """When the panes show different floors, the listener is at the first pane's camera."""
        x, y, half_width = super().hearing()
        if len(set(self._cameras.arrangement.floors)) > 1:
            camera = self._viewports[0].pane.camera
            return camera.x * PX, camera.y * PX, half_width
        return x, y, half_width

    def _reset(self, world: World, style: Style, record_text: bool) -> None:
        self._is_scattered = False
        self._stage: TavernStage = TavernStage(world, style)
        self._hud: TavernHud = TavernHud(world, style, record_text)

    def _arrangement(self) -> Arrangement:
        world, layout, state = self._world, self._hud.layout, tavern_of(self._world).state
        people = self._hud.watched(world)
        own = tuple(floors.of(world, player) for player in people)
        x, y = world.state.floors[floors.LAND].centre
        home: Point = x / PX, y / PX
        if state.phase in ("fallen", "game_over"):
            return Arrangement((), False, layout.clear, _SPAN_PX, floors.LAND, (), home)
        is_grid = self._style.settings.camera == "grid" or self._is_scattered
        floor = own[0] if len(set(own)) == 1 and not (is_grid and own[2:]) else floors.LAND
        return Arrangement(people, is_grid, layout.clear, _SPAN_PX, floor, own, home)

    def _update_cameras(self, world: World) -> None:
        people = self._hud.watched(world)
        spots = [self._stage.position(world, player) for player in people]
        apart = max(dist(a, b) for a in spots for b in spots)
        self._is_scattered = len(people) > 2 and apart > _GRID_PX[not self._is_scattered]
        self._rearrange()
        bosses = self._bosses_near(world, spots, _SIGHT_PX)
        is_wide = bosses or tavern_of(world).state.phase == "invasion"
        self._move_cameras(world, bosses, _WIDE_ZOOM if is_wide else _ZOOM)
