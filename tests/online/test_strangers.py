"""Knocking, and the limits on those whom the host does not know."""

import pytest
from support.line import CLEAN, Caller, Line, Party

from riftrune.content import mods
from riftrune.online import authenticator, handshake, messages
from riftrune.online.host import Host
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.units import FPS


def with_knocking(**options):
    party = Party(**options)
    party.host.authenticator.lets_strangers_knock = True
    return party


def outcome(party, member):
    guest = member.guest
    party.until(lambda: guest.ending or guest.lobby or guest.is_knocking, FPS)
    return guest.ending.reason if guest.ending else "knocks" if guest.is_knocking else "in"


def answer(party, lets_in):
    party.host.handshake.answer(party.host.handshake.knocks[0], lets_in)
    party.tick(10)


def test_who_knocks_gets_neither_lobby_nor_mods_until_the_host_lets_them_in():
    party, mod = Party(), Mod("m", (("mod.toml", '[mod]\nname = "M"'),))
    plain, party.host = party.host.catalog, Host(mods.catalog_with((mod,)), party.host.options)
    party.host.authenticator.lets_strangers_knock = True
    caller = Caller(party).listen().say(messages.Hello(messages.Versions.of(plain))).listen(FPS)
    assert [type(each).__name__ for each in caller.heard] == ["Challenge", "Terms", "Knocked"]
    answer(party, False)
    guest = party.join(catalog=plain, name="Bo").guest
    party.tick(30 * FPS)
    assert ([each.name for each in party.host.handshake.knocks], guest.lobby) == (["Bo"], None)
    answer(party, True)
    assert (guest.catalog.mods, guest.is_connected) == ((mod,), True)


@pytest.mark.parametrize(
    ("lets_in", "first", "again"), [(True, "in", "in"), (False, "declined", "kicked")]
)
def test_the_hosts_answer_holds_for_that_key(lets_in, first, again):
    party = with_knocking()
    member = party.join()
    assert outcome(party, member) == "knocks"
    answer(party, lets_in)
    assert outcome(party, member) == first
    member.guest.leave()
    assert outcome(party, party.join(identity=member.guest.identity)) == again
    assert outcome(party, party.join(address=member.line.address)) == "knocks"


def test_the_password_spares_the_knock_and_a_wrong_one_is_refused():
    party = with_knocking(password="rune")
    outcomes = [outcome(party, party.join(password=typed)) for typed in ("rune", "ruin", "")]
    assert outcomes == ["in", "password", "knocks"]


def test_only_a_few_knock_at_once_and_not_for_ever():
    party = with_knocking()
    addresses = ["10.1.1.1"] * handshake.MAX_KNOCKS + ["10.2.2.2", "10.3.3.3"]
    outcomes = [outcome(party, party.join(address=address)) for address in addresses]
    assert outcomes == ["knocks"] * (handshake.MAX_KNOCKS - 1) + ["busy", "knocks", "busy"]
    party.tick(handshake.KNOCK_TICKS + 5)
    assert party.members[0].guest.ending.reason == "unanswered"


def test_guesses_from_many_addresses_are_limited_together_but_a_seated_player_gets_back(
    monkeypatch,
):
    monkeypatch.setattr(authenticator, "GUESSES_PER_HOST", 3)
    party = Party(ticks=1000, password="rune")
    seated = party.join(people=2, password="rune")
    party.play_to(1)
    party.members.remove(seated)
    party.tick(FPS // 2)
    guesses = [outcome(party, party.join(password="x")) for _ in range(4)]
    assert guesses == ["password"] * 3 + ["barred"]
    back = party.join(people=2, password="rune", identity=seated.guest.identity)
    party.until(lambda: back.match, FPS)
    assert back.match.own_seats == (0, 1)


def test_callers_who_were_let_in_and_then_dawdle_keep_no_seated_player_out():
    party, mod = Party(), Mod("m", (("mod.toml", '[mod]\nname = "M"'),))
    plain, party.host = party.host.catalog, Host(mods.catalog_with((mod,)), party.host.options)
    seated = party.join(people=2)
    party.play_to(1)
    dawdlers = [Caller(party, f"10.5.5.{number}") for number in range(handshake.MAX_CALLERS)]
    party.members += dawdlers
    party.tick(8)
    for caller in dawdlers:
        caller.link.send(messages.encode(messages.Hello(messages.Versions.of(plain))), True)
    party.tick(4)
    old = seated.link
    seated.line.ends[1].close()
    party.until(lambda: seated.link is not old and seated.guest.is_connected, FPS)
    assert [caller.goodbye for caller in dawdlers].count("busy") == 1


@pytest.mark.parametrize("is_silent", [True, False])
def test_a_flood_from_a_seated_players_address_is_refused_and_they_still_get_back(is_silent):
    party = Party(ticks=120)
    seated, other = party.join(), party.join()
    party.play_to(1)
    flood = []
    for tick in range(80):
        if is_silent:
            flood.append(Line(party, CLEAN, seated.line.address).dial())
        else:
            flood.append(Caller(party, seated.line.address))
            party.members.append(flood[-1])
        if tick == 60:
            seated.line.ends[1].close()
        party.tick()
    party.members[2:] = []
    assert (seated.guest.is_connected, other.match.session.stalled_ticks) == (True, 0)
    if is_silent:
        refusals = [any(b"busy" in event.data for event in end.receive()) for end in flood]
    else:
        refusals = [caller.goodbye == "busy" for caller in flood]
    assert sum(refusals) > len(flood) - 2 * handshake.MAX_CALLERS
    assert len(party.finish()) == 1
