"""The HUD that Survival and the Tavern share: its layout, player cards and drawing order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import HEIGHT, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import hotbar
from riftrune.modes.coop.view.messages import BannerQueue, BannerRules
from riftrune.modes.coop.view.top_bar import boss_health
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading, layout, player_card, widgets
from riftrune.presentation.hud.labels import Labels, overlap
from riftrune.presentation.hud.layout import HudLayout, Scene
from riftrune.presentation.hud.markers import MarkedBody
from riftrune.presentation.hud.messages import Caption, Captions
from riftrune.presentation.hud.player_card import GhostBar
from riftrune.presentation.hud.players import DrawCard, PlayerHuds
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

DrawMessage = Callable[[Canvas, Scene, float], list[Rect]]  # beneath a height; returns its room
DrawMarkers = Callable[[DrawContext, Scene, Viewport, Labels], None]


class HudContents(NamedTuple):
    """What a mode shows in one frame."""

    present: Sequence[int]  # the players who have a card
    top_bar: Callable[[Canvas, Scene], Rect]
    messages: Sequence[DrawMessage]  # stacked beneath the banner
    markers: DrawMarkers | None  # over the field of one pane
    # Draws, or only reserves, more parts that labels avoid. It appends their places to the list.
    insets: Callable[[Canvas, Scene, list[Rect]], None]
    shows_hotbar: bool
    menus: Sequence[Rect] = ()  # hide the messages and cards that they overlap, and all guides
    cards_cover_messages: bool = False


class CoopHud:
    def __init__(
        self,
        world: World,
        style: Style,
        banners: BannerRules,
        caption_of: Callable[[Scene, Event], Caption | None],
        draw_card: DrawCard,
        card_extra: Callable[[World, float], float],
        splits_in_four: bool = False,
    ) -> None:
        """`card_extra` gives the height that the mode adds to each card, at a text scale.

        In a mode that `splits_in_four`, the cards of three or four people are kept low.
        """
        self._splits_in_four = splits_in_four
        self.captions = Captions(caption_of)
        self.boss_ghost = GhostBar(0.0)
        self.figures: Sequence[Rect] = ()  # the room that fighters took in the last picture
        self._banners = BannerQueue(banners)
        self._world, self._card_extra = world, card_extra
        self._heights_from: object = None  # what the cards' height was last worked out from
        self.players = PlayerHuds(world, style, self._lay_out, draw_card)

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        self.players.observe(world, happened)
        scene = self.players.scene(world)
        self._banners.observe(scene, happened)
        self.captions.observe(scene, happened)

    def pass_time(self, world: World, bosses: Sequence[BossState], is_paused: bool = False) -> None:
        self.players.pass_time(world)
        self.boss_ghost.follow(boss_health(world, bosses))
        if not is_paused:
            self._banners.pass_time(self.players.scene(world))

    def draw(self, context: DrawContext, contents: HudContents) -> None:
        players, canvas, world = self.players, context.overlay, context.world
        self._world, menus = world, contents.menus
        held = [[slot.ability for slot in one.ability_slots] for one in world.state.fighters]
        if self._heights_from != (heights_from := (held, self._card_extra(world, 1.0))):
            self._heights_from = heights_from
            if self._added_height(players.style) != self._laid_out_height:
                players.restyle(players.style)
        alive = [player for player in contents.present if world.bodies.at[player].traits & ALIVE]
        figures = [MarkedBody(player, player, context.position(player)) for player in alive]
        scene = players.scene_with_panels(world, contents.present, context.viewports, figures)
        self.figures = scene.figures
        # These lie on top, but floating labels must know of them first.
        front, strip = players.new_canvas(), players.new_canvas()
        taken = [contents.top_bar(strip, scene)]
        fading.extend(front, strip, taken, scene.figures)
        for draw_message in (self._banners.draw, *contents.messages):
            message = players.new_canvas()
            rects = draw_message(message, scene, max(rect.bottom for rect in taken))
            if not any(overlap(rect, menu) for rect in rects for menu in menus):
                fading.extend(front, message, rects, scene.figures)
                taken += rects
        if contents.markers:
            taken += menus
            contents.insets(front, scene, taken)
            with players.labelled(canvas, scene, context.viewports, figures, taken) as labels:
                for viewport in context.viewports:
                    contents.markers(context, scene, viewport, labels)
        cards, people = front if contents.cards_cover_messages else canvas, scene.layout.people
        for player in contents.present:
            if not menus:
                players.draw_seat(cards, scene, player)
            elif not any(overlap(scene.layout.seats[player].card, menu) for menu in menus):
                players.draw_card(cards, scene, player)
        # One person alone has the hotbar at the bottom. Several have theirs on their cards.
        if contents.shows_hotbar and len(people) == 1 and people[0] in alive:
            hotbar.draw_bar(cards, scene, world.state.fighters[people[0]])
        canvas.extend(front)

    def _added_height(self, style: Style) -> float:
        """What the fullest card needs beneath its vitals."""
        world, scale = self._world, style.settings.text_size / 100
        people = [f for f in world.state.fighters if style.looks[f.index].is_person]
        rows = max(len(hotbar.slots_of(world, fighter)) for fighter in people) if people[1:] else 0
        height = rows * hotbar.row_height(scale)
        if self._splits_in_four and len(people) > 2:
            height = min(height, hotbar.strip_height(scale))
        return self._card_extra(world, scale) + height + 2

    def _lay_out(self, style: Style, shows_score: bool) -> HudLayout:
        if len(style.looks) > 2:  # so many tall cards do not fit on one side
            style = replace(style, settings=style.settings.replace(hud_side="both"))
        self._laid_out_height = self._added_height(style)
        laid = layout.lay_out(style, shows_score, self._laid_out_height)
        bottom = HEIGHT - layout.MARGIN - hotbar.bar_height(laid.scale) * (len(laid.people) == 1)
        return laid._replace(clear=laid.clear._replace(height=bottom - laid.clear.top))


def draw_coop_card(
    canvas: Canvas,
    scene: Scene,
    player: int,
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
    vitals = Rect(*whole[:3], layout.card_height(scene.layout.scale))

    def face(blank: Canvas) -> None:
        color = scene.color_of(player) if is_alive else widgets.DIM
        widgets.plate(blank, whole, color)
        player_card.draw_tracks(blank, scene, player, vitals)
        draw_face(blank, scene, player, vitals, color)

    scene.drawings.draw(canvas, ("head", player), (is_alive, shows), face)
    player_card.draw_vitals(canvas, scene, player, vitals, crafts)
    if not is_alive:
        return
    if body.shield > 0:
        left, top, width, _ = player_card.parts_of(vitals).health
        share = body.shield / max(1, sheet_of(world, player).value("shield"))
        color = scene.icons["shield"].color
        widgets.bar(canvas, Rect(left, top - 3, width, 4), share, color, 3)
    if len(people) > 1 and player in people:
        top = vitals.bottom + extra_height
        room = Rect(vitals.left + 4, top, vitals.width - 8, whole.bottom - top)
        hotbar.draw_rows(canvas, scene, world.state.fighters[player], room)
