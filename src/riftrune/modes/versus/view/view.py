"""A fight between players as pictures: the stage, seen through cameras, under the HUD."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import SCREEN, Frame, Grade, Rect
from riftrune.modes.versus.view.hud import HudPart, VersusHud
from riftrune.presentation.cameras.viewports import Arrangement, viewport_of
from riftrune.presentation.feedback import Rumble
from riftrune.presentation.stage import ArenaStage
from riftrune.presentation.style import Style
from riftrune.presentation.view import BaseView
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_DIMMED: Final = fade(BLACK, 0.72)
_BLURRED: Final = fade(BLACK, 0.3)


class VersusView(BaseView):
    _hud_type: type[VersusHud] = VersusHud

    def __init__(self, world: World, style: Style, record_text: bool = False) -> None:
        self._stage = ArenaStage(world, style)
        self._hud: VersusHud = self._hud_type(world, style, record_text)
        super().__init__(world, style, record_text)

    @property
    def shows_score(self) -> bool:
        """The rounds and the clock. Training hides them in a replay that it takes over."""
        return self._hud.shows_score

    @shows_score.setter
    def shows_score(self, shown: bool) -> None:
        self._hud.shows_score = shown
        self.restyle(self._style)

    def restyle(self, style: Style) -> None:
        self._style = self._stage.vfx.style = self._feedback.style = style
        self._hud.restyle(style)
        if self._arrangement() != self._cameras.arrangement:
            self._set_up_cameras()

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        self._world = world
        self._stage.observe(world, events)
        self._hud.observe(world, events)
        return self._feedback.observe(world, events)

    def pass_time(self, world: World) -> None:
        self._frames += 1
        self._feedback.pass_time()
        self._cameras.advance(world)
        self._hud.pass_time(world)

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        layers = self._stage.paint(world, between)
        # The cameras run in real time, which `between` measures only at full pace.
        glide = between if self.pace == 1 else 1.0
        viewports, overlay = self._shaken_viewports(glide)
        for pane, *_ in viewports:
            pane.backdrop, pane.static, pane.world = layers
        grade = Grade(desaturation=self._feedback.desaturation, flash=self._feedback.flash)
        if hud:
            position = partial(self._stage.position, world, between=between)
            self._hud.draw(overlay, world, viewports, position, self.pointer)
            self._soften(grade, *self._hud.backing(world))
        self._draw_damage_numbers(viewports, self._stage.vfx, between, self._hud.taken * hud)
        panes = [viewport.pane for viewport in viewports]
        return Frame(panes, overlay, grade, (self._frames + glide) / FPS)

    def hud_rect(self, player: int, part: HudPart) -> Rect:
        """Where a part of a player's HUD is, for the tutorial to point at."""
        body = self._world.bodies.at[player]
        spot = body.x / PX, body.y / PX
        pane = viewport_of(self._viewports, player, spot).pane
        return self._hud.rect_of(self._world, player, part, pane.to_screen(*spot), pane.camera.zoom)

    def _arrangement(self) -> Arrangement:
        layout, wants_grid = self._hud.layout, self._style.settings.camera == "grid"
        return Arrangement(layout.people, wants_grid, layout.clear, splits_early=self._splits_early)

    def _soften(self, grade: Grade, rects: Sequence[Rect], amount: float) -> None:
        """Blur the field behind crafting panels. Small ones are dark enough to do without."""
        is_cheap = self._is_cheap
        if SCREEN in rects:
            grade.flash = fade(_DIMMED if is_cheap else _BLURRED, amount)
        if rects and not is_cheap:
            grade.blur, grade.blur_rects = amount, rects
