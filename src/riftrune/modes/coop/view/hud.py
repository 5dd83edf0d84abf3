"""The HUD that Survival and the Tavern share: its layout, player cards and drawing order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import HEIGHT, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import hotbar, top_bar
from riftrune.modes.coop.view.messages import BannerQueue, Captions
from riftrune.presentation.hud import badges, layout, player_card, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.players import BaseHud
from riftrune.presentation.style import Style
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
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
        self._boss_ghost = player_card.GhostBar(0.0)
        super().__init__(world, style, record_text)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        super().observe(world, happened)
        scene = self._scene(world)
        self._banners.observe(scene, happened)
        self._captions.observe(scene, happened)

    def pass_time(self, world: World) -> None:
        super().pass_time(world)
        self._banners.pass_time(self._scene(world))
        self._boss_ghost.follow(top_bar.boss_health(world, self.bosses(world)))

    def bosses(self, world: World) -> Sequence[BossState]:
        """Those whose health the boss bar shows."""
        raise NotImplementedError

    def _draw_hotbar(self, canvas: Canvas, scene: Scene, alive: Sequence[int]) -> None:
        """One person alone has it at the bottom. Several have theirs on their cards."""
        people = self.layout.people
        if len(people) == 1 and people[0] in alive:
            hotbar.draw_bar(canvas, scene, scene.world.state.fighters[people[0]])


def lay_out(style: Style, slots: int, taller_by: float) -> layout.HudLayout:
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


def draw_coop_card(
    canvas: Canvas,
    scene: Scene,
    player: int,
    ghost: float,
    shows: object,
    draw_face: Callable[[Canvas, Scene, int, Rect, Color], None],
    extra_height: float,
    crafts: bool = True,
) -> None:
    """`draw_face` gets the place of the vitals and the card's colour, and may use `extra_height`
    below them. It is called again only when `shows` changes.
    """
    world, people, body = scene.world, scene.layout.people, scene.world.bodies.at[player]
    whole, is_alive = scene.layout.seats[player].card, body.traits & ALIVE
    vitals = whole._replace(height=layout.card_height(scene.layout.scale))

    def face(blank: Canvas) -> None:
        color = scene.color_of(player) if is_alive else widgets.DIM
        widgets.plate(blank, whole, color)
        player_card.draw_tracks(blank, scene, player, vitals)
        draw_face(blank, scene, player, vitals, color)

    canvas.extend(scene.drawings.get(("head", player), (is_alive, shows), face))
    player_card.draw_vitals(canvas, scene, player, vitals, ghost, crafts)
    if not is_alive:
        return
    if body.shield > 0:
        left, top, width, _ = player_card.parts_of(vitals).health
        share = body.shield / max(1, sheet_of(world, player).value("shield"))
        color = badges.badge_of("shield").color
        widgets.bar(canvas, Rect(left, top - 3, width, 4), share, color, 3)
    if len(people) > 1 and player in people:
        room = Rect(vitals.left + 4, vitals.top + vitals.height + extra_height, vitals.width - 8, 0)
        hotbar.draw_rows(canvas, scene, world.state.fighters[player], room)
