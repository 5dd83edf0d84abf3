"""The targets for bad lines, through the seeded link."""

from collections import Counter
from random import Random

import pytest
from support.line import AWFUL, CLEAN, ENET_BYTES, ROUGH, End, Faults, Party

from riftrune.online.simulation import event_key
from riftrune.sim import buttons, events
from riftrune.sim.units import FPS, ONE


def party_of(*lines, **options):
    party = Party(len(lines), **options)
    return party, [party.join(faults) for faults in lines]


def kbit_per_second(end, ticks):
    return end.unreliable_bytes * 8 / 1000 / (ticks / FPS)


def check_nearly_every_input_counted_as_pressed(member, ticks):
    sync_layer, (seat,) = member.match.sync_layer, member.match.own_seats
    own, counted = sync_layer.local_queues[seat], sync_layer.queues[seat]
    assert sum(own.at(tick) != counted.at(tick) for tick in range(1, ticks + 1)) < ticks / 200


def check_no_event_was_lost_and_no_final_one_false(member, true_events):
    finals = [event for event in true_events if event.is_final]
    assert any(isinstance(event, events.Death) for event in finals)
    assert [event for event in member.news if event.is_final] == finals
    true, shown = (Counter(map(event_key, each)) for each in (true_events, member.news))
    assert not true - shown
    assert (shown - true).total() < true.total() / 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_four_on_rough_lines_agree_hardly_stall_and_lose_no_input_or_event(seed):
    party, members = party_of(*[ROUGH] * 4, ticks=2400, seed=seed)
    true_events = []
    party.until(lambda: party.hosted)
    party.hosted.session.listeners.append(lambda world, inputs, new: true_events.extend(new))
    assert len(party.finish()) == 1
    for member in members:
        assert member.match.session.resyncs == 0
        assert member.match.session.stalled_ticks < 24
        assert member.match.sync_layer.rollbacks > 50
    check_nearly_every_input_counted_as_pressed(members[0], 2400)
    check_no_event_was_lost_and_no_final_one_false(members[0], true_events)


@pytest.mark.slow
def test_a_whole_match_finishes_on_awful_lines():
    party, _ = party_of(AWFUL, AWFUL, ticks=100_000, best_of=1)
    assert len(party.finish()) == 1
    assert party.hosted.session.world.mode.state.phase == "score"


@pytest.mark.slow
def test_a_guest_stops_at_the_end_of_the_match_even_if_the_hosts_word_of_it_is_late(monkeypatch):
    party, (member, _) = party_of(CLEAN, CLEAN, ticks=100_000, best_of=1)
    party.play_to(1)
    with monkeypatch.context() as patch:
        patch.setattr(member.line.ends[1], "_send_held", lambda: None)
        party.until(lambda: party.hosted.session.is_over)
        party.tick(30)
    assert len(party.finish()) == 1
    assert (member.match.session.resyncs, member.match.session.stalled_ticks) == (0, 0)


def test_a_match_that_ends_only_for_one_guest_goes_on_for_them():
    party, (altered, _) = party_of(ROUGH, ROUGH)
    party.play_to(203)
    state = altered.match.sync_layer.confirmed.mode.state
    state.phase, state.winner = "score", 0
    assert party.until(lambda: altered.match.session.resyncs) < FPS
    assert len(party.finish()) == 1


@pytest.mark.slow
def test_one_awful_line_does_not_stall_the_others():
    party, (good, other, _) = party_of(CLEAN, Faults(100, 5), Faults(700, 100, 0.4), ticks=1200)
    assert len(party.finish()) == 1
    assert good.match.session.stalled_ticks == other.match.session.stalled_ticks == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faults", "overhead"),
    [(CLEAN, ENET_BYTES), (ROUGH, ENET_BYTES), (AWFUL, ENET_BYTES), (ROUGH, 40)],
)
def test_four_who_change_buttons_and_aim_on_every_frame_stay_under_48_kbit(
    faults, overhead, monkeypatch
):
    monkeypatch.setattr(End, "overhead_bytes", overhead)  # iroh's is 40
    party, members = party_of(*[faults] * 4, ticks=600)
    lots = Random(3)
    for member in members:
        member.new_player = lambda match, seat: lambda world: lots.getrandbits(23)
    party.until(lambda: party.hosted)
    ticks = party.until(lambda: party.hosted.session.is_over)
    assert max(kbit_per_second(end, ticks) for m in members for end in m.line.ends) < 46
    assert len(party.finish()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [5, 20])
def test_after_an_outage_a_player_is_back_in_their_seat_and_the_others_never_stop(seconds):
    party, (lost, *others) = party_of(ROUGH, CLEAN, CLEAN, ticks=(seconds + 12) * FPS, best_of=7)
    party.play_to(200)
    (seat,), session = lost.match.own_seats, party.hosted.session
    lost.line.down_since = party.now
    party.tick(seconds * FPS)
    assert not session.is_held_by_person(seat)
    assert others[0].match.slots[seat].is_away
    lost.line.down_since = None
    assert party.until(lambda: session.is_held_by_person(seat)) < 4 * FPS
    assert len(party.finish()) == 1
    assert [other.match.session.stalled_ticks for other in others] == [0, 0]


