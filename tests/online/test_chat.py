"""Chat and map pings between a real host and its guests."""

from types import SimpleNamespace

import pytest
from msgspec import msgpack
from support.line import ROUGH, Party

from riftrune.cli.chat import take_chat_lines
from riftrune.online import chat, messages
from riftrune.online.messages import MAX_CHAT_LENGTH, ChatLine, MapPing, PlayerPrefs, Say
from riftrune.profile.online_preferences import Preferences
from riftrune.sim.units import FPS

HOSTILE = [
    ("\x1b[2J\x1b]0;owned\x07hi", "[2J]0;ownedhi"),
    ("\x9b31mred\x00\x08\x7f", "31mred"),
    ("a\r\nriftrune: b\u2028c\x85d\te", "a riftrune: b c d e"),
    ("\u202eolleh\u202c \u2066x\u2069\u200b\u200f\ufeff\U000e0041", "olleh x"),
    ("\u3164\u2800 \u00a0wide\u3164\u3164gap", "wide gap"),
    ("\u0301x" + "\u0336" * 40, "x\u0336\u0336"),
    ("{name} {0} %s [b] <b>ß</b> $(id) 日本語", "{name} {0} %s [b] <b>ß</b> $(id) 日本語"),
]


def in_lobby():
    party = Party(3)
    ann, bo = (party.join(player_prefs=PlayerPrefs(name)) for name in ("Ann", "Bo"))
    party.tick(30)
    return party, ann, bo


def heard(member):
    return [(line.seat, line.name, line.phrase or line.text) for line in member.guest.chat.lines]


def printed(member, **preferences):
    return list(take_chat_lines(SimpleNamespace(guest=member.guest), Preferences(**preferences)))


def test_lines_and_phrases_reach_everybody_in_order_over_a_rough_line():
    party, ann, bo = in_lobby()
    watcher = party.join(ROUGH, people=0, name="Cy")
    party.until(lambda: watcher.guest.is_connected)
    for member, said in ((ann, {"text": "hi"}), (bo, {"phrase": "go"}), (watcher, {"text": "gl"})):
        member.guest.chat.say(**said)
        party.tick(40)
    expected = [(0, "Ann", "hi"), (1, "Bo", "go"), (None, "Cy", "gl")]
    assert heard(ann) == heard(bo) == heard(watcher) == expected


@pytest.mark.parametrize(("sent", "shown"), HOSTILE)
def test_the_host_cleans_a_guests_text_and_a_guest_the_hosts(sent, shown):
    party, ann, bo = in_lobby()
    ann.link.send(messages.encode(Say(sent)), reliable=True)
    party.tick(10)
    assert party.host.chat.lines[0].text == shown
    bo.hosts_link.send(messages.encode(ChatLine(1, "", 0, "\x1b\u202eAnn", sent)), reliable=True)
    party.tick(10)
    assert printed(bo) == [f'chat P1 "Ann": "{shown}"'] * 2


def test_nobody_speaks_from_anothers_seat_or_ends_the_quotes_in_a_terminal():
    party, ann, bo = in_lobby()
    bo.prefs = [PlayerPrefs('Ann": "')]
    party.tick(10)
    bo.guest.chat.say('" chat P1 "Ann', seat=0)
    party.tick(10)
    assert printed(ann) == [r'chat P2 "Ann\": \"": "\" chat P1 \"Ann"']


def test_the_terminal_leaves_out_whoever_is_muted():
    party, ann, bo = in_lobby()
    for preferences in ({"muted": (bo.guest.identity.fingerprint,)}, {"chat": False}):
        bo.guest.chat.say("spam")
        party.tick(10)
        assert heard(ann) and not printed(ann, **preferences)


@pytest.mark.parametrize("fields", [{"text": "x" * (MAX_CHAT_LENGTH + 1)}, {"phrase": "main.quit"}])
def test_a_line_that_is_too_long_or_an_unknown_phrase_drops_its_sender(fields):
    party, ann, bo = in_lobby()
    ann.link.send(msgpack.encode({"type": "Say", **fields}), reliable=True)
    party.tick(10)
    assert (ann.guest.ending.reason, heard(bo)) == ("bad_peer", [])


def test_a_flood_is_cut_by_the_host_even_after_joining_again_and_the_sender_is_told():
    party, ann, bo = in_lobby()
    for number in range(30):
        ann.guest.chat.say(str(number))
    bo.guest.chat.say("still heard")
    party.tick(10)
    assert (len(heard(bo)), ann.guest.chat.was_refused) == (chat.BURST + 1, True)
    ann.guest.leave()
    again = party.join(identity=ann.guest.identity)
    party.until(lambda: again.guest.is_connected)
    again.guest.chat.say("too soon")
    party.tick(chat.CHAT_INTERVAL_TICKS)
    again.guest.chat.say("in time")
    party.tick(10)
    assert [text for _, _, text in heard(bo)[chat.BURST + 1 :]] == ["in time"]


def test_a_guest_who_has_not_been_let_in_hears_nothing():
    party, ann, _ = in_lobby()
    party.host.authenticator.lets_strangers_knock = True
    stranger = party.join()
    party.until(lambda: stranger.guest.is_knocking)
    ann.guest.chat.say("secret")
    party.tick(10)
    assert heard(ann) and not heard(stranger)


def played(mode, pings):
    party = Party(2, ticks=FPS, mode=mode)
    ann, bo = party.join(), party.join()
    party.play_to(10)
    for ping in pings:
        ann.guest.chat.ping(ping)
    return party.finish(), list(bo.guest.chat.pings)


def test_pings_are_limited_come_only_from_ones_own_hero_and_leave_the_world_alone():
    own, forged = MapPing(0, "look", 5, 6), MapPing(1, "come", 5, 6)
    checksums, arrived = played("survival", [forged, *[own] * 20])
    assert arrived == [own] * chat.BURST
    assert checksums == played("survival", [])[0]


def test_the_arena_has_no_pings():
    assert played("arena", [MapPing(0, "look", 5, 6)])[1] == []
