"""The armoury's tabs: the shop and the loadout between runs, the current build in a run."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.tabs import Tabs
from riftrune.modes.coop.rules.loadout import Loadout, Source
from riftrune.modes.coop.screens.loadout_pages import CardsPage, UltimatePage, WorkshopPage
from riftrune.modes.coop.screens.loadouts import own_loadout, own_workshop
from riftrune.modes.coop.screens.page import Page
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.screens.screen import MARGIN, TABS_PLACE, Screen
from riftrune.screens.services import Services

TABS: Final = ("workshop", "cards", "ultimate", "stats")


class ArmouryScreen(Screen):
    def __init__(
        self, services: Services, title: str, pages: Mapping[str, Page], first: str
    ) -> None:
        super().__init__(services)
        self.services = services
        self.tabs = Tabs(services.speaker, list(pages))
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

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, self._title)
        self.tabs.draw(painter, TABS_PLACE, lambda tab: tr(f"armoury.tab.{tab}"), self.key)
        if "workshop" in self._pages:
            draw_shard_count(painter, self.services)
        self.page.draw(painter, Rect(MARGIN, 152, WIDTH - 2 * MARGIN, 442))
        self.draw_hint(painter, self.page.hint())
        self.draw_prompts(painter, [*self.page.prompts, ("back", "back")])


def draw_shard_count(painter: Painter, services: Services) -> None:
    shards = own_workshop(services).shards
    left = WIDTH - MARGIN - 180
    painter.panel(Rect(left, 22, 180, 52), palette.COMBO_ACTIVE)
    badges.icon(painter.canvas, left + 30, 48, 28, "shards")
    text = abbreviated(services.tr, shards)
    painter.text(left + 164, 48, text, 23, palette.COMBO_ACTIVE, 110, "right", bold=True)


def asking_seat(services: Services) -> int:
    return services.hub.seating.seat_of(services.hub.last_used) or 0


def pages_of(
    services: Services, sources_with: Callable[[Loadout], Sequence[Source]], weapon: str = ""
) -> dict[str, Page]:
    """The pages between runs. `sources_with` gives a new fighter's stat sources for a loadout."""

    def sources() -> Sequence[Source]:
        return sources_with(own_loadout(services))

    pages = (
        WorkshopPage(services),
        CardsPage(services),
        UltimatePage(services, sources),
        StatsPage(services, sources, weapon),
    )
    return dict(zip(TABS, pages, strict=True))
