"""A screen of tabs, and its pages on which a loadout is bought and chosen.

Between runs it has the Workshop, Cards and Ultimates. In a run, a mode fills it with the build.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Tabs
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop import saved_loadout
from riftrune.modes.coop.rewards import BEST_FEAT
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES, Card, Upgrade
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout, Source, repeated
from riftrune.modes.coop.screens.loadouts import own_loadout, own_workshop, warn_of_refunds
from riftrune.modes.coop.screens.pages import GridItem, GridPage, Page
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.modes.coop.view.skill_text import StatLine, modifier_lines
from riftrune.presentation import palette
from riftrune.presentation.hud import badges
from riftrune.presentation.text.numbers import abbreviated
from riftrune.profile.career.workshop import CARDS_KEY
from riftrune.screens.screen import MARGIN, TABS_PLACE, ProfileServices, Screen

TABS: Final = ("workshop", "cards", "ultimate", "stats")


class LoadoutScreen(Screen[ProfileServices]):
    def __init__(
        self, services: ProfileServices, title: str, pages: Mapping[str, Page], first: str
    ) -> None:
        super().__init__(services)
        self.tabs = Tabs(services.feedback, list(pages))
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
        self.draw_hint(painter, self.page.hint() or tr(f"armoury.hint.{self.tabs.name}"))
        self.draw_prompts(painter, [*self.page.prompts, ("back", "back")])


def draw_shard_count(painter: Painter, services: ProfileServices) -> None:
    shards = own_workshop(services).shards
    left = WIDTH - MARGIN - 180
    painter.panel(Rect(left, 22, 180, 52), palette.COMBO_ACTIVE)
    badges.icon(painter.canvas, left + 30, 48, 28, "shards")
    text = abbreviated(services.tr, shards)
    painter.text(left + 164, 48, text, 23, palette.COMBO_ACTIVE, 110, "right", bold=True)


def asking_seat(services: ProfileServices) -> int:
    return services.hub.seating.seat_of(services.hub.last_used) or 0


def pages_of(
    services: ProfileServices, sources_with: Callable[[Loadout], Sequence[Source]], weapon: str = ""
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


class WorkshopPage(GridPage):
    columns = 4
    prompts = ("confirm", "buy"), ("y", "refund")

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.catalog = services.home.mods.catalog
        self._workshop = own_workshop(services)
        warn_of_refunds(services)

    def items(self) -> list[GridItem]:
        return [self._item(upgrade) for upgrade in self.catalog[UPGRADES].values()]

    def press(self, action: Action) -> None:
        upgrade = self.catalog[UPGRADES][self.grid.item.id]
        if action == "confirm":
            self.report_change(self._workshop.buy(upgrade), "craft")
        elif action == "y":
            self.report_change(self._workshop.refund(upgrade), "menu_back")
        super().press(action)

    def _item(self, upgrade: Upgrade) -> GridItem:
        tr, shop = self.tr, self._workshop
        level, price = shop.levels[upgrade.id], shop.price(upgrade)
        now, then = (
            modifier_lines(tr, self.catalog, repeated(upgrade.modifiers, at))
            for at in (level, level + (price is not None))
        )
        if price is not None and len(now) == len(then):
            then = [
                StatLine(b.label, f"{a.value} → {b.value}") for a, b in zip(now, then, strict=True)
            ]
        can_buy = price is not None and price <= shop.shards
        status = "full" if price is None else "price" if can_buy else "lacking"
        return GridItem(
            upgrade.id,
            tr.name("upgrade", upgrade.id),
            tr("armoury.max") if price is None else f"◆ {price}",
            tr("armoury.level", level=level, levels=upgrade.levels),
            then,
            tr(f"armoury.{status}", price=price, lacking=(price or 0) - shop.shards),
            is_lit=can_buy,
            pips=(level, upgrade.levels),
        )


class CardsPage(GridPage):
    prompts = (("confirm", "equip"),)

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.catalog = services.home.mods.catalog

    def items(self) -> list[GridItem]:
        progress = self.services.home.progress
        owned, worn = (progress.marks(CARDS_KEY), saved_loadout.equipped(progress, self.catalog))
        cards = self.catalog[CARDS].values()
        return [self._item(card, card.id in owned, card.id in worn) for card in cards]

    def press(self, action: Action) -> None:
        if action == "confirm":
            progress, card = self.services.home.progress, self.grid.item.id
            self.report_change(saved_loadout.toggle(progress, self.catalog, card), "menu_join")
        super().press(action)

    def hint(self) -> str:
        worn = len(saved_loadout.equipped(self.services.home.progress, self.catalog))
        key = "armoury.hint.cards_full" if worn == EQUIPPED_CARDS else "armoury.hint.cards"
        return self.tr(key, worn=worn, most=EQUIPPED_CARDS)

    def _item(self, card: Card, is_owned: bool, is_worn: bool) -> GridItem:
        tr, feat, needed = self.tr, card.earned_by.feat, card.earned_by.at_least
        best = self.services.home.progress.peak(BEST_FEAT + feat)
        goal = tr(f"feat.{'first' if needed == 1 else 'goal'}.{feat}", needed=needed)
        if is_owned:
            return self.card_item(card)._replace(
                caption=tr("armoury.equipped") * is_worn,
                status=tr("armoury.earned", goal=goal),
                is_lit=is_worn,
            )
        return self.card_item(card)._replace(
            status=tr("armoury.to_earn", goal=goal, best=abbreviated(tr, best)),
            is_dim=True,
            share=min(1, best / max(1, needed)),
        )


class UltimatePage(GridPage):
    columns = 3
    prompts = (("confirm", "choose"),)

    def __init__(self, services: ProfileServices, sources: Callable[[], Sequence[Source]]) -> None:
        super().__init__(services)
        self._sources = sources

    def items(self) -> list[GridItem]:
        chosen = saved_loadout.ultimate_of(self.services.home.progress, self.catalog)
        caption, sources = self.tr("armoury.equipped"), self._sources()
        return [
            item._replace(caption=caption, is_lit=True) if item.id == chosen else item
            for item in (self.ultimate_item(name, sources) for name in self.catalog.ultimates)
        ]

    def press(self, action: Action) -> None:
        if action == "confirm":
            saved_loadout.choose_ultimate(self.services.home.progress, self.grid.item.id)
            self.report_change(True, "menu_join")
        super().press(action)
