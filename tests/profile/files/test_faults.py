"""Damaged files, newer files, second copies of the game and disks that refuse."""

import os
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from filelock import FileLock

from riftrune.engine.errors import BadInputError
from riftrune.engine.files import atomic, locks
from riftrune.engine.files.safe_file import FileNotice
from riftrune.profile import controls, progress, settings
from riftrune.profile.controls import Controls
from riftrune.profile.home import Home
from riftrune.profile.settings import Settings

NAMES = ("settings.toml", "controls.toml", "progress.json")
DAMAGE = {
    "empty": lambda data: b"",
    "cut after a line": lambda data: data[: data.index(b"\n", len(data) // 2) + 1],
    "zeroed": lambda data: bytes(len(data)),
    "noise": lambda data: bytes(range(255, -1, -1)),
    "typo": lambda data: data.replace(b'"', b"", 1),
    "too large": lambda data: data + b" " * 2**20,
    "too deep": lambda data: (b'{"a":' if data[:1] == b"{" else b"a = ") + b"[" * 100_000,
    "no version number": lambda data: re.sub(rb" [12]", b' "one"', data, count=1),
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")


def state(home):
    return home.settings, home.controls, home.progress.count("matches_won")


def change_everything(home):
    home.settings = home.settings.replace(master=5)
    home.controls = home.controls.rebound("pad_1", "b", "north")
    home.progress.add("matches_won")


def told(home):
    return [(notice.kind, notice.file) for notice in home.take_notices()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kind", DAMAGE)
def test_the_last_good_copy_loads_and_the_damaged_file_stays_until_a_save(folder, name, kind):
    before = Home(folder)
    change_everything(before)
    before.save()
    damaged = DAMAGE[kind]((folder / name).read_bytes())
    (folder / name).write_bytes(damaged)
    home = Home(folder)
    assert (state(home), told(home)) == (state(before), [("restored", name)])
    assert home.save() and (folder / name).read_bytes() == damaged
    home.settings = home.settings.replace(master=6)
    home.controls = home.controls.rebound("pad_1", "b", "west")
    home.progress.add("matches_won")
    assert (home.save(), told(home)) == (True, [("kept_aside", name)])
    assert (folder / f"{name}.damaged-1").read_bytes() == damaged
    again = Home(folder)
    assert (state(again), told(again)) == (state(home), [])


@pytest.mark.parametrize("file_format", [settings.FORMAT, controls.FORMAT, progress.FORMAT])
def test_a_cut_at_any_point_is_noticed(folder, file_format):
    text = (folder / file_format.name).read_text(encoding="utf-8").rstrip()
    for length in range(len(text)):
        with pytest.raises(BadInputError):
            file_format.parse(text[:length])


@pytest.mark.parametrize(
    "text", ["[]", "{}", '{"version": 1}', '{"counters": {"a": 1.5}, "marks": {}, "choices": {}}']
)
def test_progress_of_the_wrong_shape_counts_as_damaged(folder, text):
    (folder / "progress.json").write_text(text)
    assert Home(folder).progress.count("matches_won") == 12


def test_a_typo_is_located_and_brings_back_the_previous_edit(folder):
    path = folder / "settings.toml"
    path.write_text("[audio]\nmaster = 11")
    Home(folder)
    path.write_text("[audio]\nmaster = 11\nmusic 3")
    home = Home(folder)
    assert home.settings == Settings(master=11)
    assert "line 3" in home.take_notices()[0].detail


def test_without_a_good_copy_the_defaults_load_and_no_damaged_file_replaces_another(tmp_path):
    for number in (1, 2):
        (tmp_path / "controls.toml").write_text(f"oops {number}")
        (tmp_path / "controls.toml.good").write_text("")
        home = Home(tmp_path)
        assert (home.controls, told(home)[0]) == (Controls(), ("reset", "controls.toml"))
        change_everything(home)
        home.save()
    kept = [path.read_text() for path in sorted(tmp_path.glob("*.damaged-*"))]
    assert kept == ["oops 1", "oops 2"]


def test_deleting_a_file_resets_it_but_not_under_a_running_game(folder):
    running = Home(folder)
    (folder / "progress.json").unlink()
    assert Home(folder).progress.count("matches_won") == 0
    running.progress.add("matches_won")
    assert running.save() and Home(folder).progress.count("matches_won") == 13


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("appears_while_running", [False, True])
def test_a_newer_file_is_never_touched(folder, name, appears_while_running):
    running = Home(folder)
    expected = state(running)
    newer = '{"version": 9, "counters": []}' if name.endswith("json") else "version = 9\naudio = 1"
    (folder / name).write_text(newer)
    home = running if appears_while_running else Home(folder)
    assert state(home) == expected
    change_everything(home)
    assert not home.save() and not home.save()
    detail = "version 9; this game reads up to 1"
    assert home.take_notices() == [FileNotice("newer_version", name, detail)]
    assert (folder / name).read_text() == newer
    assert home.progress.count("matches_won") == 13


def test_two_copies_keep_each_others_changes(folder):
    first, second = Home(folder), Home(folder)
    for home, word in ((first, "one"), (second, "two")):
        home.progress.add("matches_won", 2)
        home.progress.mark("achievements", word)
        home.progress.choose("title", word)
    first.settings = first.settings.replace(master=1)
    second.settings = second.settings.replace(music=2)
    first.controls = first.controls.rebound("keyboard_1", "x", "z")
    second.controls = second.controls.rebound("keyboard_1", "y", "z")
    assert first.save() and second.save() and first.save()
    merged = Home(folder)
    assert merged.progress.count("matches_won") == 16
    assert merged.progress.count("tiles_destroyed") == 431
    assert merged.progress.marks("achievements") == {"first_kill", "one", "two"}
    assert merged.progress.choice("title") == "two"
    assert (merged.settings.master, merged.settings.music) == (1, 2)
    assert [merged.controls.input_for("keyboard_1", slot) for slot in "xy"] == ["i", "z"]
    assert merged.take_notices() == []


def test_copies_that_save_at_the_same_moment_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "LOCK_WAIT_SECONDS", 60)

    def win(home):
        for _ in range(25):
            home.progress.add("wins")
            assert home.save()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(win, [Home(tmp_path) for _ in range(4)]))
    assert Home(tmp_path).progress.count("wins") == 100


def test_a_copy_that_hangs_with_the_lock_only_delays_the_save(folder, monkeypatch):
    monkeypatch.setattr(locks, "LOCK_WAIT_SECONDS", 0)
    with FileLock(folder / "progress.json.lock"):
        home = Home(folder)
        home.progress.add("matches_won")
        assert not home.save()
    assert home.take_notices() == [
        FileNotice("not_saved", "progress.json", "another copy of the game is using it")
    ]
    assert home.save() and Home(folder).progress.count("matches_won") == 13


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_copy(folder):
    """The copy lies where anyone can read it, since root must give up its rights to be refused."""
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(shutil.copytree(folder, name, dirs_exist_ok=True))
        for path in (*copy.iterdir(), copy):
            path.chmod(0o555)
        os.seteuid(user or 65534)
        try:
            yield copy
        finally:
            os.seteuid(user)


@posix_only
def test_a_full_disk_harms_no_file_and_the_changes_are_saved_once_there_is_room(folder):
    home, before = Home(folder), contents(folder)
    change_everything(home)
    with full_disk():
        saved = [home.save(), home.save()]
    assert (saved, told(home)) == ([False, False], [("not_saved", name) for name in NAMES])
    assert contents(folder) == before
    assert home.save()
    assert state(Home(folder)) == (home.settings, home.controls, 13)


@posix_only
def test_a_read_only_home_loads_even_a_damaged_file_and_says_what_it_cannot_save(folder):
    expected = state(Home(folder))
    (folder / "progress.json").write_text("{")
    with read_only_copy(folder) as copy:
        home = Home(copy)
        assert (state(home), told(home)) == (expected, [("restored", "progress.json")])
        change_everything(home)
        assert not home.save()
    assert home.take_notices() == [
        FileNotice("not_saved", name, "Permission denied") for name in NAMES
    ]


def test_a_home_that_is_no_folder_still_plays(tmp_path):
    (tmp_path / "file").touch()
    home = Home(tmp_path / "file")
    change_everything(home)
    assert not home.save()
    assert told(home) == [("not_saved", name) for name in NAMES]


def test_a_file_that_cannot_be_read_is_not_replaced(folder):
    (folder / "progress.json").unlink()
    (folder / "progress.json").mkdir()
    home = Home(folder)
    home.progress.add("matches_won")
    assert not home.save() and home.progress.count("matches_won") == 13
    assert told(home) == [("unreadable", "progress.json"), ("not_saved", "progress.json")]


def test_a_save_whose_good_copy_fails_is_not_counted_twice(folder):
    (folder / "progress.json.good.tmp").mkdir()
    home = Home(folder)
    home.progress.add("matches_won")
    assert home.save() and home.save()
    assert Home(folder).progress.count("matches_won") == 13


def test_progress_too_large_to_load_is_not_saved(folder):
    home = Home(folder)
    home.progress.choose("title", "x" * 2**20)
    assert not home.save() and told(home) == [("not_saved", "progress.json")]
    assert Home(folder).progress.choice("title") == "Zerstörer"


@posix_only
def test_a_linked_file_stays_linked(folder, tmp_path):
    elsewhere = (folder / "settings.toml").rename(tmp_path / "dotfile.toml")
    (folder / "settings.toml").symlink_to(elsewhere)
    home = Home(folder)
    change_everything(home)
    assert home.save() and "master = 5\n" in elsewhere.read_text()


@posix_only
def test_data_reaches_the_disk_before_the_rename_and_the_rename_after_it(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(contents(tmp_path)))
    atomic.write(tmp_path / "file", b"new")
    assert seen == [{"file.tmp": b"new"}, {"file": b"new"}]
