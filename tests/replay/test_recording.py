"""What is recorded plays back as it was."""

from contextlib import closing
from random import Random

import numpy as np
import pytest
from support.replay_fuzz import parts_of
from support.replay_tour import BRAWL, NAMES, bot_session, record

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import new_world
from riftrune.match.session import Session
from riftrune.modes.arena.rules.state import ArenaSetup, RoundEnded
from riftrune.modes.versus.rules.state import Entrant
from riftrune.replay.files import chunks
from riftrune.replay.files.reader import Replay
from riftrune.replay.files.recorder import Recorder
from riftrune.replay.inspection import verify
from riftrune.replay.playback import Playback
from riftrune.replay.track.columns import pack_ints, unpack_ints
from riftrune.sim import buttons
from riftrune.sim.events import Death
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import step


def seen(world):
    rows = (world.tables[name].words.tobytes() for name in ("bodies", "shots", "tiles"))
    return (*rows, world.state, world.mode.state)


def test_each_frame_has_the_rows_state_and_events_of_the_match(match):
    playback = Playback(Replay(match.path), built_in_catalog())
    world = new_world(built_in_catalog(), BRAWL)
    assert seen(playback.world) == seen(world)
    for snapshot, events in zip(match.snapshots, match.events, strict=True):
        world.restore(snapshot)
        assert (playback.advance(), seen(playback.world)) == (events, seen(world))
    assert playback.position == playback.frames


def test_a_seek_in_either_direction_lands_on_the_recorded_frame(match):
    replay, world = Replay(match.path), new_world(built_in_catalog(), BRAWL)
    playback = Playback(replay, built_in_catalog())
    edges = [span.end + off for span in replay.spans[:-1] for off in (1, 0, -1)]
    for position in [*edges, *Random(1).sample(range(1, 1501), 40), 1500]:
        playback.seek(position)
        world.restore(match.snapshots[position - 1])
        assert seen(playback.world) == seen(world)


def test_it_verifies_and_takes_no_state_as_given(match):
    assert verify(Replay(match.path), built_in_catalog()) == []


def test_deaths_and_ends_of_rounds_are_marked(tmp_path):
    victim = Entrant(at=(-9 * TILE, -10 * TILE), hp=1)
    duel = ArenaSetup(entrants=(Entrant(at=(-10 * TILE, -10 * TILE), facing=(ONE, 0)), victim))
    swinging = [lambda world: buttons.B * (world.state.tick % 2), lambda world: 0]
    session = Session(new_world(built_in_catalog(), duel), swinging)
    kinds = record(tmp_path / "a", 260, duel, session, lambda _, events: list(map(type, events)))
    death, end = (
        next(frame for frame, seen in enumerate(kinds, 1) if kind in seen)
        for kind in (Death, RoundEnded)
    )
    assert Replay(tmp_path / "a").marks() == sorted([(death, 1), (end, NOBODY)])


@pytest.mark.slow
def test_four_busy_fighters_take_under_a_megabyte_and_a_half_in_five_minutes(match):
    header = len(parts_of(match.data)[0][3])  # comes once, however long the match
    assert header + (len(match.data) - header) / 1500 * 5 * 3600 < 1_500_000


def test_inputs_keep_all_their_bits(tmp_path):
    lots, world = Random(2), new_world(built_in_catalog(), BRAWL)
    sent = [[lots.randint(0, buttons.INPUT_BITS) for _ in NAMES] for _ in range(70)]
    with closing(Recorder(tmp_path / "a", BRAWL, world, NAMES)) as recorder:
        for inputs in sent:
            recorder.record(world, inputs, step(world, inputs))
    playback = Playback(Replay(tmp_path / "a"), built_in_catalog())
    for inputs in sent:
        playback.advance()
        assert playback.inputs == inputs


@pytest.mark.parametrize("values", [[], [0, 0], [1, -1, 300], [2**63 - 1, -(2**63)]])
def test_a_column_keeps_any_integers(values):
    assert unpack_ints(pack_ints(np.array(values, np.int64)), len(values)).tolist() == values


@pytest.mark.parametrize("is_announced", [True, False])
def test_a_late_start_and_skipped_ticks_are_taken_as_given(tmp_path, is_announced):
    session = bot_session()
    world = session.world
    for _ in range(50):
        session.tick()
    with closing(Recorder(tmp_path / "a", BRAWL, world, NAMES)) as recorder:
        for tick in range(51, 201):
            session.on_tick = recorder.record if not 100 < tick < 150 else lambda *_: None
            if tick == 150 and is_announced:
                session.on_tick = lambda world, *_: recorder.jump(world)
            session.tick()
    replay = Replay(tmp_path / "a")
    assert verify(replay, built_in_catalog()) == [50, 150]
    playback, ticks = Playback(replay, built_in_catalog()), []
    while playback.position < playback.frames:
        playback.advance()
        ticks.append(playback.world.state.tick)
        assert playback.has_jumped == (ticks[-1] == 151)
    assert ticks == [*range(51, 101), *range(151, 201)]


def test_the_last_checksum_is_of_the_last_recorded_tick_though_the_world_ran_on(tmp_path):
    world = new_world(built_in_catalog(), BRAWL)
    recorder = Recorder(tmp_path / "a", BRAWL, world, NAMES)
    recorder.record(world, [0] * 4, step(world, [0] * 4))
    confirmed = world.checksum()
    step(world, [buttons.UP] * 4)
    recorder.close()
    recorder.close()
    assert Replay(tmp_path / "a").block(0).checksum == confirmed


def test_a_match_without_a_tick_still_opens(tmp_path):
    record(tmp_path / "a", 0)
    assert Playback(Replay(tmp_path / "a"), built_in_catalog()).frames == 0


@pytest.mark.parametrize("place", ["file/replays/a", "/dev/full"])
def test_a_disk_that_takes_nothing_is_reported_and_the_match_goes_on(tmp_path, place):
    if place == "/dev/full" and not (tmp_path / place).exists():
        pytest.skip("this system has no always-full device")
    (tmp_path / "file").touch()
    session = bot_session()
    with closing(Recorder(tmp_path / place, BRAWL, session.world, NAMES)) as recorder:
        session.on_tick = recorder.record
        for _ in range(100):
            session.tick()
        recorder.jump(session.world)
    assert recorder.failure.startswith(f"{tmp_path / place}: ")


def test_a_recording_stops_at_the_size_limit_and_plays_that_far(tmp_path, monkeypatch):
    record(tmp_path / "whole", 600)
    monkeypatch.setattr(chunks, "MAX_FILE_BYTES", (tmp_path / "whole").stat().st_size * 9 // 10)
    record(tmp_path / "a", 600)
    replay = Replay(tmp_path / "a")
    assert (0 < replay.frames < 600, replay.is_complete) == (True, False)
