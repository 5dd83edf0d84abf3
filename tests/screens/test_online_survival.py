"""Survival through the Online menu."""

import pytest
from support import input_scripts, online_tour
from support.couch import couch_in
from support.online_tour import Friend, host_nearby
from support.saved_tour import shards_in
from support.survival_tour import fight, open_online_lobby, state_of

from riftrune.content.loader import built_in_catalog
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.state import Option
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.career.workshop import CARDS_KEY, Workshop
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B, R

pytestmark = pytest.mark.slow


def test_each_brings_their_own_loadout_and_the_summary_leads_to_another_run(couch):
    couch.game.home.progress.mark(CARDS_KEY, "whetstone")
    lobby = open_online_lobby(couch)
    couch.tap(DOWN, B, B, A, START)
    couch.wait_for("RunScreen")
    run = couch.game.top
    couch.tick(200)
    friend = Friend(
        lobby.online.hosting, [PlayerPrefs("Bo", ready=True, loadout={"cards": ["feather"]})]
    )
    couch.companions = [friend]
    couch.play(input_scripts.wait_for(lambda: state_of(run).survivors[1].is_present))
    assert [one.loadout.cards for one in state_of(run).survivors[:2]] == [
        ("whetstone",),
        ("feather",),
    ]
    couch.tick(2)  # the names come in a message of their own
    assert "Bo" in couch.texts()
    friend.guest.match.players = {1: lambda world: 0}
    couch.play(input_scripts.wait_for(lambda: couch.screen == "SummaryScreen", patience=20_000))
    couch.tick(INPUT_LOCKOUT_TICKS)
    couch.tap(R)
    assert all(text in couch.texts() for text in ("FALLEN IN WAVE", "Damage: Bo", "Rematch"))
    assert saves_of(couch.game.home, "survival").listed() == []
    friend.prefs = [PlayerPrefs("Bo", ready=True)]
    couch.tap(B)
    couch.wait_for("RunScreen")
    assert state_of(couch.game.top).frames == 0


def test_the_host_saves_resumes_another_day_and_a_late_friend_gets_their_skills_back(tmp_path):
    with couch_in(tmp_path) as couch:
        lobby = open_online_lobby(couch)
        couch.companions = [Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True)])]
        couch.tap(START)
        couch.wait_for("RunScreen")
        hosted = lobby.online.hosting.host.match.session.world
        hosted.mode.state.shards_found = 40
        offers.take(hosted, hosted.mode.state, 1, Option("skill", "thorns", 1))
        couch.tick(260)
        couch.tap(START)
        couch.choose("run.save_and_end")
        couch.companions = []
        checksum = lobby.guest.match.sync_layer.confirmed.checksum()
    with couch_in(tmp_path) as couch:
        couch.choose("main.survival", "camp.continue_online")
        couch.wait_for("OnlineMenu")
        couch.choose("online.start.label")
        hosting = couch.game.top.online.hosting
        assert hosting.host.options.resumed.world.checksum() == checksum
        couch.tick(10)
        couch.tap(START)
        couch.wait_for("RunScreen")
        run = couch.game.top
        couch.tick(30)
        assert [one.is_present for one in state_of(run).survivors[:2]] == [True, False]
        couch.companions = [Friend(hosting, [PlayerPrefs("Bo", "claw", ready=True)])]
        couch.play(input_scripts.wait_for(lambda: state_of(run).survivors[1].is_present))
        couch.tick(40)
        assert state_of(run).survivors[1].skills["thorns"] == 1
        assert run.driver.match.session.resyncs == 0
    assert len(list(tmp_path.glob("saves/*.run"))) == 1
    assert shards_in(tmp_path) == 40


def test_who_joins_late_earns_from_then_on_and_keeps_it_when_the_host_leaves(couch):
    with host_nearby(couch, mode="survival") as hosting:
        hosting.host.options.seed = 1
        couch.companions.append(Friend(hosting, [PlayerPrefs("Bo", ready=True)]))
        couch.play(input_scripts.wait_for(lambda: hosting.host.match))
        hosted = hosting.host.match.session.world.mode
        hosted.state.shards_found = 500
        couch.choose("main.online", "online.address.label")
        online_tour.spell_out(couch, str(hosting.address))
        couch.play(input_scripts.wait_for(lambda: "under way" in couch.texts()))
        couch.tap(RIGHT, B)
        couch.wait_for("RunScreen")
        run = couch.game.top
        couch.play(
            fight(run, lambda: state_of(run).frames > 200 and state_of(run).survivors[1].is_present)
        )
        assert run.world.state.fighters[1].weapon == "staff"
        couch.tick(70)
        hosted.state.shards_found += 40
        couch.play(fight(run, lambda: state_of(run).shards_found >= 540))
        hosting.host.close()
        couch.wait_for("MessageScreen")
    couch.tick(60)
    shards = Workshop(Home(couch.folder).progress, built_in_catalog()).shards
    assert 40 <= shards < 100
    assert any(f"shards: {shards}" in toast.text for toast in couch.game.services.toasts.waiting)
    assert [saved.is_copy for saved in saves_of(couch.game.home, "survival").listed()] == [True]
