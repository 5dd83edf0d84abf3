"""The Tavern's pages of the loadout screen: the next hero's, or the current one's in a run."""

from functools import partial
from typing import Final

from msgspec import msgpack

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.coop.rules.loadout import Loadout, Source
from riftrune.modes.coop.screens.loadout import LoadoutScreen, active_seat, pages_of
from riftrune.modes.coop.screens.pages import GridItem, GridPage, cooldown_line, loadout_items
from riftrune.modes.coop.screens.stats_page import StatsPage
from riftrune.modes.coop.view.skill_text import StatLine, modifier_lines
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import build
from riftrune.modes.tavern.rules.heroes.items import damage_range
from riftrune.modes.tavern.rules.heroes.sheet import AMOUNTS, hero_sheet
from riftrune.modes.tavern.rules.heroes.state import MELEE_SLOT, SLOTS, Hero, Item, party_of
from riftrune.modes.tavern.rules.heroes.talents import listed
from riftrune.modes.tavern.screens import roles
from riftrune.modes.tavern.view import items as item_art
from riftrune.modes.tavern.view.talents import talent_title
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import ProfileServices
from riftrune.sim.units import ONE
from riftrune.sim.world import World

_SHEET_WIDTH: Final = 330
_PERCENTAGES: Final = "armour", "critical_chance"
_ARROWS: Final = "↑→↓←"


def open_loadout(services: ProfileServices, tab: str) -> None:
    catalog, role = services.catalog, roles.chosen(services, active_seat(services))

    def sources_with(loadout: Loadout) -> list[Source]:
        return build.sources_of(catalog, Hero(loadout, role, is_capped=True), 1, MELEE_SLOT)

    pages = pages_of(services, sources_with)
    services.router.push(LoadoutScreen(services, services.tr("mode.tavern"), pages, tab))


def open_hero(services: ProfileServices, world: World, player: int) -> None:
    """Show a copy of the hero, since online the world goes on behind the screen."""
    party = party_of(world)
    hero = msgpack.decode(msgpack.encode(party.heroes[player]), type=Hero)
    sources = build.sources_of(world.catalog, hero, party.level, hero.drawn)
    pages = {
        "hero": HeroPage(services, hero, party.level),
        "powers": GridPage(services, 5, partial(_power_items, services, hero, sources)),
        "stats": StatsPage(services, lambda: sources, ""),
    }
    title = services.tr("inn.hero", role=services.tr.name("role", hero.role), level=party.level)
    services.router.push(LoadoutScreen(services, title, pages, "hero"))


class HeroPage(GridPage):
    """The hero's figures, beside what they wear."""

    def __init__(self, services: ProfileServices, hero: Hero, level: int) -> None:
        super().__init__(services, 2, self.items, self._picture)
        self._hero = hero
        self._sheet = hero_sheet(self.catalog, hero, level, hero.drawn)

    def items(self) -> list[GridItem]:
        return [self._item(slot, gear) for slot, gear in zip(SLOTS, self._hero.worn, strict=True)]

    def draw(self, painter: Painter, rect: Rect) -> None:
        tr, (left, top, width, height) = self.tr, rect
        painter.panel(rect._replace(width=_SHEET_WIDTH))
        pitch = (height - 16) / len(self._sheet)
        for line, (name, value) in enumerate(self._sheet._asdict().items()):
            y, label = top + 8 + (line + 0.5) * pitch, tr(f"figure.{name}")
            text = abbreviated(tr, value / ONE if name in AMOUNTS else value)
            text += "%" * (name in _PERCENTAGES)
            painter.text(left + 16, y, label, 15, palette.TEXT_SECONDARY, _SHEET_WIDTH - 124)
            painter.text(left + _SHEET_WIDTH - 16, y, text, 17, room=84, align="right", bold=True)
        taken = _SHEET_WIDTH + 12
        super().draw(painter, Rect(left + taken, top, width - taken, height))

    def _item(self, slot: str, gear: Item | None) -> GridItem:
        tr, area = self.tr, self.tr(f"slot.{slot}")
        if gear is None:
            icon = item_art.slot_icon(self.catalog, slot)
            return GridItem(slot, icon, tr("camp.empty"), area, is_dim=True)
        kind, rune = self.catalog[ITEMS][gear.id], gear.rune
        roll = "{}-{}".format(*damage_range(self.catalog, gear))
        own = [StatLine(tr("choice.fact.damage"), roll)] if kind.damage else []
        return GridItem(
            gear.id,
            item_art.icon_of(self.catalog, gear.id),
            item_art.name_of(tr, gear),
            area,
            tr.name("about_item", gear.id),
            own + modifier_lines(tr, self.catalog, kind.modifiers),
            f"{tr.name('rune', rune)}: {tr.name('about_rune', rune)}" if rune else "",
        )

    def _picture(self, canvas: Canvas, x: float, y: float, size: float, item: GridItem) -> None:
        icons.medallion(canvas, x, y, size, item.icon, fade(MUTED, 0.5) if item.is_dim else None)


def _talent_item(services: ProfileServices, hero: Hero, talent: str) -> GridItem:
    tr, icon = services.tr, icons.icons_of(services.catalog)[f"talent.{talent}"]
    name, about = talent_title(tr, hero, talent), tr.name("about_talent", talent)
    return GridItem(talent, icon, name, tr("talents.one"), about)


def _power_items(services: ProfileServices, hero: Hero, sources: list[Source]) -> list[GridItem]:
    """The role's abilities, its passive and its talents, and then the loadout."""
    tr, catalog = services.tr, services.catalog
    role, items = catalog[ROLES][hero.role], []
    for name, arrow in zip(build.hotbar_of(catalog, hero).values(), _ARROWS, strict=False):
        facts = [cooldown_line(tr, catalog, "skill_cooldown", name, sources)]
        about = tr.name("about_ability", name)
        icon = icons.icons_of(catalog)[f"ability.{name}"]
        items.append(GridItem(name, icon, tr.name("ability", name), arrow, about, facts))
    name, about = tr.name("passive", role.id), tr.name("about_passive", role.id)
    icon = icons.icons_of(catalog)[f"role.{role.id}"]
    passive = GridItem(role.id, icon, name, tr("inn.passive"), about)
    learnt = [_talent_item(services, hero, name) for name in listed(hero)]
    return [*items, passive, *learnt, *loadout_items(tr, catalog, hero.loadout, sources)]
