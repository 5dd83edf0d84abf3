"""What a player has earned or bought stays through a rebalance, or comes back with a notice."""

import pytest
from support.couch import couch_in
from support.later import built_in_tables, changed, next_release
from support.samples import copy_of_home, said_of_home

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.profile.career.workshop import Workshop
from riftrune.profile.home import Home
from riftrune.sim.buttons import RIGHT, A, B

PROFILE = said_of_home("plain")["profile"]


@pytest.fixture
def home(tmp_path):
    return copy_of_home("plain", tmp_path)


def toasts_of(couch):
    return " ".join(toast.text for toast in couch.game.services.toasts.waiting)


def resume(couch, mode):
    couch.choose(f"main.{mode}")
    if couch.game.top.saved[0].is_online:
        couch.tap(RIGHT)
    couch.tap(B)
    couch.wait_for("PauseScreen")
    return couch.game.stack[-2].world


def without(section, *names):
    tables = built_in_tables()
    for name in names:
        del tables[section][name]
        for key, challenge in list(tables["challenge"].items()):
            if challenge["unlocks"] == {section: name}:
                del tables["challenge"][key]
    return tables


@pytest.mark.slow
def test_a_level_that_a_skill_has_lost_is_picked_anew(home):
    with next_release(changed("skill.shield.levels = 4")), couch_in(home) as couch:
        survivor = resume(couch, "survival").mode.state.survivors[0]
        assert (survivor.skills["shield"], survivor.picks) == (4, 1)
        assert "given back: Shield." in toasts_of(couch)
        couch.tap(A)
        couch.tick(5)
        assert len(survivor.offer) == 3
    assert not list(home.rglob("*damaged*"))


@pytest.mark.slow
def test_a_node_that_a_weapon_has_lost_comes_back_as_materials(home):
    with couch_in(copy_of_home("plain", home / "before")) as couch:
        before = resume(couch, "survival").state.fighters[0]
    tables = built_in_tables()
    price = tables["weapon"][before.weapon]["nodes"].pop()["cost"]
    with next_release(tables), couch_in(home) as couch:
        after = resume(couch, "survival").state.fighters[0]
    assert (before.nodes[before.weapon], after.nodes[before.weapon]) == (3, 2)
    assert after.materials >= before.materials + price


@pytest.mark.slow
def test_items_that_are_gone_are_exchanged_with_their_upgrades(home):
    with next_release(without("item", "morning_star", "glaive")), couch_in(home) as couch:
        hero = resume(couch, "tavern").mode.state.party.heroes[0]
        assert "Glaive, Morning Star" in toasts_of(couch)
    assert (hero.worn[0].upgrades, hero.worn[0].rune) == (3, "keen")
    # The glaive, its two upgrades and its rune.
    assert [item.count for item in hero.bag if item.id == "upgrade_scroll"] == [4]


@pytest.mark.slow
def test_a_card_that_is_gone_leaves_the_run_and_stays_earned(home):
    with next_release(without("card", "feather")), couch_in(home) as couch:
        survivor = resume(couch, "survival").mode.state.survivors[0]
        assert survivor.loadout.cards == ("whetstone", "hourglass")
        assert "Feather" in toasts_of(couch)
    assert "feather" in Home(home).progress.marks("survival.cards")


@pytest.mark.parametrize("cost", [19, 21, 500])
def test_a_new_price_changes_nothing_that_was_bought(home, cost):
    with next_release(changed(f"upgrade.power.cost = {cost}")) as catalog:
        workshop = Workshop(Home(home).progress, catalog)
        assert {name: n for name, n in workshop.levels.items() if n} == PROFILE["workshop"]
        assert workshop.shards == PROFILE["shards"]
        assert workshop.refund(catalog[UPGRADES]["power"])
        assert workshop.shards == PROFILE["shards"] + 20 * 15


def test_a_level_is_refunded_at_the_price_that_was_paid_for_it(home):
    with next_release(changed("upgrade.fortune.cost = 70")) as catalog:
        assert Workshop(Home(home).progress, catalog).buy(catalog[UPGRADES]["fortune"])
    workshop = Workshop(Home(home).progress, built_in_catalog())
    assert (workshop.levels["fortune"], workshop.shards) == (1, PROFILE["shards"] - 70)
    assert workshop.refund(built_in_catalog()[UPGRADES]["fortune"])
    assert workshop.shards == PROFILE["shards"]


def test_a_level_that_the_workshop_has_lost_is_refunded_and_told_once(home):
    with next_release(changed("upgrade.power.levels = 4")) as catalog:
        with couch_in(home) as couch:
            couch.choose("main.survival")
            assert "shards back: Power." in toasts_of(couch)
        with couch_in(home) as couch:
            couch.choose("main.survival")
            assert toasts_of(couch) == ""
        assert Workshop(Home(home).progress, catalog).shards == PROFILE["shards"] + 20 * 15
