"""The measurement of the Tavern's balance adds up what the runs did."""

import json

from rich.console import Console

from riftrune.devtools.balance import tavern as tavern_balance
from riftrune.devtools.balance.tavern import (
    Clear,
    TavernResult,
    TavernTrial,
    run_balance,
    summarise,
)
from riftrune.sim.units import FPS


def test_runs_are_summed_up():
    quick, slow, red = Clear(None, 60 * FPS, 0, 80), Clear(None, 180 * FPS, 2, 0), Clear(0, 0, 9, 0)
    summary = summarise(
        [
            TavernResult(TavernTrial(1, 4), "fell", 3, 0, 7, 1, [quick, red]),
            TavernResult(TavernTrial(2, 2), "reached", 2, 0, 6, 0, [slow]),
            TavernResult(TavernTrial(3, 2), "stalled", 1, 0, 1, 0, []),
        ]
    )
    assert [(one["reached"], one["tried"]) for one in summary["waves"]] == [(2, 3), (0, 1)]
    assert [summary[key] for key in ("fell", "stalled", "invasions")] == [1, 1, 1]
    assert summary["dungeons"]["ordinary"]["seconds"] == {"min": 60, "median": 120, "max": 180}
    assert summary["dungeons"]["red, lead 0"]["deaths"]["median"] == 9


def test_a_run_without_progress_is_a_stall_and_the_result_can_be_printed(monkeypatch):
    monkeypatch.setattr(tavern_balance, "STALL_FRAMES", 30)
    result = run_balance(2, workers=1)
    assert [(run["end"], run["goal"]) for run in result["runs"]] == [("stalled", 4), ("stalled", 2)]
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    console = Console(record=True, width=100)
    console.print(*tavern_balance.tables(result))
    assert "0, 0, 2" in console.export_text()
