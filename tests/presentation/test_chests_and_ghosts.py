"""What a player is shown of chests and ghosts."""

import pytest
from support.arena_view_harness import ArenaViewHarness, check_text, fighter

from riftrune.modes.arena.rules.chests import power_ups
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.state import ChestAnnounced
from riftrune.modes.arena.rules.ghosts.state import GhostRose
from riftrune.sim.units import PX


def new_show(language="en", people=None):
    players = fighter(-10, -10), fighter(-4, -10), fighter(-10, -4)
    rules = {"chest_contents": ["comet"], "ghosts": True}
    return ArenaViewHarness(*players, rules=rules, language=language, people=people)


def give(show, player, content):
    power_ups.give(show.world, show.arena.state.chests, player, show.world.catalog[CHESTS][content])


def test_an_announced_chest_is_named_and_the_camera_takes_it_in():
    show = new_show()
    x, y = show.until(ChestAnnounced).at
    show.run(60)
    assert "CHEST INCOMING: Comet" in show.texts()
    viewport = show.view.cameras.viewports()[0]
    assert viewport.shows(viewport.pane.to_screen(x / PX, y / PX))


def test_a_content_is_named_on_its_bearer_and_their_card_and_is_explained():
    show = new_show()
    give(show, 0, "comet")
    show.run()
    assert {"COMET", "Comet", "X", f"{show.style.looks[0].name} · Comet"} <= {*show.texts()}
    assert show.style.tr.name("about_chest", "comet") in " ".join(show.texts())


def test_a_cloaked_foe_is_not_given_away_by_its_name():
    show = new_show(people=1)
    give(show, 1, "cloak")
    show.run()
    assert "CLOAK" not in show.texts() and "Cloak" in show.texts()


def test_a_ghost_is_told_its_buttons_at_its_figure_and_on_its_card():
    show = new_show()
    show.world.dying.append(0)
    show.until(GhostRose)
    texts = show.texts()
    assert texts.count("Gust") == texts.count("Crack") == 2
    assert "GHOST" in texts and "OUT" not in texts
    assert "EARN YOUR WAY BACK" in texts


def test_of_two_ghosts_only_the_newer_has_the_buttons_at_its_figure():
    players = fighter(-10, -10), fighter(-9, -10), fighter(-10, -4), fighter(-4, -4)
    show = ArenaViewHarness(*players, rules={"ghosts": True})
    for player in (0, 1):
        show.world.dying.append(player)
        show.until(GhostRose)
    assert show.texts().count("Gust") == 3  # and one on each card


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "ru"])
def test_their_longest_texts_fit(language):
    show = new_show(language)
    show.world.dying.append(0)
    show.until(GhostRose)
    for player, kind in ((1, "chest"), (2, "about_chest")):
        known = show.world.catalog[CHESTS]
        give(show, player, max(known, key=lambda one: len(show.style.tr.name(kind, one))))
    check_text(show, sizes=(80, 150), sides=("both", "left"))
