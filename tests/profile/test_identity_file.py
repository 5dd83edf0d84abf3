"""The installation's key."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from riftrune.presentation.text.languages import translator_for
from riftrune.presentation.text.notices import describe_file_notice
from riftrune.profile.home import Home
from riftrune.profile.identity_file import FILE_NAME


def notices_of(home):
    return " ".join(describe_file_notice(translator_for(), *each) for each in home.take_notices())


def test_copies_that_start_at_once_share_one_key_and_another_home_has_its_own(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        (key,) = set(pool.map(lambda _: Home(tmp_path / "a").identity.fingerprint, range(8)))
    assert Home(tmp_path / "b").identity.fingerprint != key


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_only_its_owner_can_read_the_key_even_after_it_was_copied(tmp_path):
    key, path = Home(tmp_path).identity.fingerprint, tmp_path / FILE_NAME
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text(f"\ufeff {path.read_text().upper()}\r\n", "utf-8")
    path.chmod(0o644)
    assert (Home(tmp_path).identity.fingerprint, path.stat().st_mode & 0o777) == (key, 0o600)


@pytest.mark.parametrize("damage", [b"", b"c0ffee", b"\xff" * 64, b"ab" * 10_000])
def test_a_damaged_key_is_set_aside_and_replaced_with_a_notice(tmp_path, damage):
    (tmp_path / FILE_NAME).write_bytes(damage)
    home = Home(tmp_path)
    assert home.identity.fingerprint == Home(tmp_path).identity.fingerprint
    assert "identity.key.damaged-1" in notices_of(home)
    assert (tmp_path / "identity.key.damaged-1").read_bytes() == damage


def test_a_key_that_cannot_be_stored_lasts_until_the_game_ends(tmp_path):
    (tmp_path / FILE_NAME).mkdir()
    home = Home(tmp_path)
    assert home.identity.fingerprint == home.identity.fingerprint
    assert "only until the game ends" in notices_of(home)
