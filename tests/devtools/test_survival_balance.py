"""The measurement of Survival's balance adds up what the runs did."""

import json
from collections import Counter

import pytest
from rich.console import Console

from riftrune.devtools.balance import survival as survival_balance
from riftrune.devtools.balance.survival import (
    SurvivalResult,
    SurvivalTrial,
    plan_run,
    play_run,
    run_balance,
    summarise,
)
from riftrune.sim.units import FPS


def outcome(end, wave, bosses, *damage):
    run, decades = SurvivalTrial("fresh normal", 1, "blade"), [Counter(decade) for decade in damage]
    return SurvivalResult(run, end, wave, 3600, 9, 2, 100, bosses, Counter(solved=1), decades)


def test_runs_are_summed_up():
    aura, meteor = ("skill", "aura"), ("spell", "meteor")
    summary = summarise(
        [
            outcome("died", 8, {}, {aura: 6, meteor: 4}),
            outcome("stalled", 12, {"golem": 40 * FPS}, {aura: 9, meteor: 1}, {meteor: 10}),
        ]
    )
    assert [summary[key] for key in ("won", "died", "stalled", "mazes_solved")] == [0, 1, 1, 2]
    assert summary["wave"] == {"min": 8, "median": 10, "max": 12}
    assert summary["boss_seconds"] == {"golem": {"min": 40, "median": 40, "max": 40}}
    assert summary["top_skill"] == {"skill": "aura", "damage_share": 0.6}
    assert summary["spell_share_by_ten_waves"] == [0.25, 1.0]


@pytest.mark.slow
def test_a_fresh_normal_bot_gets_past_the_first_maze_but_not_to_the_end():
    played = play_run(plan_run("fresh normal", 1, 0))
    assert (played.end, played.mazes["solved"] > 0) == ("died", True)
    assert len(played.damage) == 1 + len(played.boss_frames) == (played.wave + 9) // 10


def test_a_wave_that_never_ends_is_a_stall_and_the_result_can_be_printed(monkeypatch):
    monkeypatch.setattr(survival_balance, "STALL_FRAMES", 30)
    result = run_balance(2, workers=1)
    assert [profile["stalled"] for profile in result["profiles"].values()] == [2, 2]
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    console = Console(record=True, width=100)
    console.print(*survival_balance.tables(result))
    assert "0, 0, 2" in console.export_text()
