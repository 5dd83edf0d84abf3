"""The move list's pages of charges, surfaces and reactions, and the record of those caused."""

import pytest
from support import input_scripts
from support.couch import couch_in
from support.legibility import faults_in
from support.mods_tour import install
from support.online_tour import Friend

from riftrune.content.loader import built_in_catalog
from riftrune.online.messages import PlayerPrefs
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.profile.career import experience
from riftrune.profile.home import Home
from riftrune.sim import events
from riftrune.sim.buttons import DOWN, UP, B, L, R, Y
from riftrune.sim.geometry import Shape

REACTIONS = len(built_in_catalog().reactions)
MOD = "\n".join(
    f'[reaction.own_{number}]\nname = "Own {number}"\norder = {1000 + number}\n'
    'by = ["shadow", "heavy", "light"]\nsurfaces = ["magma", "ice", "water"]\n'
    for number in range(10)
)


def open_page(couch, name):
    if couch.screen != "MovesScreen":
        couch.choose("main.moves")
    while couch.game.top.tabs.name != name:
        couch.tap(R)
    return couch.game.top.entry_pages[name]


def melt_own_ice(couch):
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    couch.play([*[L] * 13, *[L | DOWN] * 3, L | Y, L | Y, 0, 0])
    for spell in ("light_beam", "fireball"):
        couch.play([*input_scripts.cast(world, spell), *[0] * 20])


def test_a_reaction_is_collected_once_caused_and_hinted_at_before(tmp_path):
    with couch_in(tmp_path) as couch:
        open_page(couch, "reactions")
        assert f"0 of {REACTIONS}" in couch.texts()
        assert "Not yet caused" in couch.texts() and "Try Fire on a floor with Ice" in couch.texts()
        couch.game.router.go_home()
        couch.start_match(couch.plug())
        melt_own_ice(couch)
    with couch_in(tmp_path) as couch:
        open_page(couch, "reactions")
        assert f"0 of {REACTIONS}" not in couch.texts() and "Caused 1 time" in couch.texts()


@pytest.mark.slow
def test_a_reaction_counts_online_too(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    couch.companions = [Friend(couch.game.top.online.hosting, [PlayerPrefs("Bo", ready=True)])]
    couch.tap(B)
    couch.wait_for("MatchScreen")
    melt_own_ice(couch)
    assert couch.game.home.progress.count(experience.reaction_counter("melt")) == 1


def test_the_reactions_of_bots_and_other_machines_do_not_count(tmp_path):
    progress = Home(tmp_path).progress
    happened = [events.Reacted(player, "melt", Shape(0, 0, 1)) for player in (-1, 0, 1, 2)]
    experience.record(progress, happened, people=[1])
    assert +experience.counts(progress, built_in_catalog()) == {"reactions.melt": 1}


def test_a_pad_scrolls_to_the_reactions_of_a_mod(tmp_path):
    install(tmp_path, "more", {"more.toml": MOD})
    with couch_in(tmp_path) as couch:
        open_page(couch, "reactions")
        assert f"0 of {REACTIONS + 10}" in couch.texts() and "Own 9" not in couch.texts()
        couch.tap(UP)
        assert "Own 9" in couch.texts()
        assert not list(faults_in(couch.text_boxes()))


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_cut_off_or_overlaps(couch, language):
    """At the largest size; the tour looks at the others."""
    couch.game.services.change_settings(language=language, text_size=150)
    for name in ("charges", "surfaces", "reactions"):
        page = open_page(couch, name)
        for entry in page.entries:
            boxes = couch.text_boxes()
            assert entry.about in " ".join(box.text for box in boxes)
            assert not list(faults_in(boxes))
            page.press("right")
