"""Survival's HUD, and the order in which it is drawn."""

from collections.abc import Callable, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view.hud import base as hud_base
from riftrune.modes.coop.view.hud.captions import Captions
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present, standing
from riftrune.modes.survival.view.hud import level_up, player_card, pointers, strip
from riftrune.modes.survival.view.hud.banner_queue import SurvivalBannerQueue
from riftrune.modes.survival.view.hud.captions import line_of
from riftrune.modes.survival.view.stage import living_foes
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.hud.layout import Layout
from riftrune.presentation.hud.scene import Scene
from riftrune.presentation.style import Style
from riftrune.sim.world import World

_DIM_FRAMES: Final = 10


class SurvivalHud(hud_base.CoopHud):
    def __init__(self, world: World, style: Style, record_text: bool) -> None:
        self._rows = _rows_of(world, style)
        self._dimmed_frames = _DIM_FRAMES * survival_of(world).is_paused
        super().__init__(world, style, record_text, SurvivalBannerQueue(), Captions(line_of))

    def bosses(self, world: World) -> Sequence[BossState]:
        return living_foes(world)

    def pass_time(self, world: World) -> None:
        super().pass_time(world)
        step = 1 if survival_of(world).is_paused and self._choosers(world) else -1
        self._dimmed_frames = min(max(self._dimmed_frames + step, 0), _DIM_FRAMES)

    @property
    def dimming(self) -> float:
        """How far the field is dimmed behind the level-up cards, from 0 to 1."""
        return self._dimmed_frames / _DIM_FRAMES

    def draw(
        self,
        canvas: Canvas,
        world: World,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        shards: int,
    ) -> None:
        if (rows := _rows_of(world, self._style)) != self._rows:
            self._rows = rows
            self.restyle(self._style)
        scene, run, choosers = self._scene(world), survival_of(world), self._choosers(world)
        if not choosers or (len(self.layout.people) == 1 and not run.is_paused):
            self._draw_play(canvas, scene, viewports, position, shards, is_choosing=bool(choosers))
        elif len(self.layout.people) == 1:
            strip.draw(canvas, scene, shards, 0.0, shows_boss=False)
        for player in choosers:
            level_up.draw(canvas, scene, player, run.state.survivors[player])

    def card_at(self, world: World, player: int, at: Point) -> int | None:
        if player not in self._choosers(world):
            return None
        offer = survival_of(world).state.survivors[player].offer
        places = level_up.places_of(self._scene(world), player, len(offer))
        return next((n for n, rect in enumerate(places) if overlap(rect, Rect(*at, 0, 0))), None)

    def _choosers(self, world: World) -> list[int]:
        survivors = survival_of(world).state.survivors
        return [player for player in self.layout.people if survivors[player].offer]

    def _draw_play(
        self,
        canvas: Canvas,
        scene: Scene,
        viewports: Sequence[Viewport],
        position: Callable[[int], Point],
        shards: int,
        is_choosing: bool,
    ) -> None:
        world, people = scene.world, self.layout.people
        scene = self._with_panels(scene, present(survival_of(world).state))
        # Announcements lie on top, but floating labels must know of them first.
        announcements = Canvas(self._record_text)
        top = strip.draw(announcements, scene, shards, self._boss_ghost.share)
        taken = [top, *self._banners.draw(announcements, scene, top.height)]
        bottom = taken[-1].top + taken[-1].height
        taken += [] if is_choosing else self._captions.draw(announcements, scene, bottom)
        taken += [level_up.table_of(scene, people[0])] if is_choosing else []
        figures = [markers.Figure(player, player, position(player)) for player in standing(world)]
        with self._labelled(canvas, scene, viewports, figures, taken) as labels:
            for viewport in viewports:
                pointers.draw(canvas, scene, viewport, position, self._ghost_shares, labels)
        for player in present(survival_of(world).state):
            self._draw_seat(canvas, scene, world.state.fighters[player])
        if not is_choosing:
            self._draw_hotbar(canvas, scene, standing(world))
        canvas.extend(announcements)

    def _lay_out(self, style: Style) -> Layout:
        skills, slots = self._rows
        return hud_base.lay_out(style, slots, skills * player_card.SKILL_ROW)

    def _draw_card(self, canvas: Canvas, scene: Scene, player: int, ghost: float) -> None:
        player_card.draw(canvas, scene, player, ghost)


def _rows_of(world: World, style: Style) -> tuple[int, int]:
    """The rows of skills and of the hotbar that the fullest card needs."""
    survivors = survival_of(world).state.survivors
    skills = max(player_card.skill_rows(world.catalog, survivor) for survivor in survivors)
    return skills, hud_base.most_slots(world, style)
