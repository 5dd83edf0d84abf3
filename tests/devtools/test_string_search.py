"""The search for strings that no dodge escapes."""

import pytest
from rich.console import Console

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.strings import MOST_DAMAGE, Start, search, summary, tables
from riftrune.sim.combat import strings
from riftrune.sim.units import ONE, TILE

CATALOG = built_in_catalog()
CORNERED = Start("claw", TILE, at_wall=True)


@pytest.mark.slow
def test_no_string_against_a_wall_takes_over_55():
    found = search(CATALOG, CORNERED, beam_width=4)
    assert max(len(one.moves) for one in found) == 4
    assert 40 * ONE < found[0].damage <= MOST_DAMAGE
    result = summary(CATALOG, {CORNERED: found})
    assert result["holds"] and all(one["is_true"] for one in result["weapons"]["claw"]["combos"])
    with (console := Console(width=120)).capture() as shown:
        console.print(*tables(result))
    assert "55 HP holds" in shown.get()


def test_without_the_limit_the_search_finds_a_string_that_takes_more(monkeypatch):
    monkeypatch.setattr(strings, "MOST_DAMAGE", 1000 * ONE)
    assert search(CATALOG, CORNERED, beam_width=1, charges=False)[0].damage > MOST_DAMAGE
