"""The mod of the guide, typed as it stands there, and played with a pad."""

import shutil
from contextlib import closing

import pytest
from support import input_scripts, online_tour
from support.command_line import command_in, result_of
from support.couch import LOOPBACK, couch_in
from support.mods_tour import GUIDE_FILES, choose_arena, install
from support.survival_tour import start_run

from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.engine.transport.addresses import Address
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.online.guest import Guest
from riftrune.online.host import Host
from riftrune.online.listen_server import UdpServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.track.schema import catalog_for
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, A, B, R
from riftrune.sim.units import ONE

FULL = 100 * ONE


@pytest.fixture
def modded(tmp_path):
    install(tmp_path)
    with couch_in(tmp_path) as couch:
        yield couch


def cast_at_foe(couch, world):
    """The first two spawns of the pit face each other."""
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    couch.play(input_scripts.cast(world, "spark_fan"))
    couch.tick(20)


def only_replay(folder):
    (path,) = folder.glob("replays/*.replay")
    return path


def test_the_guide_has_the_files_that_these_tests_type():
    assert list(GUIDE_FILES) == ["mod.toml", "spell.toml", "arena.toml", "more.toml"]


@pytest.mark.slow
def test_spell_and_arena_play_on_the_couch_and_in_the_replay_once_the_mod_is_gone(tmp_path):
    mod = install(tmp_path)
    with couch_in(tmp_path) as couch:
        couch.choose("main.arena")
        other = couch.plug()
        couch.tap(B)
        couch.tap(B, pad=other)
        choose_arena(couch, "the_pit")
        assert "The Pit" in couch.texts()
        couch.tap(B)
        couch.tap(B, pad=other)
        couch.wait_for("MatchScreen")
        world = couch.game.top.world
        cast_at_foe(couch, world)
        hp = world.bodies.at[1].hp
        assert (world.state.floors[0].layout, hp < FULL) == ("the_pit", True)
        assert "cast_lightning" in couch.game.speaker.sounds
        couch.pad.hold(R)
        couch.tick(30)
        assert "Spark Fan" in couch.texts()
    shutil.rmtree(mod)
    with couch_in(tmp_path) as couch:
        couch.choose("main.replays")
        couch.tick(10)
        couch.tap(B)
        playback = couch.game.top.playback
        couch.play(input_scripts.wait_for(lambda: playback.position == playback.frames))
        assert (playback.world.state.floors[0].layout, playback.world.bodies.at[1].hp) == (
            "the_pit",
            hp,
        )
    checked = command_in(tmp_path)(f"replay {only_replay(tmp_path)} --verify --json")
    assert result_of(checked)["checksum"] == world.checksum()


@pytest.mark.slow
def test_a_guest_plays_with_the_hosts_mod_in_place_of_their_own_and_keeps_none_of_it(tmp_path):
    catalog = catalog_with((read_mod(install(tmp_path / "host")),))
    host = Host(catalog, HostOptions(ArenaSetup(entrants=(), arena="the_pit")))
    home = tmp_path / "guest"
    own = install(home, "own", {"a.toml": '[weapon.rapier]\ninherits = "blade"'})
    with couch_in(home) as couch:
        game = couch.game
        game.services.roster.weapons[0] = "rapier"
        with closing(UdpServer(host, Address(LOOPBACK, 0), "Nearby", maps_port=False)) as hosting:
            idler = Guest(catalog, hosting.local_link, lambda _: [PlayerPrefs(ready=True)])
            couch.companions = [hosting.tick]
            couch.choose("main.online", "online.address.label")
            online_tour.spell_out(couch, str(hosting.address))
            couch.play(
                input_scripts.wait_for(
                    lambda: couch.screen == "OnlineLobby" and game.top.guest.lobby
                )
            )
            guest = game.top.guest
            couch.companions.append(idler.tick)
            assert "The Pit" in couch.texts()
            assert any("first_mod" in toast.text for toast in game.services.toasts.waiting)
            couch.tap(LEFT, B)
            couch.wait_for("MatchScreen")
            cast_at_foe(couch, game.top.world)
            hosted = host.match.session.world
            assert hosted.state.fighters[0].weapon == "long_gun"
            assert (hosted.bodies.at[1].hp < FULL, guest.match.session.resyncs) == (True, 0)
            host.close()
            couch.wait_for("MessageScreen")
        couch.companions = []
        assert (
            "spark_fan" in game.services.catalog.spells,
            "rapier" in game.services.catalog.weapons,
        ) == (
            False,
            True,
        )
        assert game.services.roster.weapons[0] == "blade"
    assert sorted((home / "mods").rglob("*")) == [own, own / "a.toml"]
    replay = Replay(only_replay(home))
    assert verify(replay, catalog_for(replay.schema)) == []


