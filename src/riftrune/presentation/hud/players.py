"""What every HUD shows of each player: card, motion chain, spell guide and crafting panel."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import (
    callouts,
    charge_guide,
    crafting,
    fading,
    markers,
    motion_chain,
    spell_guide,
)
from riftrune.presentation.hud.labels import Labels, overlap
from riftrune.presentation.hud.layout import TUTORIAL_BAND, DrawingCache, HudLayout, Scene
from riftrune.presentation.hud.player_card import GhostBar
from riftrune.presentation.hud.widgets import health_share
from riftrune.presentation.style import Style
from riftrune.sim import events
from riftrune.sim.commands import Command
from riftrune.sim.events import Event
from riftrune.sim.fighter.crafting import Craft
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

DrawCard = Callable[[Canvas, Scene, int], None]  # of a player

_MARKS_SHARE: Final = 0.62  # of its width, that a figure's arrowhead and health bar reach beyond it
_DOUBLE_CLICK_FRAMES: Final = 18


class PlayerHuds:
    """The mode's HUD holds one. It says where the cards go, and how a card is drawn."""

    def __init__(
        self,
        world: World,
        style: Style,
        lay_out: Callable[[Style, bool], HudLayout],
        draw_card: DrawCard,
        shows_score: bool = True,
    ) -> None:
        self.shows_score = shows_score  # passed to `lay_out` by the next `restyle`
        self.amend_scene: Callable[[Scene], Scene] = lambda scene: scene
        self._lay_out, self._draw_card = lay_out, draw_card
        self._now = 0
        self.taken: list[Rect] = []  # by the text of the last picture
        fighters = world.state.fighters
        self.chains = [motion_chain.Chain() for _ in fighters]
        self._ghosts = [GhostBar(health_share(world.bodies.at[one.index])) for one in fighters]
        self.guides = [spell_guide.GuideState() for _ in fighters]
        self._callouts = callouts.Callouts()
        self._panel_animations = [crafting.PanelAnimation() for _ in fighters]
        self.restyle(style)

    def restyle(self, style: Style) -> None:
        self.style = style
        self.layout = self._lay_out(style, self.shows_score)
        self._drawings = DrawingCache(self.style.record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        chains = self.chains
        for player, fighter in enumerate(world.state.fighters):
            chains[player] = motion_chain.after_strokes(chains[player], world, fighter)
        if happened:
            self._callouts.observe(self.scene(world), happened)
        for event in happened:
            match event:
                case events.Cast(player) | events.Fizzle(player) | events.MagicEmptied(player):
                    fighter = world.state.fighters[player]
                    chains[player] = motion_chain.after_event(chains[player], world, fighter, event)
                case events.ElementCharged(player):  # which has used up the stroke
                    chains[player] = motion_chain.Chain()
                case events.Crafted(player) | events.CraftRefused(player):
                    self._panel_animations[player].answered = self._now
                    self._panel_animations[player].refused = isinstance(event, events.CraftRefused)

    def pass_time(self, world: World) -> None:
        self._now += 1
        for player, fighter in enumerate(world.state.fighters):
            self._ghosts[player].follow(health_share(world.bodies.at[player]))
            if player in self.layout.people:
                self.guides[player].follow(world, fighter, self.layout.shows_score)
            if not fighter.is_crafting:
                self._panel_animations[player].opened = self._now

    def command_at(self, world: World, player: int, at: Point) -> Command | None:
        fighter = world.state.fighters[player]
        if not fighter.is_crafting:
            return None
        panel, rect = crafting.placed(self.scene(world), fighter)
        command = panel.command_at(rect, at)
        # The next node's choices have just moved under the pointer of a double click.
        is_early = self._now - self._panel_animations[player].answered < _DOUBLE_CLICK_FRAMES
        return None if is_early and isinstance(command, Craft) else command

    def new_canvas(self) -> Canvas:
        return Canvas(self.style.record_text)

    def scene(self, world: World) -> Scene:
        ghosts = [ghost.share for ghost in self._ghosts]
        scene = Scene(world, self.style, self.layout, self._drawings, self._now, ghosts)
        return self.amend_scene(scene)

    def panel_rect(self, scene: Scene, player: int) -> Rect:
        return crafting.placed(scene, scene.world.state.fighters[player])[1]

    def scene_with_panels(
        self,
        world: World,
        players: Iterable[int],
        viewports: Sequence[Viewport],
        figures: Sequence[markers.MarkedBody],
    ) -> Scene:
        """The scene, with the areas that these players' panels and these figures cover."""
        scene = self.scene(world)
        panels = [] if self.layout.shows_score else [TUTORIAL_BAND]
        for player in players:
            seat, fighter = self.layout.seats[player], scene.world.state.fighters[player]
            panels += [seat.card] * self.style.settings.show_cards
            if player in self.layout.people and fighter.is_crafting:
                panels.append(self.panel_rect(scene, player))
            elif height := self.guides[player].height(scene, player):
                panels.append(seat.docked(height))
                if strip := charge_guide.place_of(scene, fighter, self.guides[player]):
                    panels.append(strip)
        rects = markers.figure_rects(scene, viewports, figures)
        return scene._replace(panels=panels, figures=rects)

    @contextmanager
    def labelled(
        self,
        canvas: Canvas,
        scene: Scene,
        viewports: Sequence[Viewport],
        figures: Sequence[markers.MarkedBody],
        taken: Sequence[Rect],
    ) -> Iterator[Labels]:
        """Draws the figures' chains. Yields the labels, which avoid `taken` and lie on top."""
        floating = self.new_canvas()
        labels = Labels(floating, [*taken, *scene.panels, *scene.figures])
        markers.draw_chains(canvas, scene, viewports, figures, self.chains, labels)
        callouts.draw_prompts(scene, viewports, figures, labels)
        # Only callouts keep this far off: the name of a find at a hero's feet needs the room.
        with_marks = [rect.grown(rect.width * _MARKS_SHARE) for rect in scene.figures]
        labels.taken[:0] = with_marks
        self._callouts.draw(scene, viewports, labels)
        del labels.taken[: len(with_marks)]
        yield labels
        canvas.extend(floating)
        self.taken = labels.taken

    def draw_panel(self, canvas: Canvas, scene: Scene, player: int) -> None:
        fighter = scene.world.state.fighters[player]
        crafting.draw_panel(canvas, scene, fighter, self._panel_animations[player])

    def draw_card(self, canvas: Canvas, scene: Scene, player: int) -> None:
        if self.style.settings.show_cards:
            opacity = fading.opacity(self.layout.seats[player].card, scene.figures)
            fading.draw(canvas, opacity, lambda part: self._draw_card(part, scene, player))

    def draw_seat(self, canvas: Canvas, scene: Scene, player: int) -> None:
        """The card, and beside it the crafting panel or the spell guide."""
        fighter, is_person = scene.world.state.fighters[player], player in self.layout.people
        panel = self.panel_rect(scene, player) if is_person and fighter.is_crafting else None
        if not (panel and overlap(panel, self.layout.seats[player].card)):
            self.draw_card(canvas, scene, player)
        if panel:
            opacity = fading.opacity(panel, scene.figures, fading.MENU)
            fading.draw(canvas, opacity, lambda part: self.draw_panel(part, scene, player))
        elif is_person and scene.world.bodies.at[player].traits & ALIVE:
            self._draw_guide(canvas, scene, fighter)

    def _draw_guide(self, canvas: Canvas, scene: Scene, fighter: Fighter) -> None:
        guide, chain = self.guides[fighter.index], self.chains[fighter.index]
        if guide.is_shown(scene):
            place = self.layout.seats[fighter.index].docked(guide.height(scene, fighter.index))
            draw = partial(spell_guide.draw, scene=scene, fighter=fighter, state=guide, chain=chain)
            fading.draw(canvas, fading.opacity(place, scene.figures), draw)
        if strip := charge_guide.place_of(scene, fighter, guide):
            draw = partial(charge_guide.draw, scene=scene, fighter=fighter, state=guide, rect=strip)
            fading.draw(canvas, fading.opacity(strip, scene.figures), draw)
