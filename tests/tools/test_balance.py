import json
from collections import Counter

import pytest
from rich.console import Console

from riftrune.sim.rows import NOBODY
from riftrune.tools import balance
from riftrune.tools.balance import Duel, Outcome, Side, plan_duel, run_balance, share, summarise


def outcome(levels, winner, frames=600, deaths=(), casts=(), damage=()):
    sides = Side(levels[0], "blade", 0), Side(levels[1], "claw", 3)
    duel = Duel("crucible", 1, sides)
    return Outcome(duel, winner, frames, False, list(deaths), Counter(casts), Counter(damage))


def counts(entry):
    return entry["count"], entry["of"]


@pytest.mark.parametrize(
    ("count", "of", "low", "high"), [(8, 10, 0.4902, 0.9433), (0, 10, 0, 0.2775), (5, 5, 0.5655, 1)]
)
def test_a_share_has_wilsons_interval(count, of, low, high):
    entry = share([True] * count + [False] * (of - count))
    assert entry == {"count": count, "of": of, "rate": count / of, "low": low, "high": high}


def test_a_share_of_nothing_has_no_rate():
    assert share([]) == {"count": 0, "of": 0, "rate": None, "low": 0, "high": 1}


def test_every_step_of_the_ladder_is_played_on_every_arena_from_both_seats():
    duels = [plan_duel(1, number) for number in range(56)]
    uneven = {(d.arena, d.sides[0].level, d.sides[1].level) for d in duels if not d.is_even}
    assert len(uneven) == 3 * 4 * 2
    for first, second in (duel.sides for duel in duels if duel.is_even):
        assert first.weapon != second.weapon and first.spawn != second.spawn


def test_outcomes_are_counted_where_they_belong():
    result = summarise(
        [
            outcome(("normal", "expert"), 1, deaths=[("normal", True)]),
            outcome(("expert", "normal"), 1, frames=60, deaths=[("expert", False)]),
            outcome(("expert", "master"), NOBODY, casts={"meteor": 2}, damage={"meteor": 30}),
            outcome(("master", "master"), 1, damage={"claw.light": 90}),
            outcome(("normal", "normal"), NOBODY, frames=balance.STALL_FRAMES),
        ]
    )
    ladder = {level: counts(entry) for level, entry in result["ladder"].items()}
    assert ladder == {"normal": (0, 0), "expert": (1, 2), "master": (0, 1)}
    assert [counts(result["weapons"][weapon]) for weapon in ("blade", "claw")] == [(0, 2), (1, 2)]
    assert list(map(counts, result["spawns"]["crucible"])) == [(0, 2), (0, 0), (0, 0), (1, 2)]
    assert result["spells"]["meteor"] == {"casts": 2, "damage_share": 0.25}
    assert [counts(entry) for entry in result["unforced_falls"].values()][1:3] == [(1, 1), (0, 1)]
    assert result["round_seconds"] == {"min": 1, "median": 10, "max": 300}
    assert (result["draws"], result["stalls"]) == (1, 1)


def test_a_duel_that_does_not_end_is_a_stall(monkeypatch):
    monkeypatch.setattr(balance, "STALL_FRAMES", 30)
    assert run_balance(2)["stalls"] == 2


def test_the_result_is_json_and_depends_on_the_seed_but_not_on_the_workers():
    progress = []
    alone = run_balance(7, 5, lambda *done: progress.append(done), workers=1)
    assert progress == [(done, 7) for done in range(1, 8)]
    assert json.loads(json.dumps(alone)) == alone == run_balance(7, 5, workers=2)
    assert alone["spells"] != run_balance(7, 6)["spells"]


def test_the_tables_show_even_a_single_match():
    console = Console(width=80, record=True)
    console.print(*balance.tables(run_balance(1)))
    text = console.export_text()
    for expected in ("normal", "shield_arm", "void_ring 4", "sun_lance", "0 of 0", "stalls"):
        assert expected in text
