"""The measurement of Survival's balance adds up what the runs did."""

import json
from collections import Counter

from rich.console import Console

from riftrune.devtools.balance import survival as survival_balance
from riftrune.devtools.balance import survival_runs, survival_targets
from riftrune.devtools.balance.survival import run_balance, summarise
from riftrune.devtools.balance.survival_runs import (
    FRESH,
    MASTER,
    NEVER_CASTING,
    PROFILES,
    STILL,
    SurvivalResult,
    SurvivalTrial,
    TenWaves,
    loadout_of,
    plan_run,
    play_run,
)
from riftrune.sim.units import FPS

AURA, METEOR = ("skill", "aura"), ("spell", "meteor")
MINUTE = 60 * FPS


def outcome(end, wave, bosses, *damage, profile=FRESH, spells="", choices=(3, 3)):
    run, mazes = SurvivalTrial(profile, 1, "blade", "ram"), Counter(solved=1)
    decades = [
        TenWaves(MINUTE, n, Counter(one), 1) for one, n in zip(damage, choices, strict=False)
    ]
    return SurvivalResult(run, end, wave, MINUTE, 9, 2, 100, bosses, mazes, decades, tuple(spells))


def measured(*outcomes):
    rows = survival_targets.targets_of(outcomes, [])
    return {row["id"]: (row["value"], row["met"]) for row in rows}


def test_runs_are_summed_up():
    summary = summarise(
        [
            outcome("died", 8, {}, {AURA: 6, METEOR: 4}),
            outcome("stalled", 12, {"golem": 40 * FPS}, {AURA: 9, METEOR: 1}, {METEOR: 10}),
        ]
    )
    assert [summary[key] for key in ("won", "died", "stalled", "mazes_solved")] == [0, 1, 1, 2]
    assert summary["wave"] == {"min": 8, "median": 10, "max": 12}
    assert summary["boss_seconds"] == {"golem": {"min": 40, "median": 40, "max": 40}}
    assert summary["top_skill"] == {"skill": "aura", "damage_share": 0.6}
    assert summary["spell_share_by_ten_waves"] == [0.25, 1.0]
    assert summary["leading_sources"] == {"skill.aura": 1, "spell.meteor": 1}


def test_casting_must_pay_and_runs_without_it_lead_nothing():
    never = outcome("died", 20, {}, {METEOR: 1}, profile=NEVER_CASTING)
    evolved = outcome("died", 28, {}, {AURA: 3, ("skill", "blizzard"): 3, METEOR: 4})
    rows = measured(evolved, never, never)
    assert (rows["median_wave"], rows["casting"]) == ((28, True), (1.4, False))
    assert rows["skill.aura"] == (1, False)


def test_builds_differ_only_in_both_their_leading_source_and_their_spells():
    def win(lead, spells, end="won"):
        return outcome(end, 70, {}, {("spell", lead): 1}, profile=MASTER, spells=spells)

    alike = win("a", "efgh"), win("b", "abce"), win("e", "efgh", "died")
    assert measured(win("a", "abcd"), *alike, win("b", "abef"))["builds"] == (2, False)


def test_choices_are_those_of_the_slowest_ten_waves_of_the_wins():
    ends = ("won", (9, 2)), ("won", (9, 3)), ("died", (0, 0))
    runs = [outcome(end, 70, {}, {AURA: 1}, {AURA: 1}, choices=n) for end, n in ends]
    assert measured(*runs)["choices"] == (2.5, False)


def test_a_fresh_profile_has_its_locks_and_only_the_open_characters():
    fresh, master = (
        {plan_run(name, 1, n).character for n in range(30)} for name in (FRESH, MASTER)
    )
    assert fresh < master and loadout_of(PROFILES[FRESH]).locked
    assert not loadout_of(PROFILES[MASTER]).locked


def test_standing_still_with_b_held_soon_kills():
    played = play_run(plan_run(STILL, 1, 0))
    assert played.damage and measured(played)["fresh"] == (1, True)


def test_a_wave_that_never_ends_is_a_stall_and_the_result_can_be_printed(monkeypatch):
    monkeypatch.setattr(survival_runs, "STALL_FRAMES", 5)
    result = run_balance(1, workers=1)
    assert [profile["stalled"] for profile in result["profiles"].values()] == [1] * len(PROFILES)
    assert result["misses"]["unlocks"] == ["every_run"]
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    console = Console(record=True, width=100)
    console.print(*survival_balance.tables(result))
    assert "0, 0, 1" in console.export_text()


def test_one_part_is_played_alone(monkeypatch):
    monkeypatch.setattr(survival_runs, "STALL_FRAMES", 5)
    result = run_balance(1, workers=1, part="still")
    assert (list(result["profiles"]), result["career"], list(result["misses"])) == (
        [STILL],
        [],
        ["still"],
    )
