import io
import mmap
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from support.listening import tone

from riftrune.engine.audio import bank
from riftrune.engine.audio.pcm import read_clips, write_clip
from riftrune.presentation.sound import catalog
from riftrune.presentation.sound.catalog import SOUND_BANK

pytestmark = pytest.mark.slow

QUICK_SYNTHESISER = """
import sys, numpy
from riftrune.engine.audio.pcm import write_clip
write_clip(sys.stdout.buffer, "fresh", numpy.ones((2, 9), numpy.int16))
"""


def synthesise_with(monkeypatch, code):
    monkeypatch.setattr(bank, "python_module", lambda _: [sys.executable, "-c", code])


def test_a_second_start_reads_the_cache_and_renders_nothing(clips, sound_cache, monkeypatch):
    synthesise_with(monkeypatch, QUICK_SYNTHESISER)
    again = dict(bank.load_clips(SOUND_BANK, sound_cache))
    assert list(again) == list(clips)
    assert all((again[name] == clips[name]).all() for name in clips)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:70] + b"\xff" + data[71:]],
    ids=["empty", "cut short", "one byte changed"],
)
def test_a_damaged_cache_is_rendered_again(tmp_path, monkeypatch, damage):
    path = bank.cache_file(SOUND_BANK, tmp_path)
    bank.write_cache(path, {"old": tone()})
    path.write_bytes(damage(path.read_bytes()))
    synthesise_with(monkeypatch, QUICK_SYNTHESISER)
    assert list(dict(bank.load_clips(SOUND_BANK, tmp_path))) == ["fresh"]
    assert list(bank.read_cache(path)) == ["fresh"]


def test_the_first_clip_of_a_cache_plays_before_a_later_one_is_checked(tmp_path, monkeypatch):
    path = bank.cache_file(SOUND_BANK, tmp_path)
    bank.write_cache(path, {"first": tone(), "last": tone()})
    data = path.read_bytes()
    path.write_bytes(data[:-99] + bytes([data[-99] ^ 1]) + data[-98:])
    synthesise_with(monkeypatch, QUICK_SYNTHESISER)
    assert list(dict(bank.load_clips(SOUND_BANK, tmp_path))) == ["first", "fresh"]


@pytest.mark.parametrize("obstacle", ["file for the folder", "folder for the file"])
def test_an_unwritable_cache_still_gives_sound_and_leaves_no_draft(tmp_path, monkeypatch, obstacle):
    path = bank.cache_file(SOUND_BANK, tmp_path)
    if obstacle == "file for the folder":
        path.parent.touch()
    else:
        path.mkdir(parents=True)
    synthesise_with(monkeypatch, QUICK_SYNTHESISER)
    assert list(dict(bank.load_clips(SOUND_BANK, tmp_path))) == ["fresh"]
    assert not list(tmp_path.rglob("*.part"))


def test_a_render_that_fails_halfway_is_not_cached(tmp_path, monkeypatch):
    synthesise_with(monkeypatch, QUICK_SYNTHESISER + "sys.exit(1)")
    assert list(dict(bank.load_clips(SOUND_BANK, tmp_path))) == ["fresh"]
    assert not bank.cache_file(SOUND_BANK, tmp_path).exists()


@pytest.mark.parametrize("edited", ["_SYNTHESISER/score.py", "_PACK/enemies/bat.toml"])
def test_editing_the_score_or_a_recipe_replaces_the_cache(tmp_path, monkeypatch, edited):
    for name in ("_SYNTHESISER", "_PACK"):
        monkeypatch.setattr(catalog, name, shutil.copytree(getattr(catalog, name), tmp_path / name))
    bank.write_cache(old := bank.cache_file(SOUND_BANK, tmp_path), {"a": tone()})
    with (tmp_path / edited).open("a") as source:
        source.write("\n")
    bank.write_cache(new := bank.cache_file(SOUND_BANK, tmp_path), {"a": tone()})
    assert new != old
    assert list(new.parent.iterdir()) == [new]


def test_a_new_cache_removes_no_other_files(tmp_path):
    path = bank.cache_file(SOUND_BANK, tmp_path)
    path.parent.mkdir()
    (own := path.with_name("my_song.pcm")).write_bytes(b"la")
    bank.write_cache(path, {"a": tone()})
    assert set(path.parent.iterdir()) == {own, path}


def test_a_clip_that_is_cut_short_is_left_out():
    stream = io.BytesIO()
    write_clip(stream, "whole", tone())
    write_clip(stream, "cut", tone())
    assert list(dict(read_clips(io.BytesIO(stream.getvalue()[:-2])))) == ["whole"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_cached_clips_leave_memory_and_sound_the_same_afterwards(tmp_path):
    def mapped_megabytes():
        return int(Path("/proc/self/status").read_text().split("RssFile:")[1].split()[0]) / 1000

    bank.write_cache(
        path := bank.cache_file(SOUND_BANK, tmp_path), {"long": np.ones((2, 4_000_000), "i2")}
    )
    clip = bank.read_cache(path)["long"]
    assert clip.min() == 1
    before = mapped_megabytes()
    bank.unload()
    assert mapped_megabytes() < before - 12
    assert clip.min() == 1


def test_freshly_rendered_clips_are_swapped_for_those_in_the_cache(tmp_path, monkeypatch):
    synthesise_with(monkeypatch, QUICK_SYNTHESISER)
    (_, rendered), (_, cached) = bank.load_clips(SOUND_BANK, tmp_path)
    assert (rendered == cached).all()
    assert isinstance(cached.base.base.obj, mmap.mmap)
