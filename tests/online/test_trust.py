"""The handshake, the lobby, and peers that break the rules."""

from copy import copy

import pytest
from msgspec import msgpack
from msgspec.structs import replace
from support.line import Caller, Party

from riftrune.engine.rollback import packets
from riftrune.engine.rollback.input_queue import InputRun
from riftrune.online import authenticator, messages
from riftrune.online.handshake import HELLO_TICKS
from riftrune.online.messages import PlayerPrefs, encode
from riftrune.online.simulation import PACKETS
from riftrune.sim import buttons


def ending_of(party, member):
    party.until(lambda: member.guest.ending or member.guest.lobby)
    return member.guest.ending and member.guest.ending.reason


@pytest.mark.parametrize(("name", "reason"), [("PROTOCOL", "protocol"), ("RULES_VERSION", "rules")])
def test_another_version_is_refused_with_both_numbers(monkeypatch, name, reason):
    party, own = Party(), getattr(messages, name)
    monkeypatch.setattr(messages, name, 99)
    member = party.join()
    party.until(lambda: member.guest.ending, 60)
    assert member.guest.ending == (reason, own, 99)


def test_other_content_is_refused_by_both_sides():
    party = Party()
    other = copy(party.host.catalog)
    other.digest = "0123"
    assert ending_of(party, party.join(catalog=other)) == "content"
    assert (
        Caller(party).listen().say(messages.Hello(messages.Versions.of(other))).goodbye == "content"
    )


def test_the_password_lets_in_and_never_travels(monkeypatch):
    party, sent = Party(password="Rüne"), []
    monkeypatch.setattr(messages, "encode", lambda m: sent.append(encode(m)) or sent[-1])
    assert ending_of(party, party.join()) == "password"
    assert ending_of(party, party.join(password="Rune")) == "password"
    assert ending_of(party, party.join(password="Ru\u0308ne")) is None
    assert sent and not any("Rüne".encode() in data or b"Ru\xcc" in data for data in sent)

    share, hello = (
        messages.decode_to_host([data for data in sent if kind in data][-1])
        for kind in (b"PakeStart", b"Hello")
    )
    assert Caller(party).listen().say(hello).goodbye == "password"
    assert Caller(party).listen().say(share).say(hello).goodbye == "password"


def test_guessing_passwords_bars_the_address_for_a_while():
    party = Party(password="rune")
    for _ in range(authenticator.GUESSES):
        assert ending_of(party, party.join(address="10.1.1.1", password="x")) == "password"
    assert ending_of(party, party.join(address="10.1.1.1", password="rune")) == "barred"
    assert ending_of(party, party.join(address="10.1.1.2", password="rune")) is None
    party.tick(authenticator.QUOTA_TICKS)
    assert ending_of(party, party.join(address="10.1.1.1", password="rune")) is None


def test_the_lobby_shows_names_titles_pings_and_readiness_and_the_host_can_kick():
    party = Party(3)
    first = party.join(player_prefs=PlayerPrefs(" Ada\n\x1b[0m ", "claw", ("title.smith",)))
    party.tick(10)
    second = party.join(address="10.2.2.2")
    party.tick(130)
    ada, other = second.guest.lobby.slots
    assert (ada.name, ada.weapon, ada.outfit) == ("Ada [0m", "claw", ("title.smith",))
    assert (ada.ready, other.ready, first.guest.pings[other.member]) == (False, True, 30)
    party.host.kick(other.member)
    party.tick(20)
    assert (second.guest.ending.reason, len(first.guest.lobby.slots)) == ("kicked", 1)
    assert ending_of(party, party.join(identity=second.guest.identity)) == "kicked"


def test_a_full_game_refuses_and_takes_no_more_from_those_inside():
    party = Party(2)
    pair = party.join(people=2, player_prefs=PlayerPrefs())
    assert ending_of(party, pair) is None
    assert ending_of(party, party.join()) == "full"
    pair.prefs *= 2
    party.tick(20)
    assert len(pair.guest.lobby.slots) == 2