def test_the_move_list_and_the_gallery_have_the_new_content_in_either_language(modded):
    modded.choose("main.moves")
    assert "Spark Fan" in modded.texts()
    modded.game.services.change_settings(language="de")
    assert "Funkenfächer" in modded.texts()
    modded.tap(A)
    modded.choose("main.gallery")
    modded.wait_for("GalleryScreen")
    modded.tap(DOWN, DOWN, DOWN, LEFT)
    assert modded.game.top.address == "enemy.dire_bat"


def test_a_switch_is_remembered_and_takes_the_mods_choices_with_it(tmp_path):
    install(tmp_path)
    with couch_in(tmp_path) as couch:
        couch.game.services.roster.arena = "the_pit"
        couch.choose("main.mods")
        assert "My first mod" in couch.texts()
        couch.tap(B, A)
        assert couch.start_match().state.floors[0].layout == "crucible"
    with couch_in(tmp_path) as couch:
        assert "spark_fan" not in couch.game.services.catalog.spells
        couch.choose("main.mods")
        couch.tap(RIGHT)
        assert "spark_fan" in couch.game.services.catalog.spells


@pytest.mark.slow
def test_a_saved_run_and_a_worn_card_outlive_their_mod(tmp_path):
    mod = install(tmp_path)
    with couch_in(tmp_path) as couch:
        couch.game.services.roster.weapons[0] = "long_gun"
        couch.game.home.progress.mark("survival.cards", "iron_boots")
        couch.game.home.progress.choose("survival.equipped", "iron_boots")
        run = start_run(couch)
        couch.tick(120)
        assert run.world.bodies.at[0].max_hp == FULL + 25 * ONE
    shutil.rmtree(mod)
    with couch_in(tmp_path) as couch:
        couch.choose("main.survival", "camp.continue")
        resumed = couch.game.stack[1].world
        assert resumed.checksum() == run.world.checksum()
        couch.tap(START)
        couch.tick(60)
        assert resumed.state.tick > run.world.state.tick
    with couch_in(tmp_path) as couch:
        assert start_run(couch).world.bodies.at[0].max_hp == FULL
        assert "iron_boots" in couch.game.home.progress.marks("survival.cards")


def test_the_lab_follows_each_save_and_shows_a_fault_until_it_is_mended(modded):
    def save(text):
        (modded.folder / "mods/first_mod/spell.toml").write_text(text, "utf-8")
        modded.tick(31)
        return lab.world.catalog.spells["spark_fan"].startup_frames

    modded.choose("main.training")
    lab, typed = modded.game.top, GUIDE_FILES["spell.toml"]
    assert save(typed.replace("startup_frames = 8", "startup_frames = 20")) == 20
    assert "reloaded" in modded.texts().lower()
    assert save(typed.replace("startup_frames = 8", "startup_frames = 9999")) == 20
    assert "spell.spark_fan.startup_frames" in modded.texts()
    modded.tap(START, DOWN)
    assert save(typed) == 8
    modded.tap(START)
    assert "startup_frames" not in modded.texts()
