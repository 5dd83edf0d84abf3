"""Every stored sample opens in a release that adds, reorders, removes or rebalances content."""

import json
import zlib

import pytest
from support import later
from support.promises import FIXTURES, printed_by
from support.samples import HOME_NAMES, REPLAYS, SAVES, copy_of_home, resume_scenario, said_of_home

from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.devtools.doctor import profile_of
from riftrune.devtools.scenario_files import open_scenario
from riftrune.engine.errors import BadInputError
from riftrune.match import report
from riftrune.match.setup import mode_of
from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.profile.career.workshop import Workshop
from riftrune.profile.home import Home
from riftrune.sim.validation.world_checks import check_world

TODAY = later.built_in_tables()
KINDS = sorted(TODAY)
CHANGES = later.with_additions, later.reordered, later.with_removals, later.rebalanced
# Each with the content that its author knew, besides that of the releases so far.
MODS = {FIXTURES / "mod_v1": {}, FIXTURES.parents[1] / "examples/mods/maelstrom": TODAY}


@pytest.fixture(scope="module", params=CHANGES, ids=lambda change: change.__name__)
def change(request):
    """While it is in use, the game has had this change in every kind of content."""
    with later.next_release(request.param(KINDS)):
        yield request.param


def stored_run(save):
    return json.loads(zlib.decompress(save.read_bytes().split(b"\n", 1)[1]))["run"]


def assert_plays_on(save, folder):
    """With all that its players had earned, in kind or as a refund."""
    session, last_tick, _ = open_scenario(resume_scenario(folder, save))
    world, before = session.world, stored_run(save)
    state = world.mode.state
    if mode_of(world.mode.setup) == "survival":
        assert (state.wave, state.level, state.xp) == (
            before["wave"],
            before["level"],
            before["xp"],
        )
        for ours, theirs in zip(state.survivors, before["survivors"], strict=True):
            levels = sum(rank for _, rank in (*theirs["skills"], *theirs.get("boons", ())))
            kept = sum(ours.skills.values()) + sum(ours.boons.values())
            assert kept + ours.picks == levels + theirs["picks"]
        assert len(state.fight.bosses) == len(before["fight"]["foes"])
    else:
        assert (state.wave, state.level) == (before["wave"], before["band"]["level"])
        for ours, theirs in zip(state.party.heroes, before["band"]["heroes"], strict=True):
            upgrades = [item and item["upgrades"] for item in theirs["worn"]]
            assert [item and item.upgrades for item in ours.worn] == upgrades
            assert len(ours.bag) == len(theirs["bag"])
    assert report.run(session, last_tick)["ticks"] == last_tick
    check_world(world)


@pytest.mark.slow
def test_every_saved_run_plays_on(change, tmp_path):
    for save in SAVES:
        assert_plays_on(save, tmp_path)


@pytest.mark.slow
def test_every_replay_tells_the_same_players(change):
    said = {file: one for name in HOME_NAMES for file, one in said_of_home(name)["replays"].items()}
    for replay in REPLAYS:
        ours = printed_by("replay", replay)
        assert ours["players"]
        if replay.name in said:
            assert {key: ours[key] for key in ("events", "players")} == said[replay.name]


@pytest.mark.parametrize("name", HOME_NAMES)
def test_a_profile_keeps_what_was_bought_or_has_its_price_back(change, name, tmp_path):
    said, home = said_of_home(name), Home(copy_of_home(name, tmp_path))
    catalog = home.mods.catalog
    ours, theirs = profile_of(home.progress, catalog), said["profile"]
    assert ([mod.folder for mod in catalog.mods], home.mods.faults) == (said["mods"], [])
    assert (ours["cards"], ours["achievements"]) == (theirs["cards"], theirs["achievements"])
    offered = {name: upgrade.levels for name, upgrade in catalog[UPGRADES].items()}
    kept = {name: min(level, offered.get(name, 0)) for name, level in theirs["workshop"].items()}
    assert ours["workshop"] == {name: level for name, level in kept.items() if level}

    workshop = Workshop(home.progress, catalog)
    lost = {name for name, level in kept.items() if level < theirs["workshop"][name]}
    assert set(workshop.take_new_refunds()) == lost
    assert ours["shards"] > theirs["shards"] if lost else ours["shards"] == theirs["shards"]
    for upgrade in catalog[UPGRADES].values():
        while workshop.refund(upgrade):
            pass
    assert workshop.shards == workshop.earned


@pytest.mark.parametrize("folder", MODS, ids=lambda folder: folder.name)
def test_a_mod_loads(change, folder):
    with later.released(MODS[folder]):
        catalog = catalog_with((read_mod(folder),))
    if change is later.with_removals:  # what it built on is gone, and its author is told
        assert {notice.kind for notice in catalog.mod_notices} == {"left_out"}
    else:
        assert len(catalog.arenas) > len(catalog_with(()).arenas)
        assert "left_out" not in {notice.kind for notice in catalog.mod_notices}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("scenarios/*_v1.toml")), ids=lambda p: p.stem)
def test_a_scenario_runs_or_names_the_id_that_is_gone(change, path):
    if change is later.with_removals:
        with pytest.raises(BadInputError, match=f"{path.name}: .*unknown (?!key)"):
            printed_by("simulate", path)
    else:
        assert printed_by("simulate", path)["ticks"] == 30
