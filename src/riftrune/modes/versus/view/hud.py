"""The HUD of a fight between players, and the order in which it is drawn."""

from collections.abc import Callable, Sequence
from typing import Literal

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.modes.versus.view import card, markers
from riftrune.modes.versus.view.captions import Captions
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import chain, crafting_layout, notices, runes
from riftrune.presentation.hud.base import BaseHud
from riftrune.presentation.hud.card import parts_of
from riftrune.presentation.hud.layout import Layout, lay_out
from riftrune.presentation.hud.scene import Scene
from riftrune.presentation.style import Style
from riftrune.sim.events import Event
from riftrune.sim.world import World

HudPart = Literal["health", "weapon", "slots", "chain", "materials", "panel"]


class VersusHud(BaseHud):
    shows_score = False  # without it, the layout leaves room at the bottom for a lesson

    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self._captions = Captions()
        super().__init__(world, style, record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        if any(isinstance(event, RoundBegan) for event in happened):
            self._chains = [chain.Chain() for _ in self._chains]
        self._captions.observe(self._scene(world), happened)

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        pointer: Point | None = None,
    ) -> None:
        scene, fighters = self._scene(world), world.state.fighters
        scene = self._with_panels(scene, range(len(fighters)))
        # Announcements lie on top, but floating labels must know of them first.
        announcements, figures = Canvas(self._record_text), markers.figures_of(scene, position)
        taken = self._announce(announcements, scene)
        with self._labelled(canvas, scene, viewports, figures, taken) as labels:
            markers.draw(canvas, scene, viewports, figures, self._ghost_shares, labels, pointer)
        for fighter in fighters:
            self._draw_seat(canvas, scene, fighter)
        canvas.extend(announcements)

    def backing(self, world: World) -> tuple[list[Rect], float]:
        """Where the field should recede behind crafting panels, and how far from 0 to 1."""
        scene = self._scene(world)
        people = (world.state.fighters[player] for player in self.layout.people)
        return [
            crafting_layout.placed(scene, fighter)[1] for fighter in people if fighter.panel
        ], 1.0

    def rect_of(self, world: World, player: int, part: HudPart, at: Point, zoom: float) -> Rect:
        """`at` and `zoom` say where the fighter is on screen."""
        if part == "chain":
            return runes.rect_at(self._chains[player], at, zoom)
        if part == "panel":
            return crafting_layout.placed(self._scene(world), world.state.fighters[player])[1]
        rect: Rect = getattr(parts_of(self.layout.seats[player].card), part)
        return rect

    def _announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        """Draws what is said to everyone. Returns the room that it took."""
        top = scene.layout.clear.top + 4
        return notices.draw_all(canvas, scene, top, self._captions.notices(scene))

    def _lay_out(self, style: Style) -> Layout:
        return lay_out(style, self.shows_score)

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        card.draw(canvas, scene, player, ghost, None)
