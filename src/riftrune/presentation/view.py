"""`View` turns a running world into pictures, in any mode.

It owns the cameras and the hit feedback. A mode's `ModeView` supplies the rest: a stage that
draws the world, a HUD, and the goal of the cameras.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final, Literal, NamedTuple, Protocol

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.frame import SCREEN, WIDTH, Camera, Frame, Grade, Pane, Point, Rect
from riftrune.presentation.cameras import dividers
from riftrune.presentation.cameras.viewports import Arrangement, Cameras, Viewport, viewport_of
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.feedback import Feedback, Rumble
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.motion_chain import rect_at
from riftrune.presentation.hud.pings import ShownPing, draw_in_field
from riftrune.presentation.hud.player_card import parts_of
from riftrune.presentation.hud.players import PlayerHuds
from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.style import Style
from riftrune.registry import load_spec
from riftrune.sim.commands import Command
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

SEEK_TICKS: Final = 30  # a longer step in time, forward or back, is a seek

HudPart = Literal["health", "ingredient", "weapon", "slots", "chain", "materials", "panel"]


class DrawContext(NamedTuple):
    """The frame that a stage and a HUD fill in, and what they draw it from."""

    frame: Frame
    overlay: Canvas  # of the frame
    world: World
    viewports: Sequence[Viewport]
    between: float  # the moment to show, from the last tick but one (0) to the last (1)
    position: Callable[[int], Point]  # of a body at that moment, in world pixels
    pointer: Point | None
    is_cheap: bool
    pings: Sequence[ShownPing] = ()


class Stage(Protocol):
    """Draws the world into the panes. Only `observe` advances its animations."""

    @property
    def vfx(self) -> VfxSystem: ...

    def observe(self, world: World, events: Sequence[Event]) -> None: ...

    def position(self, world: World, body: int, between: float = 1.0) -> Point: ...

    def draw(self, context: DrawContext) -> None: ...


class Hud(Protocol):
    """Draws the overlay, and may dim or blur the panes behind it."""

    players: PlayerHuds

    def observe(self, world: World, happened: Sequence[Event]) -> None: ...

    def pass_time(self, world: World) -> None: ...

    def draw(self, context: DrawContext) -> None: ...

    def command_at(self, world: World, player: int, at: Point) -> Command | None:
        """What a click on a logical point of the player's open menu means."""
        return self.players.command_at(world, player, at)


class ModeView(Protocol):
    """The part of a `View` that differs from mode to mode."""

    @property
    def stage(self) -> Stage: ...

    @property
    def hud(self) -> Hud: ...

    def restart(self, world: World, style: Style) -> bool:
        """Called after a seek. Returns whether it made its stage and HUD anew."""

    def react(self, view: "View", world: World, events: Sequence[Event]) -> Sequence[Event]:
        """Shakes or cuts for the mode's own events. Returns those for the usual hit feedback."""

    def arrangement(self, world: World, style: Style) -> Arrangement:
        """How the screen should be divided now."""

    def camera_goal(self, world: World) -> tuple[Sequence[Point], float]:
        """The points to show besides the fighters, and the closest zoom."""


NewModeView = Callable[[World, Style], ModeView]


