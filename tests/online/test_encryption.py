"""What somebody on the line can read and do."""

from random import Random

import pytest
from support.line import CLEAN, Caller, Line, Party
from support.network_fuzz import secured_pair

from riftrune.content import mods
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.secure_link import REPLAY_WINDOW, SecureLink
from riftrune.online import messages
from riftrune.online.authenticator import Invite
from riftrune.online.host import Host
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.units import FPS


def flipped(data, bit):
    return (int.from_bytes(data) ^ 1 << bit % (8 * len(data))).to_bytes(len(data))


def outcome(party, member):
    party.until(lambda: member.guest.ending or member.guest.lobby, 20 * FPS)
    return member.guest.ending and member.guest.ending.reason


def test_a_recording_of_a_visit_holds_nothing_that_was_said(monkeypatch):
    party, recording, said, send = Party(ticks=60), [], [], SecureLink.send
    catalog = mods.catalog_with((Mod("moonlight", (("mod.toml", '[mod]\nname = "Moonlight"'),)),))
    plain, party.host = party.host.catalog, Host(catalog, party.host.options, "swordfish")
    monkeypatch.setattr(
        SecureLink, "send", lambda *call, **how: said.append(call[1]) or send(*call, **how)
    )
    prefs = PlayerPrefs("Annabelle", ready=True)
    ann = party.join(
        people=2,
        catalog=plain,
        player_prefs=prefs,
        password="swordfish",
        tap=lambda _, data, reliable: recording.append(data) or [data],
    )
    assert len(party.finish()) == 1
    wire, secrets = b"".join(recording), (b"Annabelle", b"Moonlight", ann.guest.token)
    assert all(secret in b"".join(said) for secret in secrets)
    keys = (each.identity.fingerprint.encode() for each in (ann.guest, party.host))
    for secret in (*secrets, *keys, b"swordfish", *(data for data in said if len(data) > 5)):
        assert secret not in wire


def test_replayed_reflected_and_altered_datagrams_change_nothing():
    def play(is_attacked):
        party, lots, seen = Party(ticks=90, skip_countdown=True), Random(1), []
        member, _ = party.join(), party.join()

        def attack(to_host, data, reliable):
            if reliable:
                return [data, data]
            seen.append(data)
            return [flipped(data, lots.randrange(999)), data, data, lots.choice(seen), data[:-1]]

        party.until(lambda: member.guest.lobby)
        if is_attacked:
            member.line.tap = attack
        link = member.link
        (checksum,) = party.finish()
        assert (member.link, member.guest.ending, member.match.session.resyncs) == (link, None, 0)
        return checksum, link.refused_packets > 300, member.hosts_link.refused_packets > 300

    checksum, *_ = play(False)
    assert play(True) == (checksum, True, True)


