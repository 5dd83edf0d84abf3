"""The base of every mode's HUD: cards, motion chains, spell guides and crafting panels."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import (
    crafting_layout,
    markers,
    motion_chain,
    player_card,
    spell_guide,
)
from riftrune.presentation.hud.labels import Labels, overlap
from riftrune.presentation.hud.layout import TUTORIAL_BAND, DrawingCache, HudLayout, Scene
from riftrune.presentation.style import Style
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Fighter
from riftrune.sim.world import World


class BaseHud:
    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self._record_text = record_text
        self._now = 0
        self.taken: list[Rect] = []  # by the text of the last picture
        fighters = world.state.fighters
        self._chains = [motion_chain.Chain() for _ in fighters]
        self._ghosts = [player_card.GhostBar(_health(world, fighter)) for fighter in fighters]
        self._guides = [spell_guide.GuideState() for _ in fighters]
        self._panel_animations = [crafting_layout.PanelAnimation() for _ in fighters]
        self.restyle(style)

    def restyle(self, style: Style) -> None:
        self._style = style
        self.layout = self._lay_out(style)
        self._drawings = DrawingCache(self._record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        chains = self._chains
        for player, fighter in enumerate(world.state.fighters):
            chains[player] = motion_chain.after_strokes(chains[player], world, fighter)
        for event in happened:
            match event:
                case events.Cast(player) | events.Fizzle(player) | events.MagicEmptied(player):
                    fighter = world.state.fighters[player]
                    chains[player] = motion_chain.after_event(chains[player], world, fighter, event)
                case events.Crafted(player) | events.CraftRefused(player):
                    self._panel_animations[player].answered = self._now
                    self._panel_animations[player].refused = isinstance(event, events.CraftRefused)

    def pass_time(self, world: World) -> None:
        self._now += 1
        for player, fighter in enumerate(world.state.fighters):
            self._ghosts[player].follow(_health(world, fighter))
            if player in self.layout.people:
                self._guides[player].follow(world, fighter, self.layout.shows_score)
            if not fighter.panel:
                self._panel_animations[player].opened = self._now

    def crafting_presses(self, world: World, player: int, at: Point) -> list[int]:
        fighter = world.state.fighters[player]
        if not fighter.panel:
            return []
        panel, rect = crafting_layout.placed(self._scene(world), fighter)
        return panel.presses_at(rect, at)

    def _lay_out(self, style: Style) -> HudLayout:
        raise NotImplementedError

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        raise NotImplementedError

    def _scene(self, world: World) -> Scene:
        return Scene(world, self._style, self.layout, self._drawings, self._now)

    def _with_panels(self, scene: Scene, players: Iterable[int]) -> Scene:
        """The scene, with the areas that these players' cards and panels cover."""
        panels = [] if self.layout.shows_score else [TUTORIAL_BAND]
        for player in players:
            seat, fighter = self.layout.seats[player], scene.world.state.fighters[player]
            panels.append(seat.card)
            if player in self.layout.people and fighter.panel:
                panels.append(crafting_layout.placed(scene, fighter)[1])
            elif height := self._guides[player].height(scene):
                panels.append(seat.docked(height))
        return scene._replace(panels=panels)

    @contextmanager
    def _labelled(
        self,
        canvas: Canvas,
        scene: Scene,
        viewports: Sequence[Viewport],
        figures: Sequence[markers.MarkedBody],
        taken: Sequence[Rect],
    ) -> Iterator[Labels]:
        """Draws the figures' chains. Yields the labels, which avoid `taken` and lie on top."""
        floating = Canvas(self._record_text)
        labels = Labels(floating, [*taken, *scene.panels])
        markers.draw_chains(canvas, scene, viewports, figures, self._chains, labels)
        yield labels
        canvas.extend(floating)
        self.taken = labels.taken

    @property
    def _ghost_shares(self) -> list[float]:
        return [ghost.share for ghost in self._ghosts]

    def _draw_seat(self, canvas: Canvas, scene: Scene, fighter: Fighter) -> None:
        player = fighter.index
        is_person = player in self.layout.people
        panel = crafting_layout.placed(scene, fighter)[1] if is_person and fighter.panel else None
        if not (panel and overlap(panel, self.layout.seats[player].card)):
            self._draw_card(canvas, scene, player, self._ghosts[player].share)
        if panel:
            crafting_layout.draw_panel(canvas, scene, fighter, self._panel_animations[player])
        elif is_person and scene.world.bodies.at[player].traits & ALIVE:
            spell_guide.draw(canvas, scene, fighter, self._guides[player], self._chains[player])


def _health(world: World, fighter: Fighter) -> float:
    body = world.bodies.at[fighter.index]
    return body.hp / max(1, body.max_hp)
