"""The hooks by which an optional rule, such as chests, joins the picture of a fight."""

from collections.abc import Sequence

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine
from riftrune.presentation.hud.side_notes import Note
from riftrune.presentation.view import DrawContext
from riftrune.sim.events import Event
from riftrune.sim.world import World


class ViewPart:
    """Override the hooks that you need. The field is painted in world pixels."""

    has_outfits = False

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        """After each tick: starts the effects for its events."""

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        """On the floor and its surfaces, beneath the figures."""

    def paint_outfit(
        self, canvas: Canvas, world: World, body: int, at: Point, facing: float, clock: float
    ) -> None:
        """Just behind the figure of a fighter or a double, if the part `has_outfits`."""

    def paint_above(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        """Over the figures and the clouds."""

    def notices(self, scene: Scene) -> list[NoticeLine]:
        """Lines under the top bar."""
        return []

    def notes(self, scene: Scene) -> list[Note]:
        """For single players, next to their cards."""
        return []

    def announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        """On top of the overlay. Returns the room that it took, which floating labels avoid."""
        return []

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        """On the overlay, beneath the players' cards."""

    def draw_on_card(self, canvas: Canvas, scene: Scene, player: int) -> None:
        """Over a player's card, with which it fades."""

    def fills_card(self, world: World, player: int) -> bool:
        """Whether it takes the place of "OUT" on the card of a player who is down."""
        return False

    def camera_points(self, world: World, people: Sequence[int]) -> Sequence[Point]:
        """What the camera should show besides the fighters."""
        return ()