@pytest.mark.parametrize("to_host", [True, False])
def test_an_altered_message_ends_its_connection_and_the_guest_is_soon_back(to_host):
    party = Party(ticks=100)
    member, other = party.join(), party.join()
    party.play_to(10)
    link = member.link
    member.line.ends[not to_host].inject(b"\0\0\0\x09" + bytes(30), reliable=True)
    party.until(lambda: member.link is not link and member.guest.is_connected, FPS // 2)
    assert (len(party.finish()), member.guest.ending) == (1, None)
    assert (member.match.own_seats, other.match.session.stalled_ticks) == ((0,), 0)


@pytest.mark.parametrize("victim", range(1, 8))
def test_a_handshake_with_an_altered_message_is_given_up_and_made_anew(victim):
    party, sent = Party(), []

    def alter(to_host, data, reliable):
        sent.append(data)
        return [flipped(data, 9) if len(sent) == victim + 1 else data]

    member = party.join(tap=alter)
    first = member.link
    party.tick(40)
    assert (member.link is first, member.guest.is_connected) == (False, True)


def test_a_recorded_visit_cannot_be_played_to_the_host_again():
    party, recording = Party(), []
    member = party.join(tap=lambda to_host, data, _: recording.extend([data] * to_host) or [data])
    assert outcome(party, member) is None
    member.guest.leave()
    end = Line(party, CLEAN, member.line.address).dial()
    for data in recording:
        end.send(data, reliable=True)
        party.tick(3)
    assert (party.host.members, end.receive()[-1].kind) == ([], "closed")


def test_each_datagram_counts_once_in_any_order_unless_it_is_very_late():
    caller, listener = secured_pair()
    for number in range(REPLAY_WINDOW + 2):
        caller.send(str(number).encode(), reliable=False)
    sent = listener.transport.receive()
    listener.transport.inbox.extend([*reversed(sent), *sent])
    assert [int(e.data) for e in listener.receive()] == [*range(REPLAY_WINDOW + 1, 1, -1)]


@pytest.mark.parametrize(("kept", "kind"), [(None, "reliable"), (4 + 65535, "altered")])
def test_a_message_longer_than_noise_allows_arrives_whole_or_not_at_all(kept, kind):
    (caller, listener), message = secured_pair(), Random(1).randbytes(200_000)
    caller.send(message, reliable=True)
    (sent,) = listener.transport.receive()
    listener.transport.inbox.append(sent._replace(data=sent.data[:kept]))
    assert listener.receive() == [(kind, b"" if kept else message)]


class ManInTheMiddle:
    """Poses as the host with a key of his own, and passes everything on to the true one."""

    def __init__(self, party, victim_end, secret):
        self.to_host, self.overheard = Caller(party).listen(), []
        self.to_guest = SecureLink(victim_end, Identity())
        challenge, terms = self.to_host.heard
        self.to_guest.listen(*map(messages.encode, (challenge, messages.Terms(terms.mode, secret))))

    def tick(self):
        for sender, receiver in (
            (self.to_guest, self.to_host.link),
            (self.to_host.link, self.to_guest),
        ):
            for event in sender.receive():
                if event.kind == "reliable":
                    self.overheard.append(event.data)
                    receiver.send(event.data, reliable=True)


@pytest.mark.parametrize(("claim", "reason"), [("password", "password"), ("", "unproven")])
def test_a_man_in_the_middle_gets_no_seat_and_not_even_the_guests_name(monkeypatch, claim, reason):
    party, calls = Party(password="rune"), []
    with monkeypatch.context() as patch:
        patch.setattr(party.host, "accept", lambda end, invite: calls.append(end))
        member = party.join(password="rune", name="Annabelle")
    party.members.append(attacker := ManInTheMiddle(party, calls[0], claim))
    assert (outcome(party, member), party.host.members) == (reason, [])
    assert not any(b"Annabelle" in data for data in attacker.overheard)


def test_an_invite_code_takes_the_place_of_password_and_knock_until_it_expires():
    party, invite = Party(4, password="rune"), Invite("CODE")
    party.host.authenticator.lets_strangers_knock = True
    friend = party.join(invite=invite, password="CODE")
    assert outcome(party, friend) is None
    for wrong in ("", "rune"):
        assert outcome(party, party.join(invite=invite, password=wrong)) == "invite"
    invite.is_expired = True
    friend.guest.leave()
    assert outcome(party, party.join(invite=invite, password="CODE")) == "invite_expired"
    back = party.join(invite=invite, password="CODE", identity=friend.guest.identity)
    assert outcome(party, back) is None


def test_a_guest_says_nothing_to_a_host_whose_key_has_changed_until_it_is_trusted():
    party = Party()
    guest = party.join(host_key=Identity().fingerprint).guest
    party.tick(20 * FPS)
    assert (guest.changed_host_key, party.host.members) == (party.host.identity.fingerprint, [])
    guest.trust_host()
    party.until(lambda: guest.lobby, FPS)


def test_a_guest_who_reconnects_to_another_key_leaves():
    party = Party()
    member = party.join(people=2)
    party.play_to(5)
    member.line.ends[1].close()
    party.host = Host(party.host.catalog, party.host.options)
    party.until(lambda: member.guest.ending, FPS)
    assert (member.guest.ending.reason, party.host.members) == ("other_host", [])
