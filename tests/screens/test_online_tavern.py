"""The Tavern through the Online menu."""

import pytest
from support import input_scripts, online_tour
from support.couch import couch_in
from support.online_tour import Friend, host_nearby
from support.saved_tour import edited, shards_in
from support.tavern_tour import open_online_lobby, set_out, state_of

from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON
from riftrune.modes.tavern.rules.heroes import build, items
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, B, L

pytestmark = pytest.mark.slow


def host_and_save(couch):
    """With Bo the healer and a bot. Returns the checksum of the world that was saved."""
    lobby = open_online_lobby(couch)
    couch.companions = [
        Friend(lobby.online.hosting, [PlayerPrefs("Bo", ready=True, role="healer")])
    ]
    couch.tap(DOWN, DOWN, RIGHT)
    run = set_out(couch)
    assert [hero.role for hero in state_of(run).party.heroes[:3]] == ["damage", "healer", "tank"]
    hosted = lobby.online.hosting.host.match.session.world
    hosted.mode.state.party.heroes[1].worn[3] = items.new_item(hosted.catalog, "life_ring")
    build.equip(hosted, 1)
    hosted.mode.state.dungeons_cleared = 2
    couch.tick(120)
    couch.tap(START)
    couch.choose("run.save_and_end")
    couch.companions = []
    return lobby.guest.match.sync_layer.confirmed.checksum()


def test_the_host_resumes_another_day_and_a_friend_who_is_late_gets_their_hero_back(tmp_path):
    with couch_in(tmp_path) as couch:
        checksum = host_and_save(couch)
    with couch_in(tmp_path) as couch:
        couch.choose("main.tavern", "camp.continue_online", "online.start.label")
        hosting = couch.game.top.online.hosting
        assert hosting.host.options.resumed.world.checksum() == checksum
        couch.tick(10)
        run = set_out(couch)
        couch.tick(30)
        assert (state_of(run).present, run.participants[2].bot) == ([0, 2], "beginner")
        couch.companions = [Friend(hosting, [PlayerPrefs("Bo", "claw", ready=True, role="tank")])]
        couch.play(input_scripts.wait_for(lambda: 1 in state_of(run).present))
        hero = state_of(run).party.heroes[1]
        assert (hero.role, hero.worn[3].id) == ("healer", "life_ring")
        couch.tick(70)
        assert run.driver.match.session.resyncs == 0
    assert len(list(tmp_path.glob("saves/tavern/*.run"))) == 1
    assert shards_in(tmp_path) == 2 * SHARDS_PER_DUNGEON


def test_an_online_save_with_the_wrong_seats_is_refused_and_nothing_is_hosted(couch):
    host_and_save(couch)
    (save,) = couch.folder.glob("saves/tavern/*.run")
    save.write_bytes(edited(lambda b, _: b["crew"][1].update(seat=3))(save.read_bytes()))
    save.with_suffix(".run.good").unlink()
    couch.choose("camp.continue_online", "online.start.label")
    assert couch.screen == "OnlineMenu"
    assert any("players do not fit" in toast.text for toast in couch.game.services.toasts.waiting)
    assert save.with_suffix(".run.damaged-1").exists()


def test_who_joins_late_chooses_first_earns_from_then_on_and_keeps_a_copy(couch):
    with host_nearby(couch, mode="tavern") as hosting:
        hosting.host.options.seed = 1
        couch.companions.append(Friend(hosting, [PlayerPrefs("Bo", ready=True)]))
        couch.play(input_scripts.wait_for(lambda: hosting.host.match))
        hosted = hosting.host.match.session.world.mode.state
        hosted.dungeons_cleared = 9
        couch.choose("main.online", "online.address.label")
        online_tour.spell_out(couch, str(hosting.address))
        couch.play(input_scripts.wait_for(lambda: "under way" in couch.texts()))
        couch.tap(L, LEFT, RIGHT, RIGHT)
        assert hosted.present == [0]
        couch.tap(B)
        couch.wait_for("RunScreen")
        run = couch.game.top
        couch.play(
            input_scripts.wait_for(lambda: state_of(run).frames and 1 in state_of(run).present)
        )
        couch.tick(80)
        assert (hosted.party.heroes[1].role, run.world.state.fighters[1].weapon) == (
            "tank",
            "staff",
        )
        hosted.dungeons_cleared += 1
        couch.play(input_scripts.wait_for(lambda: state_of(run).dungeons_cleared == 10))
        hosting.host.close()
        couch.wait_for("MessageScreen")
    couch.tick(60)
    assert shards_in(couch.folder) == SHARDS_PER_DUNGEON
    assert [saved.is_copy for saved in saves_of(couch.game.home, "tavern").listed()] == [True]
