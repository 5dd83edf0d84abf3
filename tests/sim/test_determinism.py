"""The same buttons give the same bytes. `support.record` records the checksums anew."""

import json
from collections import Counter
from pathlib import Path

import pytest
from support.command_line import check_checksums
from support.masher import ARENAS, RECORDED, mashed_match

from riftrune.match.session import DesyncError, SyncTestSession
from riftrune.sim import spatial
from riftrune.sim.rows import ALIVE, WALL
from riftrune.sim.state import FULL_MAGIC
from riftrune.sim.world import step

TESTS = Path(__file__).parent.parent
CHECKSUMS = json.loads((TESTS / "fixtures/scenarios/checksums.json").read_text(encoding="utf-8"))


def check_invariants(world):
    for body in world.bodies.at[: world.state.body_count]:
        assert 0 <= body.hp <= body.max_hp
        assert bool(body.hp) == bool(body.traits & ALIVE)
        if body.hp:
            assert not world.tiles.at[spatial.tile_at(world, body.x, body.y)].flags & WALL
    for fighter in world.state.fighters:
        assert 0 <= fighter.magic <= FULL_MAGIC
        assert fighter.materials >= 0


@pytest.mark.slow
@pytest.mark.parametrize("arena", ARENAS)
def test_any_buttons_keep_fighters_inside_the_walls_and_their_health_in_range(arena):
    session, seen = mashed_match(arena, seed=2), Counter()
    for _ in range(5000):
        seen.update(type(event).__name__ for event in session.tick())
        check_invariants(session.world)
    assert {"Cast", "Hit", "Death", "TileDestroyed", "RoundEnded"} <= set(seen)


@pytest.mark.slow
@pytest.mark.parametrize("arena", ARENAS)
def test_rolling_back_on_every_frame_changes_nothing(arena):
    session = mashed_match(arena, session_type=SyncTestSession)
    for _ in range(900):
        session.tick()
    assert session.world.checksum() == CHECKSUMS[f"{arena}:900"]


def test_the_sync_test_notices_state_that_no_snapshot_holds():
    session, pushes = mashed_match("crucible", session_type=SyncTestSession), iter(range(1, 9))
    advance = session.world.mode.advance

    def advance_with_hidden_state(world, inputs):
        advance(world, inputs)
        world.bodies.at[0].x += next(pushes)

    session.world.mode.advance = advance_with_hidden_state
    with pytest.raises(DesyncError, match="tick 1 "):
        session.tick()


@pytest.mark.slow
@pytest.mark.parametrize("arena", ARENAS)
def test_a_snapshot_goes_on_alike_in_a_new_world_through_every_phase(arena):
    session = mashed_match(arena, seed=2)
    for _ in range(16):
        other = mashed_match(arena, seed=2).world
        other.restore(session.world.snapshot())
        for _ in range(250):
            inputs = session.poll()
            assert step(other, inputs) == step(session.world, inputs)
        assert other.checksum() == session.world.checksum()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "names"),
    [
        ({"PYTHONHASHSEED": "1"}, RECORDED),
        ({"PYTHONHASHSEED": "2"}, RECORDED),
        ({"NUMBA_DISABLE_JIT": "1"}, ["crucible:150"]),
    ],
    ids=["hash_seed_1", "hash_seed_2", "without_jit"],
)
def test_another_process_gives_the_recorded_checksums(setting, names):
    check_checksums("masher", names, setting, CHECKSUMS)
