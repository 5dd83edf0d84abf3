"""No text of the Tavern's HUD is cut off or overlaps, in any language, size, side or party."""

import pytest
from support.tavern_viewing import Visit
from support.viewing import check_text

from riftrune.content.loader import built_in_catalog
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.state import ROLE_ROW, Menu
from riftrune.presentation.text.languages import texts_of
from riftrune.sim.combat import statuses

CATALOG = built_in_catalog()
LONG = {"name": "Bot Einsteiger 2", "label": lambda button: "Options"}
HINTS = [key.rpartition(".")[2] for key in texts_of("en") if key.startswith("tavern_hud.hint.")]

pytestmark = pytest.mark.parametrize("language", ["en", "de"])
parties = pytest.mark.parametrize(("players", "people"), [(1, 1), (2, 2), (4, 1), (4, 4)])


def party(language, players, people, seat=lambda player: {}, **rules):
    roles = [*CATALOG.roles] * 2
    seats = [{"role": roles[n], "weapon": "cannon", **seat(n)} for n in range(players)]
    visit = Visit(*seats, people=people, look=LONG, language=language, rules={"level": 25, **rules})
    visit.view.shows_hints = True
    return visit


@parties
def test_boss_fights_on_several_floors_fit(language, players, people):
    visit = party(language, players, people, lambda n: {"dungeon": 4 - n, "in_lair": True})
    visit.run(20)
    for status in ("rage", "blessed", "burn", "poison"):
        statuses.apply(visit.world, 0, status)
    check_text(visit)


@parties
def test_an_invasion_fits(language, players, people):
    visit = party(language, players, people, seconds_left=1, wave=120)
    visit.until(run.InvasionBegan)
    visit.run(20)
    check_text(visit)


@parties
def test_the_roles_fit(language, players, people):
    visit = party(language, players, people)
    visit.run(2)
    for column in range(len(CATALOG.roles)):
        for hero in visit.state.party.heroes[column % people :]:
            hero.menu = Menu(row=ROLE_ROW, column=column)
        check_text(visit)


def test_every_item_fits_the_smallest_panel(language):
    visit, names = party(language, 4, 4), list(CATALOG.items)
    visit.run(2)
    for first in range(0, len(names), 4):
        for hero, name in zip(visit.state.party.heroes, names[first:], strict=False):
            item = items.new_item(CATALOG, name)
            item.upgrades = items.MAX_UPGRADES * items.can_upgrade(CATALOG, item)
            runes = items.runes_for(CATALOG, item)
            item.rune = max(
                runes, key=lambda r: len(visit.style.words(f"about_rune.{r}")), default=""
            )
            hero.bag, hero.menu = [item], Menu(row=1)
        check_text(visit, sizes=(150,), sides=("both",))


def test_every_hint_fits(language):
    visit = party(language, 2, 2)
    visit.run(2)
    for visit.view._hud.hints.topic in HINTS:
        check_text(visit, sizes=(150,), sides=("both",))
