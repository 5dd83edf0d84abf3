"""Dropping, reading and exporting a mod, and following its edits in the viewer."""

import pygame
import pytest
from support.couch import couch_in
from support.mods_tour import install

from riftrune.content.mod_files import read_mod, zipped
from riftrune.screens.viewer.content_watch import ContentWatch
from riftrune.sim.buttons import DOWN, RIGHT, A, X

EMBER = '[spell.ember]\ninherits = "fireball"\nmotion = "up left"\nassist = "↖"\n'
FILES = {
    "mod.toml": '[mod]\nauthor = "Zoë"\nrelease = "2 beta"',
    "a.toml": EMBER + "[status.itch]\nframes = 9\n[boss.golem]\nhp = 5",
    "b.toml.txt": "",
}


@pytest.fixture
def download(tmp_path):
    path = tmp_path / "embers.zip"
    path.write_bytes(zipped(install(tmp_path / "elsewhere", "embers", FILES)))
    return path


def toasts_of(couch):
    return " ".join(toast.text for toast in couch.game.services.toasts.waiting)


def test_a_dropped_zip_is_installed_shown_and_can_be_exported(couch, download):
    couch.send(pygame.DROPFILE, file=str(download))
    couch.wait_for("ModsScreen")
    assert "ember" in couch.game.services.catalog.spells
    shown = couch.texts()
    for text in ("Zoë", "2 beta", "Adds Spells: Ember Statuses: Itch Changes Bosses: Golem"):
        assert text in shown
    assert "embers.zip/b.toml.txt is not read" in shown
    couch.tap(X)
    assert read_mod(couch.folder / "exports/embers.zip") == read_mod(download)


def test_parts_are_counted_and_a_language_has_its_own_name(tmp_path):
    polish = 'msgctxt "language.name"\nmsgid "English"\nmsgstr "Polski"'
    install(tmp_path, "m", {"a.toml": EMBER + '[icon.pip]\nmarks = ["dot 0 0 2"]', "pl.po": polish})
    with couch_in(tmp_path) as couch:
        couch.choose("main.mods")
        assert "Spells: Ember Languages: Polski Looks, sounds and other parts: 1" in couch.texts()


def test_a_drop_waits_for_the_main_menu(couch, download):
    couch.choose("main.arena")
    couch.send(pygame.DROPFILE, file=str(download))
    assert "once you are back" in toasts_of(couch)
    assert "ember" not in couch.game.services.catalog.spells
    couch.tap(A)
    couch.wait_for("ModsScreen")
    assert "ember" in couch.game.services.catalog.spells


@pytest.mark.parametrize(
    ("name", "cause"), [("a.zip", "cannot be unpacked"), ("a.png", "a mod is")]
)
def test_what_is_no_mod_is_not_installed(couch, name, cause):
    (path := couch.folder / name).write_text("hello")
    couch.send(pygame.DROPFILE, file=str(path))
    assert (cause in toasts_of(couch), couch.screen) == (True, "MainMenu")
    assert not (couch.folder / "mods").exists()


def test_the_losing_mod_is_told_of_a_clash_and_each_of_its_own_broken_look(tmp_path):
    install(tmp_path, "a", {"x.toml": EMBER})
    install(tmp_path, "b", {"x.toml": EMBER.replace("ember", "spark") + 'look.color = "#12"'})
    with couch_in(tmp_path) as couch:
        couch.game.services.toasts.waiting.clear()
        couch.choose("main.mods")
        couch.wait_for("ModsScreen")
        assert "Spark of b takes the motion of Ember" in couch.texts()
        assert "look.color" not in couch.texts()
        assert "A On B Has faults" in couch.texts()
        couch.tap(DOWN)
        assert "b/x.toml: spell.spark.look.color" in couch.texts()


@pytest.mark.slow
@pytest.mark.parametrize("is_given", [False, True], ids=["installed", "given"])
def test_the_viewer_follows_each_save_and_shows_a_fault(tmp_path, is_given):
    mod = install(tmp_path / "elsewhere" if is_given else tmp_path, "m", {"a.toml": EMBER})
    with couch_in(tmp_path) as couch:

        def save(text):
            (mod / "a.toml").write_text(text, "utf-8")
            couch.tick(31)
            return couch.texts()

        watch = ContentWatch(couch.game.home.mods, mod) if is_given else None
        couch.game.router.open_gallery("spell.ember", watch=watch)
        couch.wait_for("GalleryScreen")
        assert "Glow" in save(EMBER + 'name = "Glow"')
        shown = save(EMBER + "cots = 1")
        assert "Glow" in shown
        assert "unknown key 'cots'" in shown
        assert "spell.ember.icon" in save(EMBER + 'icon = "nothing"')
        assert "broken" not in save(EMBER + '[enemy.gnat]\ninherits = "bat"\nsound = "boss_slam"')
        couch.tap(RIGHT if is_given else DOWN)
        if is_given:
            couch.tap(X)
            assert couch.game.top.address == "enemy.gnat"
            assert "boss_slam" in couch.game.speaker.sounds
            assert "Golem" in save("boss.golem.hp = 5")
