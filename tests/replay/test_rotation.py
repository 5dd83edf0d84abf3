"""Only the game's own oldest replays and reports go, in the order in which they were made."""

import os
from datetime import datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from support.replay_tour import BRAWL

from riftrune.profile import crash_reports
from riftrune.replay.files import chunks, library
from riftrune.replay.files.library import new_replay_path

FRIENDS_NAME = "2020-01-01_10-00-00_arena_abcdef.replay"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "MAX_FILES", 5)
    (folder := tmp_path / "Jörgs Spiele [alt]" / "replays").mkdir(parents=True)
    return folder.parent


def play(home, matches=1, content=chunks.SIGNATURE):
    paths = []
    for _ in range(matches):
        paths.append(new_replay_path(home, BRAWL))
        paths[-1].write_bytes(content)
    return paths


def stored(home):
    return {each.path for each in library.stored_replays(home)}


def turn_clock_back(monkeypatch, module):
    """By an hour at each look."""
    times = (datetime(2026, 10, 25, 12) - timedelta(hours=hours) for hours in count())
    monkeypatch.setattr(module, "datetime", SimpleNamespace(now=lambda: next(times)))


def test_a_friends_replay_neither_goes_nor_counts(home):
    own = play(home, library.MAX_FILES - 1)
    (sent := home / "replays" / FRIENDS_NAME).write_bytes(chunks.SIGNATURE)
    os.utime(sent, (1e6, 1e6))
    own += play(home, 3)
    assert stored(home) == {sent, *own[2:]}


def test_neither_the_clock_nor_the_files_dates_change_the_order(home, monkeypatch):
    turn_clock_back(monkeypatch, library)
    own = play(home, 5)
    for age, path in enumerate(own):
        os.utime(path, (1e6 - age, 1e6 - age))
    own += play(home, 2)
    assert stored(home) == set(own[2:])


def test_a_kept_replay_stays_until_it_is_released(home):
    (first,) = play(home)
    kept = library.set_kept(library.stored_replays(home)[0], True)
    later = play(home, 7)
    assert stored(home) == {kept.path, *later[2:]}
    assert library.set_kept(kept, False).path == first
    later += play(home)
    assert stored(home) == set(later[3:])


def test_the_oldest_go_once_the_folder_is_over_its_size(home, monkeypatch):
    monkeypatch.setattr(library, "MAX_BYTES", 2 * len(chunks.SIGNATURE))
    own = play(home, 5)
    assert stored(home) == set(own[2:])


@pytest.mark.parametrize("content", [chunks.MAGIC + b"\x02\x00", b"somebody's notes"])
def test_files_of_newer_versions_and_other_programs_never_go(home, content):
    assert set(play(home, 7, content)) == stored(home)


def test_keeping_overwrites_no_replay_of_the_same_name(home):
    (path,) = play(home)
    for _ in range(2):
        path.write_bytes(chunks.SIGNATURE)
        library.set_kept(library.ReplayFile(0, path, 0), True)
    assert {each.stem for each in stored(home)} == {path.stem, f"{path.stem}_2"}


def test_a_damaged_list_is_reported_and_restored(home):
    own, notices = play(home, 5), []
    (home / "rotation.json").write_text("{")
    new_replay_path(home, BRAWL, notices.append)
    assert [each.kind for each in notices] == ["restored", "kept_aside"]
    assert stored(home) == set(own[1:])


def test_the_list_cannot_name_a_file_in_another_folder(home):
    (outside := home / "a.replay").write_bytes(chunks.SIGNATURE)
    (home / "rotation.json").write_text('{"replays": ["../a.replay"]}')
    play(home, 7)
    assert outside.exists()


def test_reports_go_by_the_same_rule(home, monkeypatch):
    monkeypatch.setattr(crash_reports, "MOST_KEPT", 3)
    turn_clock_back(monkeypatch, crash_reports)
    (home / "reports").mkdir()
    (sent := home / "reports" / "crash_2020-01-01_10-00-00_000000.json").write_text("{}")
    own = [crash_reports.add(home, "crash", b"{}") for _ in range(5)]
    assert set((home / "reports").iterdir()) == {sent, *own[2:]}
