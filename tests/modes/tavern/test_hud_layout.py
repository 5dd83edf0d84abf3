"""No text of the Tavern's HUD is cut off or overlaps, in any language, size, side or party."""

import pytest
from support.arena_view_harness import check_text
from support.busy_campaign import fill_town
from support.legibility import HUD_LANGUAGES
from support.tavern_view_harness import TavernViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules.assaults import orders, raids
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import ROLE_ROW, BagMenu, Offer
from riftrune.presentation.text.languages import texts_of
from riftrune.sim.combat import statuses

CATALOG = built_in_catalog()
LONG = {"name": "Bot Einsteiger 2", "label": lambda button: "Options"}
HINTS = [key.rpartition(".")[2] for key in texts_of("en") if key.startswith("tavern_hud.hint.")]

pytestmark = pytest.mark.parametrize("language", HUD_LANGUAGES)
parties = pytest.mark.parametrize(("players", "people"), [(1, 1), (2, 2), (4, 1), (4, 4)])


def party(language, players, people, seat=lambda player: {}, **rules):
    roles = [*CATALOG[ROLES]] * 2
    seats = [{"role": roles[n], "weapon": "cannon", **seat(n)} for n in range(players)]
    game = TavernViewHarness(
        *seats, people=people, look=LONG, language=language, rules={"level": 25, **rules}
    )
    game.view.mode.hints.is_enabled = True
    return game


@parties
def test_boss_fights_on_several_floors_fit(language, players, people):
    game = party(language, players, people, lambda n: {"dungeon": 4 - n, "in_lair": True})
    game.run(20)
    for status in ("rage", "blessed", "burn", "poison"):
        statuses.apply(game.world, 0, status)
    check_text(game)


@parties
def test_an_invasion_fits(language, players, people):
    game = party(language, players, people, seconds_left=1, wave=120)
    game.until(run.InvasionBegan)
    game.run(20)
    check_text(game)


def open_bag(game, player, cursor):
    game.state.party.heroes[player].menu = BagMenu()
    game.style.menus[player].cursor = cursor


@parties
def test_the_roles_fit(language, players, people):
    game = party(language, players, people)
    game.run(2)
    for column in range(len(CATALOG[ROLES])):
        for player in range(column % people, players):
            open_bag(game, player, BagCursor(ROLE_ROW, column))
        check_text(game)


def test_every_item_fits_the_smallest_panel(language):
    game, names = party(language, 4, 4), list(CATALOG[ITEMS])
    game.run(2)
    for first in range(0, len(names), 4):
        for player, name in enumerate(names[first : first + 4]):
            item = items.new_item(CATALOG, name)
            item.upgrades = items.MAX_UPGRADES * items.can_upgrade(CATALOG, item)
            runes = items.runes_for(CATALOG, item)
            item.rune = max(runes, key=lambda r: len(game.style.tr(f"about_rune.{r}")), default="")
            game.state.party.heroes[player].bag = [item]
            open_bag(game, player, BagCursor(row=1))
        check_text(game, sizes=(150,), sides=("both",))


def test_every_hint_fits(language):
    game = party(language, 2, 2)
    game.run(2)
    for game.view.mode.hints.topic in HINTS:
        check_text(game, sizes=(150,), sides=("both",))


@pytest.mark.parametrize("people", [2, 4])
def test_the_card_of_every_relic_fits_a_quarter_of_the_screen(language, people):
    """Four people see one card each, so they get those with the longest texts."""
    game, shown = party(language, people, people), 3 if people == 2 else 1
    game.run(2)
    relics = [items.new_item(CATALOG, n, 12) for n, kind in CATALOG[ITEMS].items() if kind.relic]
    for item in relics:
        runes = items.runes_for(CATALOG, item)
        item.rune = max(runes, key=lambda r: len(game.style.tr(f"about_rune.{r}")), default="")
    relics.sort(key=lambda item: -len(game.style.tr(f"about_item.{item.id}")))
    relics.sort(key=lambda item: not CATALOG[ITEMS][item.id].curse)
    for first in range(0, len(relics) if people == 2 else 8, shown * people):
        for player, hero in enumerate(game.state.party.heroes):
            hero.offers = [Offer("reward", items=relics[first + shown * player :][:3] or relics)]
            hero.menu = BagMenu(offer=hero.offers[0])
        check_text(game, sizes=(150 if first else 80,), sides=("both",))


@pytest.mark.slow
def test_the_orders_for_bots_and_each_kind_of_station_fit_a_quarter_of_the_screen(language):
    game = party(language, 4, 4)
    game.run(2)
    fill_town(game.world)
    for seat in game.state.seats[1:]:
        seat.is_bot = True
    raids.announce(game.world, game.state, game.state.portals[0])
    stations = {(one.kind, one.key): one.offer for one in game.state.party.stations}
    offers = [Offer(orders.BELL), Offer(orders.CALL), Offer("talent"), *stations.values()]
    for first in range(0, len(offers), 4):
        for hero, offer in zip(game.state.party.heroes, offers[first:], strict=False):
            hero.menu = BagMenu(offer=offer)
        check_text(game, sizes=(150,), sides=("both",))
