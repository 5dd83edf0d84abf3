"""Choosing characters in Survival's lobby, with pads."""

import pytest
from support import input_scripts
from support.couch import couch_in, quick_start
from support.online_tour import Friend
from support.survival_tour import open_online_lobby, set_out, state_of, type_seed

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop.challenges import challenge_for
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.career.goals import CHALLENGES_KEY
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, A, B, R

NAMES = list(built_in_catalog()[CHARACTERS])


def characters_in(run):
    return [one.character for one in state_of(run).survivors if one.has_arrived]


def open_lobby(couch):
    couch.choose("main.survival")
    type_seed(couch)


def test_a_locked_character_shows_its_challenge_and_is_chosen_only_once_that_is_met(couch):
    open_lobby(couch)
    couch.tap(R, LEFT, B)
    assert couch.screen == "CharacterPicker" and "To unlock" in couch.texts()
    couch.tap(A)
    assert couch.game.top.participants[0].role == NAMES[0]
    challenge = challenge_for(built_in_catalog(), f"character.{NAMES[-1]}")
    couch.game.home.progress.mark(CHALLENGES_KEY, challenge.id)
    couch.tap(R, LEFT, B)
    assert couch.game.top.participants[0].role == NAMES[-1]


def test_the_card_of_a_character_without_a_weapon_offers_none(couch):
    couch.game.home.progress.mark(
        CHALLENGES_KEY, challenge_for(built_in_catalog(), "character.hermit").id
    )
    couch.game.home.progress.choose("survival.character.seat.1", "hermit")
    open_lobby(couch)
    before = couch.game.top.participants[0].weapon
    couch.tap(RIGHT)
    assert "No weapon" in couch.texts() and couch.game.top.participants[0].weapon == before


@pytest.mark.slow
def test_two_choose_at_once_one_chooses_for_the_bot_and_the_choice_is_remembered(tmp_path):
    with couch_in(tmp_path) as couch:
        couch.game.services.party.seat_bots(["normal"])
        open_lobby(couch)
        other = couch.plug()
        couch.tap(B, pad=other)
        couch.tap(R, RIGHT)
        couch.tap(RIGHT, RIGHT, pad=other)
        couch.tap(DOWN, RIGHT, B)
        assert couch.screen == "CharacterPicker"
        couch.tap(B, pad=other)
        assert characters_in(set_out(couch, other)) == [NAMES[1], NAMES[2], NAMES[2]]
        assert couch.game.services.tr.name("character", NAMES[1]) in couch.texts()
    with couch_in(tmp_path) as couch:
        for asked, played in (("", NAMES[1]), (NAMES[-1], NAMES[-1])):
            couch.game.router.go_home()
            quick_start(couch.game, "survival", character=asked)
            couch.wait_for("RunScreen")
            assert characters_in(couch.game.top) == [played]


@pytest.mark.slow
def test_online_the_host_a_guest_and_a_late_joiner_each_bring_their_own(couch):
    hosting = open_online_lobby(couch).online.hosting
    couch.companions = [Friend(hosting, [PlayerPrefs("Bo", ready=True, role="hermit")])]
    couch.tick(10)
    assert "Hermit" in couch.texts()
    couch.tap(R, RIGHT, B, START)
    couch.wait_for("RunScreen")
    run = couch.game.top
    couch.companions.append(Friend(hosting, [PlayerPrefs("Cy", ready=True, role="piper")]))
    couch.play(input_scripts.wait_for(lambda: len(characters_in(run)) == 3))
    assert characters_in(run) == [NAMES[1], "hermit", "piper"]
