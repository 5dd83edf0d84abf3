"""Only the mods that a player has on themselves shape their progress."""

import shutil

import pytest
from support import input_scripts
from support.couch import couch_in
from support.mods_tour import install, join
from support.online_tour import host_nearby
from support.survival_tour import start_run, state_of

from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.profile.career.workshop import Workshop, shards_prefix
from riftrune.profile.home import Home
from riftrune.sim.buttons import DOWN, START, A, B

GENEROUS = {"mod.toml": "pacing.survival.shards_per_wave = 1000\nupgrade.power.cost = 1"}
SCREENS = {"arena": "MatchScreen", "survival": "RunScreen", "tavern": "RunScreen"}


def shards_in(folder):
    home = Home(folder)
    return Workshop(home.progress, home.mods.catalog).earned


def achieved_in(folder):
    progress = Home(folder).progress
    return progress.count("seconds"), progress.peaks(""), progress.marks("survival.cards")


def visit(home, mod, mode):
    """As the guest of a host with this mod. In Survival two waves are cleared meanwhile."""
    catalog = catalog_with((read_mod(mod),))
    with couch_in(home) as couch, host_nearby(couch, mode=mode, catalog=catalog) as hosting:
        hosting.host.options.bots = ["beginner"]
        join(couch, hosting)
        couch.tap(START)
        couch.wait_for(SCREENS[mode])
        world = couch.game.top.world
        told = any(
            "earns you nothing" in toast.text for toast in couch.game.services.toasts.waiting
        )
        if mode == "survival":
            hosting.host.match.session.world.mode.state.waves_cleared = 2
        couch.play(input_scripts.wait_for(lambda: world.state.tick > 250))
    return told


@pytest.mark.slow
def test_a_guest_has_the_hosts_sounds_from_the_lobby_on_and_until_leaving(tmp_path):
    text = 'arena.crucible.sound = [{ part = "tone", hz = 900, seconds = 1 }]'
    catalog = catalog_with((read_mod(install(tmp_path / "host", files={"mod.toml": text})),))
    with couch_in(tmp_path / "guest") as couch, host_nearby(couch, catalog=catalog) as hosting:
        hosting.host.options.bots = ["beginner"]
        join(couch, hosting)
        speaker = couch.game.speaker
        assert speaker.loaded.sounds["arena.crucible.start"].clip in speaker.loaded.recipes
        couch.tap(START)
        couch.play(input_scripts.wait_for(lambda: "arena.crucible.start" in speaker.sounds))
        couch.game.services.router.show(couch.game.services.router.screens[:1])
        couch.tick(2)
        assert not speaker.loaded.sounds


@pytest.mark.slow
@pytest.mark.parametrize("mode", SCREENS)
def test_a_hosts_mod_earns_a_guest_nothing(tmp_path, mode):
    told = visit(tmp_path / "guest", install(tmp_path / "host", files=GENEROUS), mode)
    assert achieved_in(tmp_path / "guest") == (0, {}, frozenset())
    assert told


@pytest.mark.slow
def test_a_guest_who_has_the_same_mod_on_earns(tmp_path):
    install(tmp_path / "guest", "another_name", GENEROUS)
    assert not visit(tmp_path / "guest", install(tmp_path / "host", files=GENEROUS), "survival")
    assert achieved_in(tmp_path / "guest")[1]["survival.best.wave"] == 1


def test_the_workshop_in_a_hosts_lobby_keeps_the_guests_own_prices(tmp_path):
    catalog = catalog_with((read_mod(install(tmp_path / "host", files=GENEROUS)),))
    with (
        couch_in(tmp_path / "guest") as couch,
        host_nearby(couch, mode="survival", catalog=catalog) as hosting,
    ):
        couch.game.home.progress.reach(shards_prefix("survival") + "earlier", 30)
        join(couch, hosting)
        couch.tap(DOWN, B)
        couch.game.top.tabs.name = "workshop"
        couch.tap(B, B, B)
    home = Home(tmp_path / "guest")
    workshop = Workshop(home.progress, home.mods.catalog)
    assert (workshop.levels["power"], workshop.shards) == (1, 10)
    assert home.progress.choice("survival.workshop.power") == "1"


def clear_two_waves_of_the_saved_run(home):
    with couch_in(home) as couch:
        couch.choose("main.survival")
        couch.tap(B)
        couch.wait_for("PauseScreen")
        couch.tap(A)
        state_of(couch.game.top).waves_cleared = 2
        couch.tick(5)


def test_a_modded_save_earns_for_its_owner_without_the_mod_and_not_for_a_friend(tmp_path):
    owner, friend = tmp_path / "owner", tmp_path / "friend"
    mod = install(owner, files=GENEROUS)
    with couch_in(owner) as couch:
        start_run(couch)
    shutil.rmtree(mod)
    shutil.copytree(owner / "saves", friend / "saves")
    for home in (owner, friend):
        clear_two_waves_of_the_saved_run(home)
    assert (shards_in(owner), shards_in(friend)) == (2000, 0)
