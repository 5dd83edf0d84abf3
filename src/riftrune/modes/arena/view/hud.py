"""The Arena's HUD: that of any fight between players, with the score and the rounds."""

from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import SCREEN, Point, Rect
from riftrune.modes.arena.view import crafting_header
from riftrune.modes.arena.view.announcer import Announcer
from riftrune.modes.versus.rules.rounds import setup_of, state_of
from riftrune.modes.versus.view import card
from riftrune.modes.versus.view.hud import VersusHud
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import crafting_layout, icons, primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.presentation.style import Style
from riftrune.sim.events import Event
from riftrune.sim.world import World

_BLUR_IN_FRAMES: Final = 12
_PIP: Final = 10


class ArenaHud(VersusHud):
    shows_score = True

    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self._announcer = Announcer()
        super().__init__(world, style, record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        self._announcer.observe(self._scene(world), happened)

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        pointer: Point | None = None,
    ) -> None:
        scene, fighters = self._scene(world), world.state.fighters
        if not scene.is_between_rounds:
            super().draw(canvas, world, viewports, position, pointer)
            return
        crafting_header.draw(canvas, scene)
        for player in self.layout.people:
            crafting_layout.draw_panel(
                canvas, scene, fighters[player], self._panel_animations[player]
            )

    def backing(self, world: World) -> tuple[list[Rect], float]:
        if (state := state_of(world)).phase == "crafting":
            return [SCREEN], min(1.0, (state.phase_frames + 1) / _BLUR_IN_FRAMES)
        return super().backing(world)

    def _scene(self, world: World) -> Scene:
        scene, state = super()._scene(world), state_of(world)
        if state.phase != "crafting":
            return scene
        blocked = [standing.taps.blocked for standing in state.standings]
        return scene._replace(is_between_rounds=True, blocked_buttons=blocked)

    def _announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        return self._announcer.draw(canvas, scene, self._captions.notices(scene))

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        card.draw(canvas, scene, player, ghost, _draw_score if self.shows_score else None)


def _draw_score(canvas: Canvas, scene: Scene, player: int, at: Point, color: Color) -> float:
    """The rounds won, on the card's top edge, and the lives left."""
    (right, y), top = at, scene.layout.seats[player].card.top
    setup, standing = setup_of(scene.world), state_of(scene.world).standings[player]
    wins, rim = _PIP * setup.rounds_to_win, fade(color, 0.28)
    canvas.box(right - wins / 2, top, wins + 8, 12, primitives.PLATE, rim, 1.0, corner=6)
    primitives.pips(
        canvas, right - wins, top, _PIP, standing.rounds_won, setup.rounds_to_win, color
    )
    if setup.lives > 1:
        right -= canvas.text(right, y, str(standing.lives), 11 * scene.layout.scale, align="right")
        right -= 13
        icons.sign(canvas, right + 6, y, 10, "life", palette.HP_CRITICAL)
    return right
