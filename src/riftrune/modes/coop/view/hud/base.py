"""What the HUDs of Survival and the Tavern share: banners, captions, a boss bar and the layout."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import HEIGHT
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view.hud import boss_bar, hotbar
from riftrune.modes.coop.view.hud.banner_queue import BannerQueue
from riftrune.modes.coop.view.hud.captions import Captions
from riftrune.presentation.hud import card, layout
from riftrune.presentation.hud.base import BaseHud
from riftrune.presentation.hud.scene import Scene
from riftrune.presentation.style import Style
from riftrune.sim.events import Event
from riftrune.sim.world import World


class CoopHud(BaseHud):
    def __init__(
        self,
        world: World,
        style: Style,
        record_text: bool,
        banners: BannerQueue[Any],
        captions: Captions,
    ) -> None:
        self._banners, self._captions = banners, captions
        self._boss_ghost = card.Ghost(0.0)
        super().__init__(world, style, record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        scene = self._scene(world)
        self._banners.observe(scene, happened)
        self._captions.observe(scene, happened)

    def pass_time(self, world: World) -> None:
        super().pass_time(world)
        self._banners.pass_time(self._scene(world))
        self._boss_ghost.follow(boss_bar.health_of(world, self.bosses(world)))

    def bosses(self, world: World) -> Sequence[BossState]:
        """Those whose health the boss bar shows."""
        raise NotImplementedError

    def _draw_hotbar(self, canvas: Canvas, scene: Scene, alive: Sequence[int]) -> None:
        """One person alone has it at the bottom. Several have theirs on their cards."""
        people = self.layout.people
        if len(people) == 1 and people[0] in alive:
            hotbar.draw_bar(canvas, scene, scene.world.state.fighters[people[0]])


def lay_out(style: Style, slots: int, taller_by: float) -> layout.Layout:
    """A layout whose cards have room for `slots` hotbar rows, and `taller_by` more pixels."""
    scale = style.settings.text_size / 100
    if len(style.looks) > 2:  # so many tall cards do not fit on one side
        style = replace(style, settings=style.settings.replace(hud_side="both"))
    laid = layout.lay_out(style, True, taller_by + slots * hotbar.row_height(scale) + 2)
    bottom = HEIGHT - layout.MARGIN - hotbar.bar_height(scale) * (len(laid.people) == 1)
    return laid._replace(clear=laid.clear._replace(height=bottom - laid.clear.top))


def most_slots(world: World, style: Style) -> int:
    """The rows of the hotbar that the fullest card needs. One person alone has a bar instead."""
    people = [
        f for f, look in zip(world.state.fighters, style.looks, strict=True) if look.is_person
    ]
    return max(len(hotbar.slots_of(world, fighter)) for fighter in people) if people[1:] else 0
