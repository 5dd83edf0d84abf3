"""The cache of parsed TOML files never gives anything but what the files say."""

from decimal import Decimal

import pytest

from riftrune.content.loader import built_in_sources
from riftrune.engine.files import toml_cache
from riftrune.engine.files.toml_cache import read_cached


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "spell.toml").write_text("b = 1.50\na = [2, true, 'x']\n")
    return path


def test_a_second_read_gives_the_same_values_without_parsing(file, tmp_path, monkeypatch):
    first = read_cached([file], tmp_path / "new" / "cache")
    monkeypatch.delattr(toml_cache, "read_toml")
    assert first == [{"b": Decimal("1.50"), "a": [2, True, "x"]}]
    assert repr(read_cached([file], tmp_path / "new" / "cache")) == repr(first)


def test_an_edit_shows_at_once(file, tmp_path):
    read_cached([file], tmp_path / "cache")
    file.write_text(file.read_text().replace("2", "3"))
    assert read_cached([file], tmp_path / "cache")[0]["a"][0] == 3


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"1.5", b"1.6")]
)
def test_a_damaged_cache_is_made_anew(file, tmp_path, damage):
    first = read_cached([file], cache := tmp_path / "cache")
    cache.write_bytes(damage(whole := cache.read_bytes()))
    assert (read_cached([file], cache), cache.read_bytes()) == (first, whole)


def test_a_cache_that_cannot_be_written_is_done_without(file):
    assert read_cached([file], file / "cache")[0]["b"] == Decimal("1.5")


@pytest.mark.parametrize("value", ["inf", "1e0", "2026-01-01"])
def test_what_json_would_change_is_not_cached(file, tmp_path, value):
    file.write_text(f"a = {value}")
    first = read_cached([file], tmp_path / "cache")
    assert repr(read_cached([file], tmp_path / "cache")) == repr(first)


def test_the_base_pack_can_be_cached():
    tables = [source.tables for source in built_in_sources()]
    assert repr(toml_cache._DECODER.decode(toml_cache._ENCODER.encode(tables))) == repr(tables)
