"""Draws the Tavern's HUD: chooses which parts show, such as the minimaps, hints and bags."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view.hud import CoopHud, HudContents
from riftrune.modes.tavern.rules.heroes.state import Refused
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import bag, minimap, panel_painter, top_bar
from riftrune.modes.tavern.view.assaults import panel as danger_panel
from riftrune.modes.tavern.view.hints import BeginnerHints
from riftrune.modes.tavern.view.messages import BANNERS, LootFeed, caption_of
from riftrune.modes.tavern.view.nameplates import draw_nameplates
from riftrune.modes.tavern.view.offers import panel, prompts
from riftrune.modes.tavern.view.offers.showcase import Showcase
from riftrune.modes.tavern.view.player_card import at_hand_height, draw_card
from riftrune.modes.tavern.view.stage import TavernStage, floor_of
from riftrune.modes.tavern.view.town import hud as town_hud
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading
from riftrune.presentation.hud.labels import Labels, overlap
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import draw_notices
from riftrune.presentation.style import Style
from riftrune.presentation.view import DrawContext
from riftrune.sim.commands import Command
from riftrune.sim.events import Event
from riftrune.sim.world import World

_REFUSAL_FRAMES: Final = 90
_MAP_OPACITY: Final = 0.95
_MAP_FRAMES: Final = 4  # for which one of several minimaps is kept


class TavernHud:
    def __init__(
        self, world: World, style: Style, stage: TavernStage, hints: BeginnerHints
    ) -> None:
        self._coop = CoopHud(
            world, style, BANNERS, caption_of, draw_card, at_hand_height, splits_in_four=True
        )
        self.players = self._coop.players
        self._stage, self._hints = stage, hints
        self._loot = LootFeed()
        self._town = town_hud.TownHud(world)
        self._showcase = Showcase()
        self._refused: dict[int, tuple[str, int]] = {}  # by player: why, and until when it shows

    def watched(self, world: World) -> tuple[int, ...]:
        """The local players who are in the run, or else the first player who is."""
        present = tavern_of(world).state.present
        return tuple(p for p in self.players.layout.people if p in present) or (*present, 0)[:1]

    def bosses(self, world: World) -> list[BossState]:
        """Those whose health the boss bar shows."""
        return top_bar.bosses_met(world, self.watched(world))

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        self._coop.observe(world, happened)
        scene = self.players.scene(world)
        self._loot.observe(scene, happened)
        self._showcase.observe(scene, happened)
        for event in happened:
            if isinstance(event, Refused):
                self._refused[event.player] = event.reason, scene.now + _REFUSAL_FRAMES

    def pass_time(self, world: World) -> None:
        self._coop.pass_time(world, self.bosses(world))
        self._town.pass_time(world)
        self._hints.pass_time(world, self.players.layout.people)

    def draw(self, context: DrawContext) -> None:
        scene, state = self.players.scene(context.world), tavern_of(context.world).state
        is_over = state.phase in ("fallen", "game_over", "won")
        browsing = [p for p in scene.layout.people if state.party.heroes[p].menu and not is_over]
        is_grid = len(context.viewports) > 2
        boss_states = [] if browsing or is_over or is_grid else self.bosses(context.world)
        menus = [_place_of_menu(scene, player) for player in browsing]
        bar = partial(top_bar.draw, boss_states, self._coop.boss_ghost.share)
        notices = [self._showcase.draw, self._loot.draw, self._coop.captions.draw, self._hints.draw]
        if is_grid:
            notices = [self._showcase.draw, self._draw_last_caption, self._draw_amid]
        contents = HudContents(
            present=state.present,
            top_bar=bar if is_grid else partial(danger_panel.draw_beneath, bar, menus),
            messages=[] if is_over else notices,
            markers=None if is_over else self._draw_markers,
            insets=partial(self._draw_minimaps, context),
            shows_hotbar=not (browsing or is_over),
            menus=menus,
            cards_cover_messages=True,
        )
        self._coop.draw(context, contents)
        for player in browsing:
            reason, until = self._refused.get(player, ("", 0))
            if (menu := state.party.heroes[player].menu) and menu.offer:
                panel.draw(context.overlay, scene, player, menu.offer, reason * (scene.now < until))
            else:
                bag.draw(context.overlay, scene, player, reason * (scene.now < until))

    def command_at(self, world: World, player: int, at: Point) -> Command | None:
        scene = self.players.scene(world)
        menu = tavern_of(world).state.party.heroes[player].menu
        if not (menu and player in scene.layout.people):
            return None
        if menu.offer:
            return panel.command_at(scene, player, menu.offer, at)
        return bag.cell_at(scene, player, at)

    def _draw_last_caption(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        return draw_notices(canvas, scene, top, self._coop.captions.lines(scene)[-1:])

    def _draw_amid(self, canvas: Canvas, scene: Scene, _top: float) -> list[Rect]:
        """Where four panes meet, the only place that covers no hero. Danger comes before a hint."""
        return danger_panel.draw_amid(canvas, scene) or self._hints.draw_amid(canvas, scene)

    def _draw_markers(
        self, context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels
    ) -> None:
        prompts.draw_prompts(context, scene, viewport, labels)
        draw_nameplates(self._stage.seen, context, scene, viewport, labels)
        town_hud.draw_labels(context, scene, viewport, labels)

    def _draw_minimaps(
        self, context: DrawContext, canvas: Canvas, scene: Scene, taken: list[Rect]
    ) -> None:
        guides = [guide.height(scene, player) for player, guide in enumerate(self.players.guides)]
        viewports = context.viewports
        panes = [(floor_of(scene.world, one), one.pane.rect, *one[1:]) for one in viewports]
        find = partial(minimap.places_of, scene, viewports, guides)
        places = scene.drawings.remember("minimaps", (panes, guides), find)
        for turn, (floor, rect) in enumerate(places):
            if not any(overlap(rect, other) for other in taken):
                draw = partial(self._draw_minimap, context, scene, floor, rect)
                # Several take turns. A hero crosses a pixel of a map in about five frames.
                is_live = len(places) == 1 or context.pings
                shows = object() if is_live else (rect, (scene.now + turn) // _MAP_FRAMES)
                inset = scene.drawings.get(("inset", floor), shows, draw)
                canvas.extend(inset, opacity=fading.opacity(rect, scene.figures))
                taken.append(rect)
        prompts.draw_badges(canvas, scene, taken)
        self._town.draw(canvas, scene, taken)

    def _draw_minimap(
        self, context: DrawContext, scene: Scene, floor: int, rect: Rect, canvas: Canvas
    ) -> None:
        inset = self.players.new_canvas()
        minimap.draw(inset, scene, floor, rect, self._stage.seen, context.pings)
        canvas.extend(inset, opacity=_MAP_OPACITY)


def _place_of_menu(scene: Scene, player: int) -> Rect:
    menu = tavern_of(scene.world).state.party.heroes[player].menu
    return (panel.place_of if menu and menu.offer else panel_painter.place_of)(scene, player)
