"""The same buttons give the same run. `support.record` records the checksums anew."""

import json
from collections import Counter
from pathlib import Path

import pytest
from support.command_line import check_checksums
from support.survival_masher import RECORDED, mashed_run, played

from riftrune.match.session import SyncTestSession
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

pytestmark = pytest.mark.slow

TESTS = Path(__file__).parents[2]
CHECKSUMS = json.loads((TESTS / "fixtures/scenarios/run_checksums.json").read_text("utf-8"))


@pytest.mark.parametrize("online", [True, False])
def test_rolling_back_a_crowded_wave_on_every_frame_changes_nothing(online):
    rules = {"scene": {"spider": 900, "slime": 60, "archer": 20, "shaman": 20}, "online": online}
    tested = played(mashed_run(63, session_type=SyncTestSession, **rules), 150)
    assert tested.world.checksum() == played(mashed_run(63, **rules), 150).world.checksum()
    assert tested.world.state.death_count > 50


def test_any_buttons_give_states_that_pass_the_checks_and_go_on_alike_in_a_new_world():
    session, seen = mashed_run(61, seed=2), Counter()
    for _ in range(12):
        other = mashed_run(61, seed=2).world
        other.restore(session.world.snapshot())
        for _ in range(130):
            inputs = session.poll()
            happened = step(session.world, inputs)
            assert step(other, inputs) == happened
            seen.update(type(event).__name__ for event in happened)
        check_world(other)
        assert other.checksum() == session.world.checksum()
    assert {"Cast", "CrowdDied", "WoundUp", "CardPicked", "WaveBegan"} <= set(seen)
    assert {"BoonActed", "BoonPicked", "OfferChanged", "CrowdFell", "SiteWoke"} <= set(seen)
    assert {"EliteExposed", "EventBegan", "WraithsRose"} <= set(seen)


@pytest.mark.parametrize(
    ("setting", "names"),
    [
        ({"PYTHONHASHSEED": "1"}, RECORDED),
        ({"PYTHONHASHSEED": "2"}, RECORDED),
        ({"NUMBA_DISABLE_JIT": "1"}, ["63:30"]),
    ],
    ids=["hash_seed_1", "hash_seed_2", "without_jit"],
)
def test_another_process_gives_the_recorded_checksums(setting, names):
    check_checksums("survival_masher", names, setting, CHECKSUMS)
