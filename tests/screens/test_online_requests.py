"""With a pad, the host answers knocks and hands heroes over."""

import pytest
from support import input_scripts
from support.couch import couch_in
from support.online_tour import Friend, wait_for_question
from support.saved_tour import edited
from support.tavern_tour import open_online_lobby, set_out

from riftrune.online.messages import PlayerPrefs
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import DOWN, START, UP, A, B, R, Y

pytestmark = pytest.mark.slow


def visitor(couch, hosting, name, **options):
    couch.companions.append(Friend(hosting, [PlayerPrefs(name, ready=True)], name, **options))
    return couch.companions[-1].guest


def test_a_press_meant_for_the_lobby_answers_no_knock_and_the_answer_can_wait(couch):
    couch.choose("main.online")
    couch.tap(R, B)
    guest = visitor(couch, couch.game.top.online.hosting, "Bo", is_remote=True)
    couch.wait_for("QuestionScreen")
    couch.tap(B)
    wait_for_question(couch)
    couch.tap(A)
    assert (couch.screen, guest.is_knocking) == ("OnlineLobby", True)
    couch.tap(Y, UP, B)
    wait_for_question(couch)
    couch.tap(B)
    assert guest.ending.reason == "declined"


def test_a_knock_in_a_match_is_seen_and_heard_and_answered_from_the_menu(couch):
    hosting = open_online_lobby(couch).online.hosting
    run = set_out(couch)
    guest = visitor(couch, hosting, "Bo", is_remote=True)
    couch.tick(10)
    assert couch.game.top is run
    assert "Bo is knocking · answer in the menu" in couch.texts()
    assert couch.game.services.speaker.sounds.count("menu_knock") == 1
    couch.tap(START)
    wait_for_question(couch)
    couch.tap(DOWN, B)
    couch.play(input_scripts.wait_for(lambda: guest.match))
    assert guest.match.own_seats == (1,)


def test_the_host_says_once_who_is_who_in_an_old_run_and_can_hand_a_hero_on(tmp_path):
    def resume(couch):
        couch.choose("main.tavern", "camp.continue_online", "online.start.label")
        return couch.game.top.online.hosting

    def play_and_save(couch):
        set_out(couch)
        couch.tick(10)
        couch.tap(START)
        couch.choose("run.save_and_end")
        couch.companions = []
        couch.game.router.go_home()
        (saved,) = saves_of(couch.game.home, "tavern").listed()
        return [member.owner for member in saved.members]

    with couch_in(tmp_path) as couch:
        visitor(couch, open_online_lobby(couch).online.hosting, "Bo")
        owners = play_and_save(couch)
    (save,) = tmp_path.glob("saves/tavern/*.run")
    without_keys = edited(lambda header, _: [each.pop("owner") for each in header["crew"]])
    save.write_bytes(without_keys(save.read_bytes()))
    with couch_in(tmp_path) as couch:
        visitor(couch, resume(couch), "Bo")
        wait_for_question(couch)
        couch.tap(DOWN, B)
        assert play_and_save(couch) == owners
        guest = visitor(couch, resume(couch), "Cy")
        couch.tick(20)
        assert [slot.member == guest.member for slot in guest.lobby.slots] == [0, 0, 1, 0]
        couch.tap(Y, UP, B)
        wait_for_question(couch)
        couch.tap(UP, B, A)
        assert play_and_save(couch) == [owners[0], guest.identity.fingerprint]
