"""The base of every mode's view: cameras, screen shake, damage numbers and screen positions."""

from collections.abc import Sequence

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.frame import WIDTH, Camera, Point, Rect
from riftrune.presentation.cameras import dividers
from riftrune.presentation.cameras.viewports import Arrangement, Cameras, Viewport, viewport_of
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.feedback import Feedback
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.players import BaseHud
from riftrune.presentation.style import Style
from riftrune.sim.units import PX
from riftrune.sim.world import World


class BaseView:
    _hud: BaseHud

    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self.cheap = False  # leaves out what is slow in software GL, such as blur
        self.pointer: Point | None = None  # the mouse, while it is shown
        self._world = world
        self._style = style
        self._record_text = record_text
        self._frames = 0
        self._feedback = Feedback(style)
        self._set_up_cameras()

    @property
    def pace(self) -> float:
        """Ticks of the game for one of real time: 0 in a freeze, 0.3 in slow motion."""
        return self._feedback.pace

    def to_screen(self, player: int, at: tuple[int, int]) -> Point:
        """Where a point in world units was in the last picture, in the pane of `player`."""
        spot = at[0] / PX, at[1] / PX
        return viewport_of(self._viewports, player, spot).pane.to_screen(*spot)

    def crafting_presses(self, player: int, at: Point) -> list[int]:
        """The buttons that a click on a logical point of their crafting panel stands for."""
        return self._hud.crafting_presses(self._world, player, at)

    def hearing(self) -> tuple[float, float, float]:
        """The middle of what is shown and half its width, in world units."""
        x, y, zoom = self._cameras.overall()
        return x * PX, y * PX, WIDTH / 2 / zoom * PX

    @property
    def _is_cheap(self) -> bool:
        return self.cheap or self._style.settings.quality == "low"

    @property
    def _splits_early(self) -> bool:
        return self._style.settings.split_screen == "far_apart"

    def _arrangement(self) -> Arrangement:
        raise NotImplementedError

    def _set_up_cameras(self) -> None:
        self._cameras = Cameras(self._world, self._arrangement())
        self._viewports = self._cameras.viewports()

    def _shaken_viewports(self, glide: float) -> tuple[Sequence[Viewport], Canvas]:
        """This frame's empty panes with the shake applied, and an overlay with their dividers."""
        viewports = self._viewports = self._cameras.viewports(glide)
        for pane, _, _, follows in viewports:
            x, y, zoom = pane.camera
            dx, dy = self._feedback.offset(follows)
            pane.camera = Camera(x - dx / zoom, y - dy / zoom, zoom)
        overlay = Canvas(self._record_text)
        dividers.draw(overlay, viewports, self._style)
        return viewports, overlay

    def _draw_damage_numbers(
        self, viewports: Sequence[Viewport], vfx: VfxSystem, between: float, taken: Sequence[Rect]
    ) -> None:
        """Draws them in the field, moved aside for the HUD's text and for each other."""
        if not (numbers := list(vfx.numbers.at(vfx.now + between))):
            return
        for viewport in viewports:
            pane, canvas = viewport.pane, Canvas()
            labels, zoom = Labels(canvas, taken), pane.camera.zoom
            canvas.extend(pane.world or Canvas())  # which other panes may share
            pane.world = canvas
            for number in numbers:
                x, y = pane.to_screen(number.x, number.y)
                if viewport.shows((x, y)):
                    width, height = text_width(number.text, number.size * zoom), number.size * zoom
                    wish = Rect(x - width / 2, y - height / 2, width, height)
                    if rect := labels.claim(wish, pane.rect, downward=False):
                        number._replace(y=number.y + (rect.top - wish.top) / zoom).paint(canvas)
