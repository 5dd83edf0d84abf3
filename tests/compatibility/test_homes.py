"""Two homes that release 0.1.0 wrote open whole. Never record them anew.

In each, a program at a virtual pad played all three modes through the menus, bought upgrades,
chose Cards, and saved a run of Survival, one of the Tavern and one online. Some shards, Cards,
skills and items were granted to it. The JSON beside each home is what 0.1.0 read back from it.
"""

import msgspec
import pytest
from support.couch import couch_in
from support.promises import printed_by
from support.samples import (
    HOME_NAMES,
    HOMES,
    copy_of_home,
    files_in,
    resume_scenario,
    said_of_home,
)

from riftrune.devtools.doctor import profile_finding
from riftrune.devtools.scenario_files import open_scenario
from riftrune.match import report
from riftrune.modes.coop.saved_loadout import loadout_of
from riftrune.profile.home import Home
from riftrune.sim.buttons import RIGHT, A, B

pytestmark = pytest.mark.parametrize("name", HOME_NAMES)


def test_the_profile_settings_and_mods_are_as_they_were_left(name, tmp_path, monkeypatch):
    said, folder = said_of_home(name), copy_of_home(name, tmp_path)
    monkeypatch.setenv("RIFTRUNE_HOME", str(folder))
    finding, profile = profile_finding()
    assert (finding.status, profile) == ("ok", said["profile"])

    home = Home(folder)
    loadout = loadout_of(home.progress, home.mods.catalog)
    assert msgspec.json.decode(msgspec.json.encode(loadout)) == said["loadout"] | {"locked": []}
    assert [mod.folder for mod in home.mods.catalog.mods] == said["mods"]
    assert (home.settings.music, home.settings.text_size) == (35, 125)
    assert (home.take_notices(), home.mods.faults, home.mods.notices) == ([], [], [])


def test_each_saved_run_opens_where_it_was_left(name, tmp_path):
    for file, said in said_of_home(name)["runs"].items():
        scenario = open_scenario(resume_scenario(tmp_path, HOMES / name / file))
        ours = report.run(scenario.session, 0)
        assert {key: ours[key] for key in said} == said
        assert report.run(scenario.session, scenario.last_tick)["ticks"] == said["ticks"] + 30


@pytest.mark.slow
def test_each_replay_tells_what_happened(name):
    for file, said in said_of_home(name)["replays"].items():
        ours = printed_by("replay", HOMES / name / "replays" / file)
        assert {key: ours[key] for key in said} == said


@pytest.mark.parametrize(("mode", "screen"), [("survival", "RunScreen"), ("tavern", "RunScreen")])
def test_a_player_goes_on_with_a_run_from_the_menu(name, mode, screen, tmp_path):
    folder = copy_of_home(name, tmp_path)
    before = files_in(folder)
    with couch_in(folder) as couch:
        couch.choose(f"main.{mode}")
        if couch.game.top.saved[0].is_online:
            couch.tap(RIGHT)
        couch.tap(B)
        couch.wait_for("PauseScreen")
        couch.tap(A)
        assert couch.screen == screen
        tick = couch.game.top.world.state.tick
        couch.tick(30)
        assert couch.game.top.world.state.tick > tick > 400
        assert couch.game.services.tr("notice.title") not in couch.texts()
    assert before.keys() <= files_in(folder).keys()
