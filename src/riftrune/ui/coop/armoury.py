"""Pages under tabs: between runs all that is bought and chosen, in a run what it has come to."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from riftrune.devices.menu import Press
from riftrune.modes.coop.loadout import Loadout, Source
from riftrune.ui.coop.loadouts import own_loadout, own_workshop
from riftrune.ui.coop.page import Page
from riftrune.ui.coop.shelf_pages import CardsPage, UltimatePage, WorkshopPage
from riftrune.ui.coop.stats_page import StatsPage
from riftrune.ui.game import Game
from riftrune.ui.screen import HINT_PLACE, MARGIN, TABS_PLACE, Screen
from riftrune.ui.widgets.pen import Pen
from riftrune.ui.widgets.tabs import Tabs
from riftrune.view import palette
from riftrune.view.gl.frame import WIDTH, Rect
from riftrune.view.hud import badges
from riftrune.view.hud.numbers import abbreviated

TABS: Final = ("workshop", "cards", "ultimate", "stats")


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
    shards = own_workshop(game).shards
    left = WIDTH - MARGIN - 180
    pen.panel(Rect(left, 22, 180, 52), palette.COMBO_ACTIVE)
    badges.icon(pen.canvas, left + 30, 48, 28, "shards")
    text = abbreviated(game.words, shards)
    pen.text(left + 164, 48, text, 23, palette.COMBO_ACTIVE, 110, "right", bold=True)


def asking_seat(game: Game) -> int:
    return game.hub.seating.seat_of(game.hub.last_used) or 0


def pages_of(
    game: Game, sources_with: Callable[[Loadout], Sequence[Source]], weapon: str = ""
) -> dict[str, Page]:
    """Between runs. `sources_with` says what a fighter of the mode starts from."""

    def sources() -> Sequence[Source]:
        return sources_with(own_loadout(game))

    pages = (
        WorkshopPage(game),
        CardsPage(game),
        UltimatePage(game, sources),
        StatsPage(game, sources, weapon),
    )
    return dict(zip(TABS, pages, strict=True))
