"""The Tavern's HUD, and the order in which it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from riftrune.modes.tavern.heroes.state import Refused
from riftrune.modes.tavern.rules import tavern_of
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World
from riftrune.view.cameras import Viewport
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import HEIGHT, Point, Rect
from riftrune.view.hud import boss_bar, card, hotbar, markers
from riftrune.view.hud.base import BaseHud
from riftrune.view.hud.captions import Captions
from riftrune.view.hud.labels import Labels, overlap
from riftrune.view.hud.layout import MARGIN, Layout, lay_out
from riftrune.view.hud.scene import Scene
from riftrune.view.hud.tavern import bag, chart, chart_places, seat, strip
from riftrune.view.hud.tavern.herald import Herald, line_of
from riftrune.view.hud.tavern.hints import Hints
from riftrune.view.hud.tavern.pointers import Pointers
from riftrune.view.style import Style

_REFUSAL_FRAMES: Final = 90


class TavernHud(BaseHud):
    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self.hints = Hints()
        self._herald, self._captions = Herald(), Captions(line_of)
        self._boss_ghost = card.Ghost(0.0)
        self._refused: dict[int, tuple[str, int]] = {}
        self._slots = _slots_of(world, style)
        super().__init__(world, style, record_text)

    def watched(self, world: World) -> tuple[int, ...]:
        """The people at this screen, or else the first who plays."""
        present = tavern_of(world).state.present
        return tuple(p for p in self.layout.people if p in present) or (*present, 0)[:1]

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        scene = self._scene(world)
        self._herald.observe(scene, happened)
        self._captions.observe(scene, happened)
        for event in happened:
            if isinstance(event, Refused):
                self._refused[event.player] = event.reason, self._now + _REFUSAL_FRAMES

    def pass_time(self, world: World) -> None:
        super().pass_time(world)
        self._herald.pass_time()
        self._boss_ghost.follow(
            boss_bar.health_of(world, strip.bosses_met(world, self.watched(world)))
        )
        if (slots := _slots_of(world, self._style)) != self._slots:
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
        is_over = state.phase in ("fallen", "game_over")
        browsing = [player for player in people if state.band.heroes[player].menu and not is_over]
        panels = [bag.place_of(scene, player) for player in browsing]
        # These lie on top, but floating labels must know of them first.
        fixed, floating = Canvas(self._record_text), Canvas(self._record_text)
        foes = [] if panels or is_over else strip.bosses_met(world, self.watched(world))
        taken = [strip.draw(fixed, scene, foes, self._boss_ghost.share), *panels]

        def add(draw: Callable[[Canvas], list[Rect]], avoided: Sequence[Rect] = panels) -> None:
            part = Canvas(self._record_text)
            rects = draw(part)
            if not any(overlap(rect, other) for rect in rects for other in avoided):
                fixed.extend(part)
                taken.extend(rects)

        def bottom() -> float:
            return max(r.top + r.height for r in taken if r not in panels)

        add(lambda part: self._herald.draw(part, scene, bottom()))
        if not is_over:
            add(lambda part: self._captions.draw(part, scene, bottom()))
            add(lambda part: self.hints.draw(part, scene) if shows_hints else [])
            guides = [topic.height(scene) for topic in self._topics]
            for floor, rect in chart_places.places_of(scene, viewports, guides):
                if not any(overlap(rect, other) for other in taken):
                    chart.draw(fixed, scene, floor, rect, seen)
                    taken.append(rect)
            labels, ghosts = Labels(floating, taken), [ghost.share for ghost in self._ghosts]
            alive = [p for p in state.present if world.bodies.at[p].traits & ALIVE]
            figures = [markers.Figure(player, player, position(player)) for player in alive]
            markers.draw_chains(canvas, scene, viewports, figures, self._chains, labels)
            for viewport in viewports:
                Pointers(canvas, scene, viewport, position, labels).draw(ghosts, seen)
        canvas.extend(floating)
        for player in state.present:
            add(partial(self._draw_own, scene, player, panels))
        if len(people) == 1 and not (panels or is_over) and people[0] in alive:
            hotbar.draw_bar(fixed, scene, world.state.fighters[people[0]])
        canvas.extend(fixed)
        for player in browsing:
            reason, until = self._refused.get(player, ("", 0))
            bag.draw(canvas, scene, player, reason * (self._now < until))

    def cell_at(self, world: World, player: int, at: Point) -> tuple[int, int] | None:
        is_open = player in self.layout.people and tavern_of(world).state.band.heroes[player].menu
        return bag.cell_at(self._scene(world), player, at) if is_open else None

    def _draw_own(
        self, scene: Scene, player: int, panels: list[Rect], canvas: Canvas
    ) -> list[Rect]:
        """A card, with its spell guide unless a panel needs the room."""
        if panels:
            self._draw_card(canvas, scene, player, self._ghosts[player].share)
        else:
            self._draw_seat(canvas, scene, scene.world.state.fighters[player])
        return [self.layout.seats[player].card]

    def _lay_out(self, style: Style) -> Layout:
        scale = style.settings.text_size / 100
        if len(style.looks) > 2:  # so many tall cards do not fit on one side
            style = replace(style, settings=style.settings.replace(hud_side="both"))
        layout = lay_out(style, True, (1 + self._slots) * hotbar.row_height(scale) + 2)
        foot = hotbar.bar_height(scale) * (len(layout.people) == 1)
        clear = layout.clear._replace(height=HEIGHT - MARGIN - foot - layout.clear.top)
        return layout._replace(clear=clear)

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        seat.draw(canvas, scene, player, ghost)


def _slots_of(world: World, style: Style) -> int:
    """The rows of the hotbar that the fullest card needs."""
    people = [
        f for f, look in zip(world.state.fighters, style.looks, strict=True) if look.is_person
    ]
    return max(len(hotbar.slots_of(world, fighter)) for fighter in people) if people[1:] else 0
