"""Draws the Tavern's HUD: chooses which parts show, such as the minimaps, hints and bags."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view.hud import CoopHud, lay_out, most_slots
from riftrune.modes.coop.view.messages import Captions
from riftrune.modes.tavern.rules.heroes.state import Refused
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import bag, minimap, player_card, top_bar
from riftrune.modes.tavern.view.hints import BeginnerHints
from riftrune.modes.tavern.view.messages import LootFeed, TavernBannerQueue, caption_of
from riftrune.modes.tavern.view.nameplates import Nameplates
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.hud.layout import HudLayout, Scene
from riftrune.presentation.style import Style
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

_REFUSAL_FRAMES: Final = 90

_Writer = Callable[[Canvas, Scene, float], list[Rect]]  # from a height; returns the room it took


class TavernHud(CoopHud):
    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self.hints = BeginnerHints()
        self._loot = LootFeed()
        self._refused: dict[int, tuple[str, int]] = {}
        self._slots = most_slots(world, style)
        super().__init__(world, style, record_text, TavernBannerQueue(), Captions(caption_of))

    def watched(self, world: World) -> tuple[int, ...]:
        """The local players who are in the run, or else the first player who is."""
        present = tavern_of(world).state.present
        return tuple(p for p in self.layout.people if p in present) or (*present, 0)[:1]

    def bosses(self, world: World) -> list[BossState]:
        return top_bar.bosses_met(world, self.watched(world))

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        self._loot.observe(self._scene(world), happened)
        for event in happened:
            if isinstance(event, Refused):
                self._refused[event.player] = event.reason, self._now + _REFUSAL_FRAMES

    def pass_time(self, world: World) -> None:
        super().pass_time(world)
        if (slots := most_slots(world, self._style)) != self._slots:
            self._slots = slots
            self.restyle(self._style)

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        seen: Any,
        shows_hints: bool,
    ) -> None:
        """`seen` are the rows of the creatures in the picture."""
        scene, state, people = self._scene(world), tavern_of(world).state, self.layout.people
        scene = self._with_panels(scene, state.present)
        is_over = state.phase in ("fallen", "game_over")
        browsing = [player for player in people if state.party.heroes[player].menu and not is_over]
        panels = [bag.place_of(scene, player) for player in browsing]
        # These lie on top, but floating labels must know of them first.
        fixed = Canvas(self._record_text)
        foes = [] if panels or is_over else self.bosses(world)
        taken = [top_bar.draw(fixed, scene, foes, self._boss_ghost.share)]
        alive = [player for player in state.present if world.bodies.at[player].traits & ALIVE]
        writers: list[_Writer] = [self._banners.draw]
        if not is_over:
            writers += [self._loot.draw, self._captions.draw]
            writers += [lambda part, scene, _top: self.hints.draw(part, scene)] * shows_hints
        for write in writers:
            taken += self._draw_message(fixed, scene, write, taken, panels)
        if not is_over:
            taken += panels
            self._draw_minimaps(fixed, scene, viewports, taken, seen)
            figures = [markers.MarkedBody(player, player, position(player)) for player in alive]
            with self._labelled(canvas, scene, viewports, figures, taken) as labels:
                for view in viewports:
                    Nameplates(canvas, scene, view, position, labels).draw(self._ghost_shares, seen)
        for player in state.present:
            if not panels:
                self._draw_seat(fixed, scene, world.state.fighters[player])
            elif not any(overlap(self.layout.seats[player].card, panel) for panel in panels):
                self._draw_card(fixed, scene, player, self._ghosts[player].share)
        if not (panels or is_over):
            self._draw_hotbar(fixed, scene, alive)
        canvas.extend(fixed)
        for player in browsing:
            reason, until = self._refused.get(player, ("", 0))
            bag.draw(canvas, scene, player, reason * (self._now < until))

    def cell_at(self, world: World, player: int, at: Point) -> tuple[int, int] | None:
        is_open = player in self.layout.people and tavern_of(world).state.party.heroes[player].menu
        return bag.cell_at(self._scene(world), player, at) if is_open else None

    def _draw_message(
        self, canvas: Canvas, scene: Scene, write: _Writer, above: list[Rect], panels: list[Rect]
    ) -> list[Rect]:
        """Below those `above`, unless a panel is in its way. Returns the room that it took."""
        part = Canvas(self._record_text)
        rects = write(part, scene, max(rect.top + rect.height for rect in above))
        if any(overlap(rect, panel) for rect in rects for panel in panels):
            return []
        canvas.extend(part)
        return rects

    def _draw_minimaps(
        self,
        canvas: Canvas,
        scene: Scene,
        viewports: Sequence[Viewport],
        taken: list[Rect],
        seen: Any,
    ) -> None:
        guides = [guide.height(scene) for guide in self._guides]
        for floor, rect in minimap.places_of(scene, viewports, guides):
            if not any(overlap(rect, other) for other in taken):
                minimap.draw(canvas, scene, floor, rect, seen)
                taken.append(rect)

    def _lay_out(self, style: Style) -> HudLayout:
        return lay_out(style, 1 + self._slots, 0)  # one more for what they have at hand

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        player_card.draw(canvas, scene, player, ghost)
