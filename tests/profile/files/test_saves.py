"""The files of saved runs, and the peaks that their earnings are kept in."""

import os
import threading

import pytest
from msgspec.structs import asdict, replace

from riftrune.engine.errors import BadInputError
from riftrune.profile import saves
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.profile.saves import SavedPlayer, SavedRun, SaveHeader

MARK = SaveHeader(run="abc", seed="Zoë\n", members=(SavedPlayer(0),), wave=3)
LISTED = SavedRun(**asdict(MARK), file="abc")


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    saves_of(home, "survival").store(MARK, lambda: {"world": 1})
    assert saves_of(home, "survival").wait()
    return home


def loaded(home):
    return saves_of(home, "survival").load("abc", lambda bookmark, world: (bookmark, world))


def test_a_run_comes_back_as_it_was_stored(home):
    later = Home(home.folder)
    assert (saves_of(later, "survival").listed(), loaded(later)) == ([LISTED], (MARK, {"world": 1}))


def test_every_run_is_listed_however_many_there_are(home):
    for number in range(60):
        saves_of(home, "survival").store(replace(MARK, run=f"run{number}"), dict)
    assert len(saves_of(home, "survival").listed()) == 61


def test_a_state_that_another_copy_saved_is_not_replaced(home):
    other = Home(home.folder)
    loaded(other)
    saves_of(other, "survival").store(replace(MARK, wave=9), dict)
    saves_of(other, "survival").wait()
    for wave in (4, 5):
        saves_of(home, "survival").store(replace(MARK, wave=wave), dict)
    assert sorted(saved.wave for saved in saves_of(home, "survival").listed()) == [5, 9]
    assert home.take_notices() == [("run_forked", "saves/abc-2.run", "")]


def test_ending_a_run_leaves_the_state_that_another_copy_saved(home):
    other = Home(home.folder)
    loaded(other)
    saves_of(other, "survival").store(replace(MARK, wave=9), dict)
    saves_of(other, "survival").wait()
    saves_of(home, "survival").retire("abc")
    assert [saved.wave for saved in saves_of(home, "survival").listed()] == [9]


def test_an_ended_run_keeps_its_file_while_its_earnings_cannot_be_saved(home):
    saves_of(home, "survival").retire("abc", save_earnings=lambda: None)
    assert saves_of(home, "survival").listed() == [LISTED]


def test_storing_does_not_wait_and_a_removal_is_not_overtaken(home):
    may_go_on = threading.Event()
    saves_of(home, "survival").store(MARK, may_go_on.wait)
    saves_of(home, "survival").retire("abc")
    may_go_on.set()
    assert saves_of(home, "survival").listed() == []


def test_a_failed_write_leaves_the_last_save_whole(home, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    for _ in range(2):
        saves_of(home, "survival").store(MARK, lambda: {"world": 2})
    assert not saves_of(home, "survival").wait()
    assert home.take_notices() == [("not_saved", "saves/abc.run", "No space left on device")]
    assert loaded(home) == (MARK, {"world": 1})


@pytest.mark.slow
def test_a_save_cut_at_any_byte_gives_way_to_its_good_copy_and_is_kept_aside(home):
    path = home.folder / "saves" / "abc.run"
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.with_name("abc.run.good").write_bytes(whole)
        path.write_bytes(whole[:length])
        later = Home(home.folder)
        assert (saves_of(later, "survival").listed(), loaded(later)) == (
            [LISTED],
            (MARK, {"world": 1}),
        )
        assert [notice.kind for notice in later.take_notices()] == ["restored", "kept_aside"]
        assert path.with_name(f"abc.run.damaged-{length + 1}").read_bytes() == whole[:length]


def test_the_good_copy_follows_each_save_and_goes_with_the_run(home):
    path = home.folder / "saves" / "abc.run"
    saves_of(home, "survival").store(MARK, lambda: {"world": 2})
    saves_of(home, "survival").wait()
    assert path.with_name("abc.run.good").read_bytes() == path.read_bytes()
    saves_of(home, "survival").retire("abc")
    saves_of(home, "survival").wait()
    assert list(path.parent.glob("abc*")) == []


def test_a_save_cut_at_any_byte_is_refused_without_a_good_copy(home):
    path = home.folder / "saves" / "abc.run"
    path.with_name("abc.run.good").unlink()
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert loaded(home) is None
    assert len(list(path.parent.glob("abc.run.damaged-*"))) == len(whole)


@pytest.mark.parametrize("line", ['{"version": 2}\n', '{"version": 1, "release": "100.0.0"}\n'])
def test_a_newer_save_is_left_alone(home, line):
    path = home.folder / "saves" / "abc.run"
    path.write_text(line)
    assert (saves_of(home, "survival").listed(), path.read_text()) == ([], line)
    assert [notice.kind for notice in home.take_notices()] == ["run_newer"]


def test_a_save_whose_content_is_missing_is_left_alone_and_says_so_on_every_try(home):
    def build(bookmark, world):
        raise BadInputError("the arena 'moon' is gone")

    files = {path: path.read_bytes() for path in home.folder.glob("saves/abc*")}
    for _ in range(2):
        assert saves_of(home, "survival").load("abc", build) is None
        assert home.take_notices() == [
            ("run_unavailable", "saves/abc.run", "the arena 'moon' is gone")
        ]
    assert {path: path.read_bytes() for path in home.folder.glob("saves/abc*")} == files
    assert saves_of(home, "survival").listed() == [LISTED]


def test_a_save_that_unpacks_beyond_the_limit_is_refused(home, monkeypatch):
    monkeypatch.setattr(saves, "MAX_UNPACKED_BYTES", 5)
    assert loaded(home) is None
    assert [notice.kind for notice in home.take_notices()] == ["run_damaged", "kept_aside"]


def test_the_higher_peak_wins_and_safekeeping_counts_nothing_twice(tmp_path):
    one, other = Home(tmp_path).progress, Home(tmp_path).progress
    one.reach("wave", 9)
    one.add("seconds", 5)
    one.background_save_job()()
    assert Home(tmp_path).progress.peak("wave") == 9
    other.reach("wave", 7)
    assert one.save() and other.save()
    assert (other.peak("wave"), other.count("seconds")) == (9, 5)
