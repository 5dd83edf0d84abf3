"""The measurement of the Tavern's balance adds up what the runs did."""

import json

from rich.console import Console

from riftrune.devtools.balance import tavern, tavern_runs
from riftrune.devtools.balance.tavern_endless import Clear, EndlessResult, EndlessTrial, summarise
from riftrune.devtools.balance.tavern_runs import CampaignResult, Moment, plan_run
from riftrune.devtools.balance.tavern_targets import targets_of
from riftrune.sim.units import FPS


def test_runs_of_endless_are_summed_up():
    quick, slow, red = Clear(None, 60 * FPS, 0, 80), Clear(None, 180 * FPS, 2, 0), Clear(0, 0, 9, 0)
    summary = summarise(
        [
            EndlessResult(EndlessTrial(1, 4), "fell", 3, 0, 7, 1, [quick, red]),
            EndlessResult(EndlessTrial(2, 2), "reached", 2, 0, 6, 0, [slow]),
            EndlessResult(EndlessTrial(3, 2), "stalled", 1, 0, 1, 0, []),
        ]
    )
    assert [(one["reached"], one["tried"]) for one in summary["waves"]] == [(2, 3), (0, 1)]
    assert [summary[key] for key in ("fell", "stalled", "invasions")] == [1, 1, 1]
    assert summary["dungeons"]["ordinary"]["seconds"] == {"min": 60, "median": 120, "max": 180}
    assert summary["dungeons"]["red, lead 0"]["deaths"]["median"] == 9


def campaign(profile, end, **minutes):
    """It lasts 10 minutes. Each keyword is a kind of moment, with the minutes at which it came."""
    timeline = [
        Moment(60 * at, what, "", 1, 1, 100, 0, 0) for what in minutes for at in minutes[what]
    ]
    return CampaignResult(plan_run(profile, 1, 0), end, 1, 600, 15, [20, 40], timeline)


def test_each_figure_is_judged_by_its_target():
    results = [
        campaign("fresh", "won", raid=[3, 8], level=[2]),
        campaign("fresh", "fell", raid=[4], level=[3]),
        campaign("never_building", "won"),
        campaign("never_descending", "fell"),
        campaign("never_attacking", "stalled", cleared=[1]),
    ]
    assert {row["id"]: (row["value"], row["met"]) for row in targets_of(results, None)} == {
        "fresh": (0.5, True),
        "minutes": (10, False),
        "never_descending": (0, True),
        "never_building": (1, False),
        "cleared": (1, False),
        "raids": (6, True),
        "levels": (7.5, False),
        "choices": (1.5, True),
        "runs": (0, True),
        "campaign_pairs": (0.5, False),
    }


def test_a_run_without_progress_is_a_stall_and_the_result_can_be_printed(monkeypatch):
    monkeypatch.setattr(tavern_runs, "HOLD_UP_FRAMES", 20)
    monkeypatch.setattr(tavern_runs, "STALL_FRAMES", 30)
    monkeypatch.setattr(tavern, "FLOORS_PER_MATCH", 2)
    result = tavern.run_balance(1, workers=1)
    assert [(run["end"], run["goal"]) for run in result["runs"]] == [("stalled", 4)]
    assert all(profile["stalled"] for profile in result["profiles"].values())
    assert result["misses"]["stalls"] and not result["misses"]["dungeons"]
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    console = Console(record=True, width=100)
    console.print(*tavern.tables(result), *tavern.tables(tavern.run_balance(1, part="lone")))
    assert "0, 0, 1" in (text := console.export_text()) and "held_up visit_station" in text
