"""The whole HUD: what it remembers between frames, and the order in which it is drawn."""

from collections.abc import Callable, Sequence
from typing import Final, Literal

from riftrune.modes.arena.state import RoundBegan
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Fighter
from riftrune.sim.world import World
from riftrune.view.cameras import Viewport
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import SCREEN, Point, Rect
from riftrune.view.hud import card, guide, markers, runes, workshop
from riftrune.view.hud.announcer import Announcer
from riftrune.view.hud.casting import Casting
from riftrune.view.hud.labels import Labels, overlap
from riftrune.view.hud.layout import lay_out
from riftrune.view.hud.scene import Drawings, Scene
from riftrune.view.style import Style

HudPart = Literal["health", "weapon", "slots", "chain", "materials", "panel"]

_BLUR_IN_FRAMES: Final = 12


class Hud:
    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self.shows_score = True
        self._record_text = record_text
        self._now = 0
        fighters = world.state.fighters
        self._casting = Casting(len(fighters))
        self._ghosts = [card.Ghost(_health(world, fighter)) for fighter in fighters]
        self._benches = [workshop.Bench() for _ in fighters]
        self._announcer = Announcer()
        self.restyle(style)

    def restyle(self, style: Style) -> None:
        self._style = style
        self.layout = lay_out(style, self.shows_score)
        self._drawings = Drawings(self._record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        self._casting.observe(world, happened)
        for event in happened:
            match event:
                case events.Crafted(player) | events.CraftRefused(player):
                    self._benches[player].answered = self._now
                    self._benches[player].refused = isinstance(event, events.CraftRefused)
                case RoundBegan():
                    self._casting.forget()
        self._announcer.observe(self._scene(world), happened)

    def pass_time(self, world: World) -> None:
        self._now += 1
        self._casting.pass_time(world, self.layout.people, self.shows_score)
        for player, fighter in enumerate(world.state.fighters):
            self._ghosts[player].follow(_health(world, fighter))
            if not fighter.panel:
                self._benches[player].opened = self._now

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
    ) -> None:
        scene, fighters = self._scene(world), world.state.fighters
        if scene.arena.state.phase == "crafting":
            workshop.draw_head(canvas, scene)
            for player in self.layout.people:
                workshop.draw_panel(canvas, scene, fighters[player], self._benches[player])
            return
        # Announcements lie on top, but floating labels must know of them first.
        announcements, floating = Canvas(self._record_text), Canvas(self._record_text)
        labels = Labels(floating, self._announcer.draw(announcements, scene))
        figures = markers.figures_of(scene, position)
        markers.draw_chains(canvas, scene, viewports, figures, self._casting.chains, labels)
        markers.draw(canvas, scene, viewports, figures, [g.share for g in self._ghosts], labels)
        canvas.extend(floating)
        for fighter in fighters:
            self._draw_seat(canvas, scene, fighter)
        canvas.extend(announcements)

    def backing(self, world: World) -> tuple[list[Rect], float]:
        """Where the field should recede behind crafting panels, and how far from 0 to 1."""
        scene = self._scene(world)
        if scene.arena.state.phase == "crafting":
            return [SCREEN], min(1.0, (scene.arena.state.phase_frames + 1) / _BLUR_IN_FRAMES)
        people = (world.state.fighters[player] for player in self.layout.people)
        return [workshop.placed(scene, fighter)[1] for fighter in people if fighter.panel], 1.0

    def rect_of(self, world: World, player: int, part: HudPart, at: Point, zoom: float) -> Rect:
        """`at` and `zoom` say where the fighter is on screen."""
        if part == "chain":
            return runes.rect_at(self._casting.chains[player], at, zoom)
        if part == "panel":
            return workshop.placed(self._scene(world), world.state.fighters[player])[1]
        rect: Rect = getattr(card.parts_of(self.layout.seats[player].card), part)
        return rect

    def _scene(self, world: World) -> Scene:
        return Scene(world, self._style, self.layout, self._drawings, self._now)

    def _draw_seat(self, canvas: Canvas, scene: Scene, fighter: Fighter) -> None:
        player = fighter.index
        is_person = player in self.layout.people
        panel = workshop.placed(scene, fighter)[1] if is_person and fighter.panel else None
        if not (panel and overlap(panel, self.layout.seats[player].card)):
            card.draw(canvas, scene, player, self._ghosts[player].share)
        if panel:
            workshop.draw_panel(canvas, scene, fighter, self._benches[player])
        elif is_person and scene.world.bodies.at[player].traits & ALIVE:
            guide.draw(
                canvas, scene, fighter, self._casting.topics[player], self._casting.chains[player]
            )


def _health(world: World, fighter: Fighter) -> float:
    body = world.bodies.at[fighter.index]
    return body.hp / body.max_hp