@pytest.mark.slow
def test_a_restarted_player_gets_their_seat_back_by_their_key_and_nobody_else_does():
    party, (stays, killed) = party_of(CLEAN, ROUGH, ticks=1200)
    party.play_to(300)
    party.members.remove(killed)
    party.tick(2 * FPS)
    stranger = party.join(player_prefs=killed.prefs[0])
    party.until(lambda: stranger.match)
    assert stranger.match.own_seats == ()
    again = party.join(ROUGH, identity=killed.guest.identity)
    party.until(lambda: again.match and party.hosted.session.is_held_by_person(1))
    assert again.match.own_seats == killed.match.own_seats
    assert len(party.finish()) == 1
    assert stays.match.session.stalled_ticks == 0


def test_the_same_key_does_not_take_the_seat_of_somebody_who_is_playing():
    party, (first, _) = party_of(CLEAN, CLEAN)
    party.play_to(100)
    twin = party.join(identity=first.guest.identity)
    party.until(lambda: twin.match)
    assert (twin.match.own_seats, first.guest.is_connected) == ((), True)


@pytest.mark.slow
def test_a_seat_is_kept_for_a_minute_and_then_goes_to_a_bot():
    party, (_, gone) = party_of(CLEAN, CLEAN, ticks=10_000, best_of=7, lives=99)
    party.play_to(60)
    party.members.remove(gone)
    gone.line.down_since = party.now
    party.tick(59 * FPS)
    assert party.hosted.slots[1].bot is None
    party.tick(2 * FPS)
    assert party.hosted.slots[1].bot == "normal"


def alter_health(world):
    world.bodies.at[1].max_hp += ONE


def alter_magic(world):
    world.state.fighters[0].materials += 7


def alter_score(world):
    world.mode.state.standings[1].tally.falls += 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("alter", "field"),
    [
        (alter_health, "bodies[1].max_hp"),
        (alter_magic, "state.fighters[0].materials"),
        (alter_score, "mode.standings[1].tally.falls"),
    ],
)
def test_an_altered_state_is_back_in_step_within_a_second_and_the_report_names_the_field(
    alter, field
):
    party, (altered, other) = party_of(ROUGH, ROUGH)
    party.play_to(203)
    alter(altered.match.sync_layer.confirmed)
    assert party.until(lambda: altered.match.desyncs) < FPS
    assert altered.match.desyncs[0].differences[0].field == field
    assert len(party.finish()) == 1
    assert (altered.match.session.resyncs, other.match.session.resyncs) == (1, 0)


def test_a_state_altered_on_the_last_frames_still_ends_with_the_hosts_checksum():
    party, (altered, _) = party_of(CLEAN, CLEAN, ticks=305)
    party.until(lambda: altered.match and altered.match.sync_layer.confirmed.state.tick > 300)
    alter_magic(altered.match.sync_layer.confirmed)
    assert len(party.finish()) == 1


@pytest.mark.slow
def test_spectators_come_at_any_time_and_go_unnoticed():
    party, players = party_of(CLEAN, CLEAN, ticks=900)
    party.play_to(300)
    spectators = [party.join(ROUGH, people=0) for _ in range(9)]
    party.play_to(500)
    assert Counter(w.guest.ending and w.guest.ending.reason for w in spectators) == {
        None: 8,
        "full": 1,
    }
    dropped = next(watcher for watcher in spectators if watcher.match)
    dropped.line.down_since = party.now
    party.members.remove(dropped)
    assert len(party.finish()) == 1
    assert [player.match.session.stalled_ticks for player in players] == [0, 0]


def test_two_players_share_a_connection_and_a_bot_runs_on_the_host():
    party = Party(4)
    party.host.options.bots = ["master"]
    pair, single = party.join(ROUGH, people=2), party.join()
    assert len(party.finish()) == 1
    assert (len(pair.match.own_seats), len(single.match.own_seats)) == (2, 1)
    assert any(pair.match.sync_layer.queues[3].since(0, 600).values)


@pytest.mark.slow
def test_everyone_plays_the_same_frame_at_the_same_time_even_with_a_fast_clock():
    party, (near, far, hasty) = party_of(CLEAN, ROUGH, CLEAN, ticks=2000)
    for tick in range(1500):
        party.tick()
        if tick % 30 == 0:
            hasty.tick()
    for member in (near, far, hasty):
        assert abs(member.match.sync_layer.tick - party.hosted.session.clock) <= 2


def test_the_delay_follows_the_ping():
    party, members = party_of(CLEAN, Faults(80), AWFUL)
    party.play_to(1)
    assert [member.match.session.delay_frames for member in members] == [2, 3, 4]


def test_a_rollback_over_a_sound_plays_it_exactly_once():
    party, (swinger, fidgeter) = party_of(ROUGH, ROUGH, ticks=400, skip_countdown=True)
    swinger.new_player = lambda *_: lambda world: buttons.B * (world.state.tick % 60 == 30)
    fidgeter.new_player = lambda *_: lambda w: (buttons.LEFT, buttons.RIGHT)[w.state.tick % 2]
    party.finish()
    assert swinger.match.sync_layer.rollbacks > 100
    for member in (swinger, fidgeter):
        assert sum(isinstance(event, events.Swing) for event in member.news) == 7


def test_a_tap_that_comes_too_late_still_counts():
    party, (late, _) = party_of(Faults(400), CLEAN, ticks=400, skip_countdown=True)
    late.new_player = lambda *_: lambda world: buttons.B * (world.state.tick == 200)
    party.finish()
    assert sum(isinstance(event, events.Swing) for event in party.members[1].news) == 1
