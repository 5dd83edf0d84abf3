"""A running Arena match as pictures: the stage, seen through cameras, under the HUD."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import SCREEN, Camera, Frame, Pane, Point, Rect
from riftrune.view.stage import Stage
from riftrune.view.style import Style

HudPart = Literal["health", "weapon", "slots", "chain", "materials", "panel"]


class Rumble(NamedTuple):
    player: int
    percent: int
    frames: int


class MatchView:
    def __init__(self, world: World, style: Style, record_text: bool = False) -> None:
        self._stage = Stage(world, style)
        self._record_text = record_text
        self._pane = Pane()
        self.pace = 1.0  # ticks of the game for one of real time: 0 in a freeze, 0.3 in slow motion
        self.shows_score = True  # the rounds and the clock at the top; the tutorial has neither

    def restyle(self, style: Style) -> None:
        self._stage.style = style

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        """Call after each tick of the game."""
        self._stage.observe(world, events)
        return []

    def pass_time(self, world: World) -> None:
        """Call 60 times a second, after the game's tick if `pace` let one happen."""

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        """The picture, with an overlay of its own that the caller may draw more on."""
        backdrop, static, canvas = self._stage.paint(world, between)
        x, y = world.state.floors[0].centre
        self._pane = Pane(Camera(x / PX, y / PX, 0.65), canvas, static, backdrop)
        return Frame([self._pane], Canvas(self._record_text))

    def to_screen(self, player: int, at: tuple[int, int]) -> Point:
        """Where a point in world units was in the last picture, in the pane of `player`."""
        return self._pane.to_screen(at[0] / PX, at[1] / PX)

    def hearing(self) -> tuple[float, float, float]:
        """The middle of what is shown and half its width, in world units."""
        x, y, zoom = self._pane.camera
        return x * PX, y * PX, 640 / zoom * PX

    def hud_rect(self, player: int, part: HudPart) -> Rect:
        """Where a part of a player's HUD is, for the tutorial to point at."""
        return SCREEN
