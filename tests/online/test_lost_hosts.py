"""A host that dies, hangs or starts anew, and a run whose players are all gone."""

import pytest
from support import line
from support.line import Party

from riftrune.content import mods
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.online.host import Host
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.units import FPS

MOD = (Mod("m", (("mod.toml", '[mod]\nname = "M"'),)),)


def playing(mode="arena", guests=2):
    party = Party(2, ticks=100_000, mode=mode)
    party.host.options.waits_until_full = guests == 2
    members = [party.join() for _ in range(guests)]
    party.play_to(30)
    return party, members


def restart(party, mode, catalog=None):
    for member in party.members:
        member.line.ends[1].close()
    options = HostOptions(MODE_SPECS[mode].online_rules, 2, seed=2, last_tick=90)
    party.host, party.hosted = (
        Host(catalog or party.host.catalog, options, "", party.host.identity),
        None,
    )


@pytest.mark.slow
@pytest.mark.parametrize(("before", "after"), [("arena", "arena"), ("arena", "survival")])
def test_the_guests_of_a_restarted_host_play(before, after):
    party, members = playing(before)
    restart(party, after)
    party.until(lambda: party.hosted, 5 * FPS)
    assert len(party.finish()) == 1
    assert [member.match.own_seats for member in members] == [(0,), (1,)]


@pytest.mark.slow
def test_a_guest_who_finds_a_restarted_host_playing_already_comes_in_late():
    party, (_, slow) = playing("survival")
    slow.prefs = [PlayerPrefs("Slow")]
    restart(party, "survival")
    party.host.options.last_tick = 600
    slow.line.down_since = party.now
    party.until(lambda: party.hosted, 5 * FPS)
    slow.line.down_since = None
    party.until(lambda: slow.guest.is_connected, 5 * FPS)
    party.tick(10)
    slow.prefs = [PlayerPrefs("Slow", ready=True)]
    party.until(lambda: party.hosted.session.is_held_by_person(1), 2 * FPS)


@pytest.mark.slow
def test_the_guests_of_a_host_that_restarts_with_a_mod_play_with_it():
    party, members = playing()
    restart(party, "arena", mods.catalog_with(MOD))
    party.until(lambda: party.hosted, 5 * FPS)
    assert len(party.finish()) == 1
    assert [member.guest.catalog.mods for member in members] == [MOD, MOD]


@pytest.mark.parametrize("is_in_match", [True, False])
def test_a_silent_host_is_noticed_within_ten_seconds(is_in_match, monkeypatch):
    monkeypatch.setattr(line, "TIMEOUT_MS", 60_000)
    party = Party(2)
    member = party.join()
    if is_in_match:
        party.join()
    party.tick(2 * FPS)
    assert (member.guest.is_connected, member.guest.is_playing) == (True, is_in_match)
    party.host.tick = lambda: None
    party.until(lambda: not member.guest.is_connected, 10 * FPS)
    assert member.guest.ending == (None if is_in_match else ("lost", "", ""))


def test_a_guest_who_calls_again_before_the_host_has_missed_them_keeps_their_hero():
    party, (member,) = playing("survival", guests=1)
    member.line.ends[0].receive = lambda: [line.LinkEvent("closed")]
    member.line.ends[0].close = lambda: None
    party.tick(4 * FPS)
    assert (len(party.host.members), member.match.own_seats) == (1, (0,))
    assert party.hosted.session.is_held_by_person(0)


@pytest.mark.parametrize("how", ["leaves", "drops out"])
def test_a_run_stands_still_until_one_of_its_players_is_back(how):
    party, (member,) = playing("survival", guests=1)
    world, player_prefs = party.hosted.session.world, member.prefs[0]
    if how == "leaves":
        member.guest.leave()
    else:
        member.line.down_since = party.now
    party.members.remove(member)
    party.tick(70 * FPS)
    assert (party.host.match is party.hosted, world.state.tick < FPS) == (True, True)
    watcher = party.join(people=0)
    party.tick(FPS)
    assert (watcher.guest.lobby.is_paused, world.state.tick < FPS) == (True, True)
    again = party.join(player_prefs=player_prefs, identity=member.guest.identity)
    party.until(lambda: world.state.tick > 2 * FPS, 3 * FPS)
    assert (again.match.own_seats, party.hosted.session.is_held_by_person(0)) == ((0,), True)
