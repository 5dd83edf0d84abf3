"""Pages under tabs: between runs all that is bought and chosen, in a run what it has come to."""

from collections.abc import Mapping
from typing import Final

from riftrune.career.loadout import loadout_of
from riftrune.career.workshop import Workshop
from riftrune.content.loader import built_in_catalog
from riftrune.devices.menu import Press
from riftrune.modes.coop.loadout import Source
from riftrune.modes.survival.build import sources_of
from riftrune.modes.survival.rules import survival_of
from riftrune.sim.sources import node_modifiers
from riftrune.sim.world import World
from riftrune.ui.game import Game
from riftrune.ui.screen import HINT_PLACE, MARGIN, TABS_PLACE, Screen
from riftrune.ui.survival.page import Page
from riftrune.ui.survival.records_page import RecordsPage
from riftrune.ui.survival.shelf_pages import BuildPage, CardsPage, UltimatePage, WorkshopPage
from riftrune.ui.survival.stats_page import StatsPage
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.tabs import Tabs
from riftrune.view import palette
from riftrune.view.gl.frame import WIDTH, Rect
from riftrune.view.hud import badges
from riftrune.view.hud.numbers import abbreviated

TABS: Final = ("workshop", "cards", "ultimate", "stats", "records")


class ArmouryScreen(Screen):
    def __init__(self, game: Game, title: str, pages: Mapping[str, Page], first: str) -> None:
        super().__init__(game)
        self.tabs = Tabs(game.speaker, list(pages))
        self.tabs.name = first
        self._title = title
        self._pages = pages

    @property
    def page(self) -> Page:
        return self._pages[self.tabs.name]

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        self.page.press(press.action)
        super().press(press)

    def draw(self, pen: Pen) -> None:
        words = self.game.words
        self.draw_title(pen, self._title)
        self.tabs.draw(pen, TABS_PLACE, lambda tab: words(f"armoury.tab.{tab}"), self.key)
        if "workshop" in self._pages:
            draw_purse(pen, self.game)
        self.page.draw(pen, Rect(MARGIN, 152, WIDTH - 2 * MARGIN, 442))
        pen.paragraph(HINT_PLACE, self.page.hint(), 16, palette.TEXT_SECONDARY)
        self.draw_prompts(pen, [*self.page.prompts, ("back", "back")])


def draw_purse(pen: Pen, game: Game) -> None:
    shards = Workshop(game.home.progress, built_in_catalog()).shards
    left = WIDTH - MARGIN - 180
    pen.panel(Rect(left, 22, 180, 52), palette.COMBO_ACTIVE)
    badges.icon(pen.canvas, left + 30, 48, 28, "shards")
    text = abbreviated(game.words, shards)
    pen.text(left + 164, 48, text, 23, palette.COMBO_ACTIVE, 110, "right", bold=True)


def open_armoury(game: Game, tab: str) -> None:
    catalog, progress = built_in_catalog(), game.home.progress
    weapon = game.roster.weapons[game.hub.seating.seat_of(game.hub.last_used) or 0]
    pages = (
        WorkshopPage(game),
        CardsPage(game),
        UltimatePage(game),
        StatsPage(game, lambda: sources_of(catalog, loadout_of(progress, catalog), {}), weapon),
        RecordsPage(game),
    )
    title = game.words("mode.survival")
    game.push(ArmouryScreen(game, title, dict(zip(TABS, pages, strict=True)), tab))


def open_build(game: Game, world: World, player: int) -> None:
    """As it is at this moment."""
    state, fighter = survival_of(world).state, world.state.fighters[player]
    survivor, nodes = state.survivors[player], fighter.nodes.get(fighter.weapon, 0)
    sources = [
        *sources_of(world.catalog, survivor.loadout, survivor.skills, state.level),
        Source("weapon", fighter.weapon, nodes, tuple(node_modifiers(world, fighter))),
    ]
    pages = {
        "build": BuildPage(game, survivor),
        "stats": StatsPage(game, lambda: sources, fighter.weapon),
    }
    game.push(ArmouryScreen(game, game.words("run.build"), pages, "build"))