@pytest.mark.slow
def test_a_host_runs_match_after_match():
    party = Party(ticks=100)
    members = [party.join(), party.join()]
    party.until(lambda: all(m.match and m.match.number == 3 for m in members), 1000)
    assert len(party.finish()) == 1


def test_when_the_host_leaves_the_guests_are_told():
    party = Party()
    members = [party.join(), party.join()]
    party.play_to(50)
    party.host.close()
    party.tick(10)
    assert [member.guest.ending.reason for member in members] == ["host_left"] * 2


def test_a_caller_who_says_nothing_is_dropped():
    party = Party()
    assert Caller(party).listen(HELLO_TICKS + 10).goodbye == "bad_peer"


def packet(acks, runs):
    return PACKETS.encode_client(packets.ClientPacket(1, acks, runs))


@pytest.mark.parametrize(
    ("data", "reliable"),
    [
        (b"\xc1", True),
        (b"\x91" * 4000, True),
        (msgpack.encode({"type": "Choose", "prefs": [{"name": "x" * 17}]}), True),
        (msgpack.encode({"type": "Choose", "prefs": [{}] * 5}), True),
        (encode(messages.Choose((PlayerPrefs(weapon="bazooka"),))), True),
        (encode(messages.Goodbye("kicked")), True),
        (b"\xff" * 30, False),
        (packet([0], [InputRun(0, [])]), False),
        (packet([0, 0], [InputRun(200, [buttons.B])] * 2), False),
    ],
    ids=range(9),
)
def test_a_malformed_peer_is_dropped_and_the_match_goes_on(data, reliable):
    party = Party(ticks=200)
    honest, crooked = party.join(), party.join()
    party.play_to(100)
    crooked.link.send(data, reliable)
    assert len(party.finish()) == 1
    assert (crooked.guest.ending.reason, honest.match.session.stalled_ticks) == ("bad_peer", 0)


@pytest.mark.slow
def test_a_guest_leaves_a_host_that_starts_one_match_upon_another():
    party = Party()
    member = party.join(people=2)
    party.play_to(1)
    for number in range(2, 1000):
        start = messages.Start(number, party.hosted.setup, tuple(party.hosted.slots), (), 600, b"")
        member.hosts_link.send(encode(start), reliable=True)
    party.tick(2)
    assert (member.guest.ending.reason, member.match.number < 20) == ("bad_host", True)


def test_a_guest_cannot_send_the_hosts_bits_or_far_ahead():
    party = Party(ticks=300)
    crooked, _ = party.join(), party.join()
    party.play_to(100)
    party.members.remove(crooked)
    for after in (110, 10**6):
        crooked.link.send(packet([0, 0], [InputRun(after, [buttons.INPUT_BITS] * 9)]), False)
    party.play_to(200)
    runs = party.hosted.session.packet(1, [100, 10**6], 60).runs
    assert max(runs[0].values) == buttons.PLAYER_BITS
    assert party.hosted.session.packet(1, [10**6] * 2, 60).runs[0].end < 260


def test_asking_for_snapshots_again_and_again_gets_few():
    party = Party(ticks=700)
    greedy, _ = party.join(), party.join()
    party.play_to(10)
    for _ in range(600):
        greedy.link.send(encode(messages.AskForSnapshot()), reliable=True)
        party.tick()
    assert greedy.match.session.resyncs == 5


@pytest.mark.parametrize(
    "spoil",
    [
        lambda start: replace(start, setup=replace(start.setup, arena="nowhere")),
        lambda start: replace(start, own_seats=(3,)),
        lambda start: replace(start, slots=()),
        lambda start: replace(start, snapshot=b"nonsense"),
    ],
)
def test_a_guest_leaves_a_host_that_sends_nonsense(spoil):
    party = Party()
    member, _ = party.join(), party.join()
    party.play_to(10)
    start = messages.Start(7, party.hosted.setup, tuple(party.hosted.slots), (0,), 600, b"")
    member.hosts_link.send(encode(spoil(start)), reliable=True)
    party.tick(10)
    assert member.guest.ending.reason == "bad_host"
