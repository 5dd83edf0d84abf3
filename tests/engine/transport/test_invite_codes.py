"""Invite codes and relays' URLs, as people type and paste them."""

from random import Random

import pytest
from support import fuzz

from riftrune.engine.errors import BadInputError
from riftrune.engine.transport.invite_codes import (
    ALPHABET,
    SECRET_BITS,
    InviteCode,
    MistypedCodeError,
    as_code,
    find_code,
    is_meant_as_code,
    new_code,
    parse_code,
)
from riftrune.engine.transport.relays import parse_relay

CODE = InviteCode(0x0123_4567_89AB_CDEF, has_own_relay=True)
TEXT = "0938-NKRK-AYDX-YRWM"
BARE = TEXT.replace("-", "")


def test_a_code_is_short_and_has_at_least_60_random_bits():
    codes = [new_code(has_own_relay=bool(n % 2)) for n in range(200)]
    assert all(len(str(code)) <= 20 and parse_code(str(code)) == code for code in codes)
    varying = [bit for bit in range(64) if len({code.secret >> bit & 1 for code in codes}) == 2]
    assert len(varying) == SECRET_BITS >= 60


def test_every_release_spells_a_code_alike_and_finds_the_same_host_by_it():
    assert str(CODE) == TEXT
    assert CODE.endpoint_key().hex()[:16] == "715de2159d843346"


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.lower(),
        BARE,
        " ".join(BARE),
        f"\ufeff  {TEXT}\r\n",
        f"invite {TEXT}",
        f"“{TEXT}”.",
        TEXT.replace("-", "\u2011"),
        TEXT.replace("-", "\u00a0"),
        TEXT.replace("-", "\u200b"),
        TEXT.replace("0", "o").replace("1", "l").replace("V", "U"),
        TEXT.translate(str.maketrans("ABCEHKMPTXY", "АВСЕНКМРТХУ")),
        "".join(chr(ord(each) + 0xFEE0) for each in TEXT),
    ],
)
def test_case_separators_and_lookalikes_make_no_difference(typed):
    assert is_meant_as_code(typed) and parse_code(typed) == CODE


def test_no_wrong_character_or_swap_passes_as_another_code():
    wrong = {BARE[:at] + other + BARE[at + 1 :] for at in range(len(BARE)) for other in ALPHABET}
    wrong |= {BARE[:at] + BARE[at + 1] + BARE[at] + BARE[at + 2 :] for at in range(len(BARE) - 1)}
    assert [text for text in wrong if as_code(text)] == [BARE]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (BARE[:6] + "Z" + BARE[7:], "check character 7, the Z"),
        (BARE[::-1], "check it character by character"),
        (BARE[:-1], "and this has 15"),
        (BARE + "A", "and this has 17"),
        ("", "and this has 0"),
        (BARE[:-1] + "ж", "and no 'Ж'"),
    ],
)
def test_a_mistake_is_named(typed, words):
    with pytest.raises(MistypedCodeError, match=words):
        parse_code(typed)


def test_a_code_is_found_in_a_pasted_message():
    assert find_code(f"come play with code {TEXT.lower()}, I am waiting!") == CODE
    assert find_code("come play with some more folk") is None


@pytest.mark.parametrize(
    "typed",
    ["example.org", "10.0.0.1:7777", "den", "raspberrypi4home", "host : 7777", "udp://den", "::1"],
)
def test_an_address_is_not_taken_for_a_code(typed):
    assert not is_meant_as_code(typed)


def test_any_text_gives_a_code_a_url_or_a_clear_error():
    lots = Random(1)
    pieces = [*ALPHABET, *"-. :/[]%@ßǆ½٣\0\ud800", "http://", "::1", "invite "]
    for _ in fuzz.cases(300):
        typed = "".join(lots.choices(pieces, k=lots.choice([3, 16, 19, 400])))
        for parse in (parse_code, parse_relay):
            try:
                parsed = parse(typed)
            except BadInputError as error:
                assert str(error).isprintable()
            else:
                assert parse(str(parsed)) == parsed


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Relay.Example.org/ ", "https://relay.example.org"),
        ("relay.example.org:8443", "https://relay.example.org:8443"),
        ("http://127.0.0.1:3340", "http://127.0.0.1:3340"),
        ("http://[::1]:3340/", "http://[::1]:3340"),
        ("  ", ""),
    ],
)
def test_a_relays_url_is_brought_into_one_form(typed, url):
    assert parse_relay(typed) == url


@pytest.mark.parametrize(
    "typed",
    ["ftp://a.org", "http://", "a.org:99999", "a b", "http://me:pw@a.org", "a.org/x", "1.2.3.999"],
)
def test_what_is_no_relays_url_is_refused(typed):
    with pytest.raises(BadInputError, match="expected a URL"):
        parse_relay(typed)
