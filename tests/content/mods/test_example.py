"""The example has one of everything, and plays from its zip: here, for a guest, and in a replay."""

import random
import zipfile

import pytest
from support import input_scripts
from support.command_line import command_in, result_of
from support.couch import couch_in
from support.mods_tour import EXAMPLE, SECOND_GUIDE_FILES, join
from support.online_tour import host_nearby
from support.survival_harness import SurvivalHarness, tough
from support.tavern_harness import TavernHarness, guest

from riftrune.content import assets
from riftrune.content.mod_contents import contents_of
from riftrune.content.mod_files import read_mod, zipped
from riftrune.content.mods import MAX_BYTES, catalog_with
from riftrune.modes.survival.rules.definitions import bosses_by_wave
from riftrune.modes.survival.rules.saving import SCHEMA
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.text.languages import languages_of
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.track.schema import catalog_for
from riftrune.sim import events
from riftrune.sim.buttons import START, B

SPELLS = "frost_fan", "bubble", "geyser", "tidal_wave"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("download") / "maelstrom.zip"
    path.write_bytes(zipped(EXAMPLE))
    return path


@pytest.fixture(scope="module")
def catalog(archive):
    return catalog_with((read_mod(archive),))


def test_it_has_one_of_everything_and_no_fault(catalog):
    added, changed = contents_of(catalog.mods[0])
    assert {*added, *changed} == {*catalog.entries, *assets.SECTIONS, "template", "language"}
    tavern = {"adventure", "structure", "assault", "rift", "town"}
    assert set(changed) == {"pacing", "element", "schedule", *tavern}
    assert (asset_faults(catalog), catalog.mod_notices) == ([], [])


def test_the_guide_alone_makes_a_zip_whose_things_have_their_own_looks_and_sounds(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "second.zip", "w") as packed:
        for name, text in SECOND_GUIDE_FILES.items():
            assert text == (EXAMPLE / name).read_text("utf-8")
            packed.writestr(name, text)
    catalog = catalog_with((read_mod(path),))
    added, changed = contents_of(catalog.mods[0])
    assert [catalog.spells[name].mode for name in added["spell"]] == ["R"] * 4
    assert (asset_faults(catalog), changed, "it" in languages_of([catalog])) == ([], {}, True)
    for section in ("spell", "weapon", "enemy", "boss", "skill", "item", "arena"):
        for address in (f"{section}.{name}" for name in added[section]):
            for kind in ("sound", "icon" if section in ("skill", "item") else "look"):
                assert catalog.assets[kind][address].place.path[:2] == tuple(address.split("."))


def cast_all(couch, world):
    """Returns what was heard."""
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    for spell in SPELLS:
        couch.play(input_scripts.cast(world, spell))
        couch.tick(30)
    couch.play(input_scripts.tap(B))
    couch.tick(20)
    return set(couch.game.speaker.sounds)


def own_sounds(catalog):
    names = {sounds_of(catalog).own(f"spell.{spell}", "cast") for spell in SPELLS}
    return names | {sounds_of(catalog).own("weapon.trident", "swing")}


def watch_replay(home):
    """Returns what was heard, and the replay's content."""
    with couch_in(home) as couch:
        assert couch.game.home.mods.installed == []
        couch.choose("main.replays")
        couch.tick(10)
        couch.tap(B)
        playback = couch.game.top.playback
        couch.play(input_scripts.wait_for(lambda: playback.position == playback.frames))
        return set(couch.game.speaker.sounds), playback.world.catalog


@pytest.mark.slow
def test_it_plays_from_its_zip_and_in_the_replay_once_that_is_gone(tmp_path, archive, catalog):
    (tmp_path / "mods").mkdir()
    (installed := tmp_path / "mods/maelstrom.zip").write_bytes(archive.read_bytes())
    with couch_in(tmp_path) as couch:
        services = couch.game.services
        services.roster.weapons[0], services.roster.arena = "trident", "the_drain"
        heard = cast_all(couch, couch.start_match(couch.plug()))
        assert own_sounds(catalog) | {"arena.the_drain.start"} <= heard
        services.change_settings(language="it")
        assert services.tr.name("spell", "bubble") == "Bolla"
    installed.unlink()
    heard, carried = watch_replay(tmp_path)
    assert (own_sounds(catalog) <= heard, carried.mods) == (True, catalog.mods)


@pytest.mark.slow
def test_a_guest_who_lacks_it_plays_it_at_the_limit_of_size(tmp_path, archive, catalog):
    digits = random.Random(1).randbytes(MAX_BYTES * 9 // 20).hex()
    noise = "".join(f"#{digits[at : at + 999]}\n" for at in range(0, len(digits), 999))
    (tmp_path / "noise.toml").write_text(noise)
    hosted = catalog_with((read_mod(archive), read_mod(tmp_path / "noise.toml")))
    home = tmp_path / "guest"
    with couch_in(home) as couch, host_nearby(couch, catalog=hosted) as hosting:
        hosting.host.options.bots = ["beginner"]
        join(couch, hosting)
        visitor = couch.game.top.guest
        assert "it" in couch.game.services.languages
        couch.tap(START)
        couch.wait_for("MatchScreen")
        world = couch.game.top.world
        heard = cast_all(couch, world)
        assert (world.catalog.mods, visitor.match.session.resyncs) == (hosted.mods, 0)
        assert own_sounds(catalog) & heard
    assert not (home / "mods").exists()
    (path,) = home.glob("replays/*.replay")
    replay = Replay(path)
    assert (replay.schema.mods, verify(replay, catalog_for(replay.schema))) == (hosted.mods, [])
    assert own_sounds(catalog) & watch_replay(home)[0]


def test_its_boss_enemy_and_skill_play_in_survival(catalog):
    wave = next(wave for wave, boss in bosses_by_wave(catalog).items() if boss.id == "jelly_queen")
    game = SurvivalHarness(tough(skills={"spring_tide": 5}), catalog=catalog, wave=wave).play(700)
    assert {"jelly_geyser", "jelly_brood"} <= {event.move for event in game.all(events.Released)}
    assert game.dealt("spring_tide")
    assert (
        SCHEMA.load(catalog, SCHEMA.serialize(game.world)).world.checksum() == game.world.checksum()
    )


def test_its_role_weapon_and_item_play_in_the_tavern(catalog):
    game = TavernHarness(guest("Y+up:1", role="diver", weapon="trident"), catalog=catalog).play(10)
    assert (game.used(), game.world.state.fighters[0].weapon) == (["drench"], "trident")
    hero = game.run.party.heroes[0]
    assert "conch" in [item.id for item in (*hero.worn, *hero.bag) if item]


@pytest.mark.slow
def test_the_commands_show_all_that_the_zip_has(tmp_path, archive):
    command = command_in(tmp_path)
    (tmp_path / "home/mods").mkdir(parents=True)
    (tmp_path / "home/mods/maelstrom.zip").write_bytes(archive.read_bytes())
    checked = command("content check home/mods/maelstrom.zip").stdout.splitlines()
    assert {"adds boss: jelly_queen", "adds language: it", "changes pacing: survival"} <= {*checked}
    ids = result_of(command("content list --json"))
    assert ("conch" in ids["items"], "it" in ids["languages"]) == (True, True)
    (tmp_path / "bad.toml").write_text("spell.fireball.look.color = 'nope'")
    refused = command("content check bad.toml")
    assert (refused.returncode, "bad.toml: spell.fireball.look.color" in refused.stderr) == (
        2,
        True,
    )