class View:
    def __init__(
        self, new_mode: NewModeView, world: World, style: Style, record_text: bool = False
    ) -> None:
        style = replace(style, record_text=record_text)
        self.mode = new_mode(world, style)
        self.feedback = Feedback(style)
        self.cheap = False  # leaves out what is slow in software GL, such as blur
        self.pointer: Point | None = None  # the mouse, while it is shown
        self.pings: list[ShownPing] = []
        self.fixed_camera: Camera | None = None  # one pane, in place of the usual cameras
        self._world, self._style = world, style
        self._tick, self._frames = world.state.tick, 0
        self.cut()
        self._move_cameras()

    @property
    def pace(self) -> float:
        """Ticks of the game for one of real time: 0 in a freeze, 0.3 in slow motion."""
        return self.feedback.pace

    def restyle(self, style: Style) -> None:
        style = replace(style, record_text=self._style.record_text)
        self._style = self.mode.stage.vfx.style = self.feedback.style = style
        self.mode.hud.players.restyle(style)
        self._rearrange()

    def hide_score(self) -> None:
        """Leaves out the Arena's rounds and clock, and makes room at the bottom for a lesson."""
        self.mode.hud.players.shows_score = False
        self.restyle(self._style)

    def cut(self) -> None:
        """Puts the cameras on their goals at once."""
        self.cameras = Cameras(self._world, self.mode.arrangement(self._world, self._style))
        self._viewports = self.cameras.viewports()

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        """Call after each tick of the game."""
        self._follow(world)
        self.mode.stage.observe(world, events)
        self.mode.hud.observe(world, events)
        return self.feedback.observe(world, self.mode.react(self, world, events))

    def pass_time(self, world: World) -> None:
        """Call 60 times a second, after the game's tick if `pace` let one happen."""
        self._follow(world)
        self._frames += 1
        self.feedback.pass_time()
        self.mode.hud.pass_time(world)
        self._move_cameras()

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        """The picture, with an overlay of its own that the caller may draw more on."""
        self._follow(world)
        self._rearrange()
        stage, players = self.mode.stage, self.mode.hud.players
        # The cameras run in real time, which `between` measures only at full pace.
        glide = between if self.pace == 1 else 1.0
        viewports = self._viewports = self.cameras.viewports(glide)
        if self.fixed_camera:
            everyone = tuple(range(len(self._style.looks)))
            viewports = [Viewport(Pane(camera=self.fixed_camera), SCREEN, None, everyone)]
        for pane, _, _, follows in viewports:
            x, y, zoom = pane.camera
            dx, dy = self.feedback.offset(follows)
            pane.camera = Camera(x - dx / zoom, y - dy / zoom, zoom * self.feedback.zoom)
        overlay = players.new_canvas()
        dividers.draw(overlay, viewports, self._style)
        grade = Grade(desaturation=self.feedback.desaturation, flash=self.feedback.flash)
        frame = Frame([one.pane for one in viewports], overlay, grade, (self._frames + glide) / FPS)
        position = partial(stage.position, world, between=between)
        is_cheap = self.cheap or self._style.settings.quality == "low"
        context = DrawContext(
            frame, overlay, world, viewports, between, position, self.pointer, is_cheap, self.pings
        )
        stage.draw(context)
        if self.pings:
            draw_in_field(overlay, players.scene(world), viewports, self.pings)
        if hud:
            self.mode.hud.draw(context)
        _draw_damage_numbers(viewports, stage.vfx, between, players.taken * hud)
        return frame

    def to_screen(self, player: int, at: tuple[int, int]) -> Point:
        """Where a point in world units was in the last picture, in the pane of `player`."""
        spot = at[0] / PX, at[1] / PX
        return viewport_of(self._viewports, player, spot).pane.to_screen(*spot)

    def to_world(self, player: int, at: Point) -> tuple[int, int]:
        """The point in world units that was at a logical one, in the pane of `player`."""
        body = self._world.bodies.at[player]
        pane = viewport_of(self._viewports, player, (body.x / PX, body.y / PX)).pane
        (left, top), scale = pane.to_screen(0, 0), PX / pane.camera.zoom
        return round((at[0] - left) * scale), round((at[1] - top) * scale)

    def hud_rect(self, player: int, part: HudPart) -> Rect:
        """Where a part of a player's HUD is, for the tutorial to point at."""
        players, body = self.mode.hud.players, self._world.bodies.at[player]
        if part == "chain":
            spot = body.x / PX, body.y / PX
            pane = viewport_of(self._viewports, player, spot).pane
            return rect_at(players.chains[player], pane.to_screen(*spot), pane.camera.zoom)
        if part == "panel":
            return players.panel_rect(players.scene(self._world), player)
        rect: Rect = getattr(parts_of(players.layout.seats[player].card), part)
        return rect

    def command_at(self, player: int, at: Point) -> Command | None:
        return self.mode.hud.command_at(self._world, player, at)

    def hearing(self) -> tuple[float, float, float]:
        """The middle of what is shown and half its width, in world units."""
        x, y, zoom = self.cameras.overall()
        if len(set(self.cameras.arrangement.floors)) > 1:  # the panes have no common middle
            x, y, _ = self._viewports[0].pane.camera
        return x * PX, y * PX, WIDTH / 2 / zoom * PX

    def _follow(self, world: World) -> None:
        is_seek = abs(world.state.tick - self._tick) > SEEK_TICKS
        self._world, self._tick = world, world.state.tick
        if is_seek and self.mode.restart(world, self._style):
            self.feedback.fade_in_frames = 0
            self.cut()
            self._move_cameras()

    def _rearrange(self) -> None:
        if self.mode.arrangement(self._world, self._style) != self.cameras.arrangement:
            self.cut()

    def _move_cameras(self) -> None:
        points, closest = self.mode.camera_goal(self._world)
        self._rearrange()
        self.cameras.advance(self._world, points, closest)
        if self.cameras.arrangement.span_px:  # only a large field is culled
            self.mode.stage.vfx.areas = [one.pane.area() for one in self.cameras.viewports()]


def _draw_damage_numbers(
    viewports: Sequence[Viewport], vfx: VfxSystem, between: float, taken: Sequence[Rect]
) -> None:
    """Draws the numbers in the field, moved aside for the HUD's text and for each other."""
    if not (numbers := list(vfx.numbers.at(vfx.now + between))):
        return
    for viewport in viewports:
        pane, canvas = viewport.pane, Canvas()
        labels, zoom = Labels(canvas, taken), pane.camera.zoom
        if pane.world is not None:
            canvas.extend(pane.world)  # which other panes may share
        pane.world = canvas
        for number in numbers:
            x, y = pane.to_screen(number.x, number.y)
            if viewport.shows((x, y)):
                width, height = text_width(number.text, number.size * zoom), number.size * zoom
                wanted = Rect(x - width / 2, y - height / 2, width, height)
                if rect := labels.claim(wanted, pane.rect, downward=False):
                    number.paint(canvas, (rect.top - wanted.top) / zoom)


class ViewSpec(NamedTuple):
    """The `SPEC` of a mode's `view/spec.py`."""

    mode_view: NewModeView
    soundtrack: Soundtrack
    prepare: Callable[[Catalog], None] = lambda catalog: None  # does slow drawing ahead of play
    # Whether the match waits for something that a recording lacks, which then hurries on.
    stands_still: Callable[[World], bool] = lambda world: False

    def new_view(self, world: World, style: Style, record_text: bool = False) -> View:
        return View(self.mode_view, world, style, record_text)


def view_spec(mode: str) -> ViewSpec:
    spec: ViewSpec = load_spec(mode, "view.spec")
    return spec
