"""The player's loadout: the screen where it is bought and chosen, and its rows in a lobby.

Between runs the screen has the Workshop, Cards and Ultimates. In a run it shows the build.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import pi
from typing import Final

from msgspec import structs, to_builtins

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row, Tabs
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop import challenges, saved_loadout
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES, Upgrade
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout, Source, repeated
from riftrune.modes.coop.saved_loadout import loadout_of, ultimate_of
from riftrune.modes.coop.screens.pages import GridItem, GridPage, TabPage, card_item, ultimate_item
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.modes.coop.view.challenge_text import count_text, goal_text
from riftrune.modes.coop.view.skill_text import StatLine, modifier_lines
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.text.numbers import abbreviated
from riftrune.profile.career.workshop import Workshop
from riftrune.screens.lobby import bot_rows
from riftrune.screens.roster import Participant, Roster
from riftrune.screens.screen import MARGIN, TABS_RECT, LobbyServices, ProfileServices, Screen
from riftrune.screens.screens_spec import LobbyOptions
from riftrune.sim.definitions.catalog import Catalog

TABS: Final = ("workshop", "cards", "ultimate", "stats")


class LoadoutScreen(Screen[ProfileServices]):
    def __init__(
        self, services: ProfileServices, title: str, pages: Mapping[str, TabPage], first: str
    ) -> None:
        super().__init__(services)
        self.tabs = Tabs(services.feedback, list(pages))
        self.tabs.name = first
        self._title = title
        self._pages = pages
        self.draw_corner: Callable[[Painter], None] | None = None  # at the top right

    @property
    def page(self) -> TabPage:
        return self._pages[self.tabs.name]

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        self.page.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, self._title)
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"armoury.tab.{tab}"), self.key)
        if "workshop" in self._pages:
            draw_shard_count(painter, self.services)
        elif self.draw_corner:
            self.draw_corner(painter)
        self.page.draw(painter, Rect(MARGIN, 152, WIDTH - 2 * MARGIN, 442))
        self.draw_hint(painter, self.page.hint() or tr(f"armoury.hint.{self.tabs.name}"))
        self.draw_prompts(painter, [*self.page.prompts, ("back", "back")])


def draw_shard_count(painter: Painter, services: ProfileServices) -> None:
    shards = own_workshop(services).shards
    left = WIDTH - MARGIN - 180
    painter.panel(Rect(left, 22, 180, 52), palette.COMBO_ACTIVE)
    icons.draw(painter.canvas, left + 30, 48, 28, icons_of(services.catalog)["shards"])
    text = abbreviated(services.tr, shards)
    painter.text(left + 164, 48, text, 23, palette.COMBO_ACTIVE, 110, "right", bold=True)


def active_seat(services: ProfileServices) -> int:
    """The seat of the device that was used last."""
    return services.hub.seating.seat_of(services.hub.last_used) or 0


def pages_of(
    services: ProfileServices, sources_with: Callable[[Loadout], Sequence[Source]], weapon: str = ""
) -> dict[str, TabPage]:
    """The pages between runs. `sources_with` gives a new fighter's stat sources for a loadout."""

    def sources() -> Sequence[Source]:
        return sources_with(own_loadout(services))

    return {
        "workshop": WorkshopPage(services),
        "cards": CardsPage(services),
        "ultimate": UltimatePage(services, sources),
        "stats": StatsPage(services, sources, weapon),
    }


class WorkshopPage(GridPage):
    prompts = ("confirm", "buy"), ("y", "refund")

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services, 4, self.items)
        self.catalog = services.home.mods.catalog
        self._workshop = own_workshop(services)
        warn_of_refunds(services)

    def items(self) -> list[GridItem]:
        return [self._item(upgrade) for upgrade in self.catalog[UPGRADES].values()]

    def press(self, action: Action) -> None:
        upgrade = self.catalog[UPGRADES][self.grid.item.id]
        if action == "confirm":
            _report_change(self.services, self._workshop.buy(upgrade), "craft")
        elif action == "y":
            _report_change(self.services, self._workshop.refund(upgrade), "menu_back")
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
            icons_of(self.catalog)[f"upgrade.{upgrade.id}"],
            tr.name("upgrade", upgrade.id),
            tr("armoury.max") if price is None else f"◆ {price}",
            tr("armoury.level", level=level, levels=upgrade.levels),
            then,
            tr(f"armoury.{status}", count=price, lacking=(price or 0) - shop.shards),
            is_lit=can_buy,
            pips=(level, upgrade.levels),
        )


class CardsPage(GridPage):
    prompts = (("confirm", "equip"),)

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services, 6, self.items)
        self._progress = services.home.progress
        self.catalog = services.home.mods.catalog
        cards = (card_item(self.tr, self.catalog, card) for card in self.catalog[CARDS].values())
        self._cards = _with_challenges(services, self.catalog, "card", cards)

    def items(self) -> list[GridItem]:
        worn = saved_loadout.equipped(self._progress, self.catalog)
        return [_as_worn(self.tr, item) if item.id in worn else item for item in self._cards]

    def press(self, action: Action) -> None:
        if action == "confirm":
            is_toggled = saved_loadout.toggle(self._progress, self.catalog, self.grid.item.id)
            _report_change(self.services, is_toggled, "menu_join")
        super().press(action)

    def hint(self) -> str:
        worn = len(saved_loadout.equipped(self._progress, self.catalog))
        key = "armoury.hint.cards_full" if worn == EQUIPPED_CARDS else "armoury.hint.cards"
        return self.tr(key, worn=worn, most=EQUIPPED_CARDS)


