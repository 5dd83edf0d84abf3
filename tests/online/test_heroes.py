"""Seats, heroes and kicks belong to keys, and a name is only a label."""

from itertools import permutations

import pytest
from msgspec.structs import replace
from support.line import Party

from riftrune.engine.transport.identity import Identity
from riftrune.online.lobby import HostOptions, ResumedRun
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.units import FPS

NAMELESS, ANN, BO = (PlayerPrefs(name, ready=True) for name in ("", "Ann", "Bo"))


def run_of(*players, seats=4, identity=None):
    party = Party(seats, ticks=100_000, mode="survival")
    party.host.options.waits_until_full = False
    members = [party.join(player_prefs=prefs, identity=identity) for prefs in players]
    party.play_to(5)
    return party, members


def leave(party, *members):
    for member in members:
        member.guest.leave()
        party.members.remove(member)
    party.tick(3)


def seats_of(party, member):
    party.until(lambda: member.match or member.guest.ending, 3 * FPS)
    return member.guest.ending.reason if member.guest.ending else member.match.own_seats


def saved_without_keys(*players, password=""):
    earlier, _ = run_of(*players, seats=len(players) + 1)
    match, party = earlier.hosted, Party(mode="survival", password=password)
    slots = [replace(s, member=None, is_kept=s.member is not None, owner="") for s in match.slots]
    slots = [slot if slot.is_kept else type(slot)() for slot in slots]
    run = ResumedRun("old", match.setup, match.session.world, tuple(slots))
    party.host.options = HostOptions.resuming(run)
    return party


@pytest.mark.slow
def test_nameless_guests_return_in_any_order_from_any_address_to_their_own_heroes():
    party, members = run_of(NAMELESS, NAMELESS, NAMELESS)
    keys = {member.match.own_seats: member.guest.identity for member in members}
    for visit, order in enumerate(permutations(keys)):
        leave(party, *party.members)
        for seats in order:
            back = party.join(
                player_prefs=NAMELESS, identity=keys[seats], address=f"10.1.1.{visit}"
            )
            assert seats_of(party, back) == seats


def test_a_stranger_with_an_absent_players_name_and_address_never_gets_their_hero():
    party, (_, ann) = run_of(BO, ANN, seats=3)
    leave(party, ann)
    strangers = [party.join(player_prefs=ANN, address=ann.line.address) for _ in range(2)]
    assert [seats_of(party, each) for each in strangers] == [(2,), "reserved"]
    assert seats_of(party, party.join(player_prefs=NAMELESS, identity=ann.guest.identity)) == (1,)


def test_a_kick_bars_the_one_kicked_under_any_name_and_address_but_not_their_housemate():
    party, (_, rude) = run_of(BO, ANN)
    party.host.kick(rude.guest.member)
    again = party.join(player_prefs=BO, identity=rude.guest.identity, address="10.7.7.7")
    housemate = party.join(player_prefs=ANN, address=rude.line.address)
    assert (seats_of(party, again), seats_of(party, housemate)) == ("kicked", (2,))


def test_two_copies_with_one_key_play_side_by_side_and_a_kick_spares_the_other():
    key = Identity()
    party, (ann, bo) = run_of(ANN, BO, identity=key)
    leave(party, ann, bo)
    bo, ann = (party.join(player_prefs=prefs, identity=key) for prefs in (BO, ANN))
    assert (seats_of(party, ann), seats_of(party, bo)) == ((0,), (1,))
    party.host.kick(bo.guest.member)
    ann.line.ends[1].close()
    party.until(lambda: not ann.guest.is_connected, FPS)
    party.until(lambda: ann.guest.is_connected, FPS)
    assert (bo.guest.ending.reason, ann.match.own_seats) == ("kicked", (0,))


def test_a_second_copy_does_not_displace_one_that_is_still_choosing():
    party, _ = run_of(ANN)
    choosing = party.join(player_prefs=PlayerPrefs("Bo"))
    party.tick(FPS)
    assert seats_of(party, party.join(identity=choosing.guest.identity)) == (1,)
    assert choosing.guest.is_connected


def test_a_hero_changes_hands_only_when_the_host_hands_it_over():
    party, (_, ann) = run_of(BO, ANN, seats=2)
    party.host.heroes.can_ask_host = True
    leave(party, ann)
    heir = party.join()
    party.tick(FPS // 2)
    assert (heir.match, heir.guest.lobby.spectators[0].member) == (None, heir.guest.member)
    party.host.heroes.hand_over(1, party.host.choosing[0])
    assert seats_of(party, heir) == (1,)
    leave(party, heir)
    party.host.heroes.can_ask_host = False
    assert seats_of(party, party.join(identity=ann.guest.identity)) == "reserved"


def test_one_who_waits_for_a_hero_does_not_keep_its_owner_out():
    party, (_, ann) = run_of(BO, ANN, seats=2)
    party.host.heroes.can_ask_host = True
    leave(party, ann)
    waiting = party.join(player_prefs=ANN)
    party.tick(15)
    assert seats_of(party, party.join(identity=ann.guest.identity)) == (1,)
    assert waiting.match is None


def test_a_run_from_before_keys_asks_the_host_once_who_is_who():
    party = saved_without_keys(NAMELESS, ANN, BO)
    heroes = party.host.heroes
    heroes.can_ask_host = True
    own = party.join(player_prefs=NAMELESS, identity=party.host.identity)
    ann, stranger = party.join(player_prefs=NAMELESS), party.join(player_prefs=BO)
    assert seats_of(party, own) == (0,)
    assert [heroes.is_unidentified(member) for member in party.host.choosing] == [True, True]
    heroes.hand_over(1, party.host.choosing[0])
    heroes.mark_as_new(party.host.choosing[1])
    assert (seats_of(party, ann), seats_of(party, stranger), heroes.unowned) == ((1,), (3,), [2])
    leave(party, ann)
    assert seats_of(party, party.join(identity=ann.guest.identity)) == (1,)


@pytest.mark.parametrize(
    ("prefs", "password", "address", "seats"),
    [
        (ANN, "", "10.0.0.1", (3,)),
        (ANN, "rune", "10.0.0.1", (2,)),
        (ANN, "", "127.0.0.1", (2,)),
        (NAMELESS, "", "127.0.0.1", (3,)),
    ],
)
def test_without_a_window_old_heroes_go_by_a_unique_name_to_trusted_guests(
    prefs, password, address, seats
):
    party = saved_without_keys(NAMELESS, NAMELESS, ANN, password=password)
    guest = party.join(player_prefs=prefs, password=password, address=address)
    assert seats_of(party, guest) == seats
