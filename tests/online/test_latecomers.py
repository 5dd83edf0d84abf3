"""Seats in a match that has begun, and a match that starts from a given state."""

import pytest
from msgspec.structs import replace
from support.line import CLEAN, ROUGH, Party

from riftrune.online.lobby import EMPTY, HostOptions, ResumedRun, assign_seats
from riftrune.online.messages import LobbySlot, PlayerPrefs

HELD, BOT = LobbySlot(1, "Ada"), LobbySlot(bot="master", weapon="claw")
BO, CY = (LobbySlot(name=name, is_kept=True, owner=name) for name in ("Bo", "Cy"))


@pytest.mark.parametrize(
    ("slots", "keys", "seats"),
    [
        ([HELD, BO, BOT, EMPTY], ["Di", "Ed", "Flo"], [3, 2, None]),
        ([BO, CY, EMPTY], ["Cy", "Di", "Bo"], [1, 2, 0]),
        ([BO, CY], ["Di", "Bo"], [None, 0]),
        ([BOT, BO, BO], ["Bo", "Bo", "Bo"], [1, 2, 0]),
    ],
)
def test_ones_own_seat_comes_first_then_an_empty_one_then_a_bots(slots, keys, seats):
    assert assign_seats(slots, [LobbySlot(9, "Bo", owner=key) for key in keys]) == seats


def running(seats, mode="tavern"):
    party = Party(seats, ticks=400, mode=mode, skip_countdown=True)
    party.host.options.waits_until_full = False
    party.join(CLEAN)
    party.play_to(30)
    return party, party.hosted.session.world


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["survival", "tavern"])
def test_a_latecomer_holds_a_seat_while_choosing_and_comes_in_with_the_last_choice(mode):
    party, world = running(2, mode)
    late = party.join(ROUGH, player_prefs=PlayerPrefs("Late"))
    party.tick(60)
    one_more = party.join(CLEAN)
    party.tick(30)
    assert (late.match, late.guest.lobby.slots[1].name) == (None, "Late")
    assert one_more.guest.ending.reason == "running"
    late.prefs = [PlayerPrefs("Late", "claw", ready=True)]
    assert len(party.finish()) == 1
    assert world.state.fighters[1].weapon == "claw"


def test_a_latecomer_who_leaves_or_would_rather_watch_frees_the_seat():
    party, _ = running(2)
    leaver = party.join(player_prefs=PlayerPrefs("Gone"))
    party.tick(20)
    leaver.guest.leave()
    party.tick(20)
    watcher = party.join(player_prefs=PlayerPrefs("Shy"))
    party.tick(20)
    watcher.prefs = []
    party.tick(20)
    player = party.join()
    party.tick(20)
    assert (watcher.match.own_seats, player.match.own_seats) == ((), (1,))


def test_who_has_left_for_good_gets_their_hero_back():
    party, world = running(3)
    first = party.join(player_prefs=PlayerPrefs("Bo", ready=True, role="healer"))
    party.tick(60)
    first.guest.leave()
    party.tick(30)
    again = party.join(
        player_prefs=PlayerPrefs("Bo", ready=True, role="tank"), identity=first.guest.identity
    )
    party.tick(60)
    assert (again.match.own_seats, world.mode.state.present) == ((1,), [0, 1])
    assert world.mode.state.party.heroes[1].role == "healer"


@pytest.mark.slow
def test_an_arena_latecomer_watches_and_plays_the_next_match():
    party = Party(3, ticks=120)
    party.host.options.waits_until_full = False
    party.join(), party.join()
    party.play_to(30)
    late = party.join(ROUGH)
    party.until(lambda: late.match or late.guest.ending)
    assert (late.guest.ending, late.match.own_seats) == (None, ())
    assert len(party.finish()) == 1
    party.until(lambda: late.match.own_seats == (2,), 300)


def test_a_latecomer_to_a_full_arena_gets_the_first_seat_that_comes_free():
    party = Party(2, ticks=120)
    stays, leaves = party.join(), party.join()
    party.play_to(30)
    late = party.join()
    stays.prefs = [PlayerPrefs("Slow")]
    party.finish()
    party.tick(30)
    assert [watcher.member for watcher in party.host.lobby.spectators] == [late.guest.member]
    leaves.guest.leave()
    party.tick(30)
    assert party.host.lobby.slots[1].member == late.guest.member


def test_a_role_that_does_not_exist_is_refused():
    party, _ = running(2)
    bard = party.join(player_prefs=PlayerPrefs(role="bard"))
    party.tick(20)
    assert bard.guest.ending.reason == "bad_peer"


@pytest.mark.slow
def test_a_resumed_match_goes_on_in_step_over_a_rough_line_and_the_next_is_a_new_one():
    earlier, world = running(3)
    earlier.join(player_prefs=PlayerPrefs("Bo", ready=True))
    earlier.play_to(200)
    ada, bo = (member.guest.identity for member in earlier.members)
    slots = replace(BO, owner=ada.fingerprint), replace(BO, owner=bo.fingerprint), EMPTY
    party = Party(mode="tavern")
    party.host.options = HostOptions.resuming(ResumedRun("old", earlier.hosted.setup, world, slots))
    party.host.options.last_tick = 600
    guests = [party.join(ROUGH, identity=identity) for identity in (None, bo, ada)]
    assert len(party.finish()) == 1
    assert [guest.match.own_seats for guest in guests] == [(2,), (1,), (0,)]
    assert [guest.match.session.resyncs for guest in guests] == [0, 0, 0]
    assert (world.state.tick, world.mode.state.present) == (600, [0, 1, 2])
    party.until(lambda: party.host.match)
    assert (party.hosted.run_id, party.hosted.session.world.state.tick) == ("", 0)