class UltimatePage(GridPage):
    prompts = (("confirm", "choose"),)

    def __init__(self, services: ProfileServices, sources: Callable[[], Sequence[Source]]) -> None:
        super().__init__(services, 3, self.items)
        self._sources = sources

    def items(self) -> list[GridItem]:
        chosen = ultimate_of(self.services.home.progress, self.catalog)
        catalog, sources = self.catalog, self._sources()
        plain = (ultimate_item(self.tr, catalog, name, sources) for name in catalog.ultimates)
        items = _with_challenges(self.services, catalog, "ultimate", plain)
        return [_as_worn(self.tr, item) if item.id == chosen else item for item in items]

    def press(self, action: Action) -> None:
        if action == "confirm":
            item = self.grid.item
            if not item.is_dim:
                saved_loadout.choose_ultimate(self.services.home.progress, item.id)
            _report_change(self.services, not item.is_dim, "menu_join")
        super().press(action)


def _as_worn(tr: Translator, item: GridItem) -> GridItem:
    return item._replace(caption=tr("armoury.equipped"), is_lit=True)


def _with_challenges(
    services: ProfileServices, catalog: Catalog, kind: str, items: Iterable[GridItem]
) -> list[GridItem]:
    """Each tells how it is earned, and one that is locked is dim."""
    tr, progress = services.tr, services.home.progress
    closed, found = challenges.locked(progress, catalog), []
    for item in items:
        challenge = challenges.challenge_for(catalog, f"{kind}.{item.id}")
        if challenge is None:
            found.append(item)
        elif challenge.reward in closed:
            standing, goal = challenges.standing_of(progress, challenge), goal_text(tr, challenge)
            status = f"{goal} ({count_text(tr, standing)})"
            found.append(item._replace(status=status, is_dim=True, share=standing.share))
        else:
            found.append(item._replace(status=tr("armoury.earned", goal=goal_text(tr, challenge))))
    return found


def _report_change(services: ProfileServices, is_made: bool, sound: str) -> None:
    """Play `sound` if a change was made and the refusal's otherwise, and save."""
    services.speaker.play(sound if is_made else "menu_denied")
    services.save_soon()


def own_loadout(services: ProfileServices) -> Loadout:
    """The loadout earned under the player's own mods, less what the current content lacks."""
    progress, catalog = services.home.progress, services.catalog
    earned = loadout_of(progress, services.home.mods.catalog).within(catalog)
    # An Ultimate that no challenge names is open, so one of a host's mod may be chosen.
    return structs.replace(earned, ultimate=ultimate_of(progress, catalog))


def own_workshop(services: ProfileServices) -> Workshop:
    """It uses the prices of the player's own mods, even in a lobby with other mods."""
    return Workshop(services.home.progress, services.home.mods.catalog)


def warn_of_refunds(services: ProfileServices) -> None:
    if refunded := own_workshop(services).take_new_refunds():
        names = (services.tr.name("upgrade", name) for name in refunded)
        services.warn("notice.workshop_refund", upgrades=", ".join(names))


def party_lobby(
    own: LobbyOptions, open_loadout: Callable[[LobbyServices, str], None], bot_hint: str
) -> LobbyOptions:
    """A co-op mode's `own` options, after the rows for the loadout and the allied bots."""

    def loadout_row(services: LobbyServices) -> Row:
        label, hint = services.tr("camp.loadout"), services.tr("camp.loadout_hint")
        return Row(label, partial(open_loadout, services, "cards"), hint=hint)

    def host_rows(
        services: LobbyServices, roster: Roster, party: Sequence[Participant]
    ) -> list[Row]:
        bots, hint = bot_rows(services, roster, party), services.tr(bot_hint)
        allies = [row if row.dimmed else replace(row, hint=hint) for row in bots]
        return [loadout_row(services), *allies, *own.host_rows(services, roster, party)]

    def guest_rows(services: LobbyServices, rules: object) -> list[Row]:
        return [loadout_row(services), *own.guest_rows(services, rules)]

    return own._replace(
        host_rows=host_rows,
        guest_rows=guest_rows,
        loadout=lambda services: to_builtins(own_loadout(services)),
    )


def draw_loadout(painter: Painter, rect: Rect, services: ProfileServices) -> None:
    """The Ultimate and the three Cards, side by side."""
    tr, loadout = services.tr, own_loadout(services)
    slots = [
        (f"ability.{loadout.ultimate}", tr.name("ability", loadout.ultimate)),
        *((f"card.{card}", tr.name("card", card)) for card in loadout.cards),
        *[("", tr("camp.empty"))] * (EQUIPPED_CARDS - len(loadout.cards)),
    ]
    pitch, y = rect.width / len(slots), rect.top + rect.height / 2 - 18
    size = min(92, rect.height * 0.56)
    for number, (address, name) in enumerate(slots):
        x = rect.left + (number + 0.5) * pitch
        if address:
            icons.medallion(painter.canvas, x, y, size, icons_of(services.catalog)[address])
        else:
            painter.canvas.polygon(x, y, size / 2, 6, CLEAR, FAINT, 1.5, angle=pi / 2)
        ink = palette.TEXT if address else MUTED
        painter.text(x, y + size * 0.8, name, 14, ink, pitch - 10, "center")
