"""The rules for layouts: every built-in arena keeps them, and a broken one names its tiles."""

import pytest

from riftrune.content.layout_rules import load_violations, violations
from riftrune.content.loader import built_in_catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.units import TILE

CORNERS = ((-6, -6), (6, 6), (-6, 6), (6, -6))


def yard(changes=(), spawns=CORNERS, fill=".", width=16):
    """An arena of 16 rows that breaks no rule, with some tiles changed."""
    tiles = {(8, 8): "#"}
    for x, y in spawns:
        tiles |= {(width // 2 + x - dx, 8 + y - dy): "o" for dx in (0, 1) for dy in (0, 1)}
    tiles |= dict(changes)
    lines = ["".join(tiles.get((x, y), fill) for x in range(width)) for y in range(16)]
    offsets = tuple((x * TILE, y * TILE) for x, y in spawns)
    return Layout(id="yard", grid="\n".join(lines), spawns=offsets)


def broken(layout):
    return {one.rule: set(one.tiles) for one in violations(built_in_catalog(), layout)}


def test_every_built_in_arena_keeps_every_rule():
    catalog = built_in_catalog()
    found = {name: violations(catalog, layout) for name, layout in catalog.arenas.items()}
    assert {name: [one.cause for one in some] for name, some in found.items() if some} == {}


def test_each_broken_rule_is_reported_with_its_tiles():
    assert broken(yard()) == {}
    assert broken(yard({(2, 2): "~", (5, 1): "1"})) == {
        "spawn_ground": {(1, 1), (1, 2), (2, 1), (2, 2)},
        "unreachable": {(5, 1)},
    }
    assert broken(yard({(3, 4): "\N{SNOWMAN}"})) == {"grid": {(3, 4)}}
    assert set(broken(yard(width=34))) >= {"proportions"}
    assert (0, 0) in broken(yard(fill="o"))["breakable"]
    assert (1, 1) in broken(yard(spawns=((-6, -6), (6, 6), (-6, 0), (6, -6))))["spawn_spacing"]


def test_a_ledge_is_reached_by_a_ramp_and_a_gap_by_a_bridge():
    assert broken(yard({(5, 1): "1", (5, 2): "/"})) == {}
    gap = {(7, row): "~" for row in range(16)}
    assert set(broken(yard(gap))) == {"spawn_reach"}
    assert broken(yard(gap | {(7, 3): "="})) == {}


@pytest.mark.parametrize(
    ("rule", "layout"),
    [
        ("centre", yard({(8, 8): "."})),
        ("unreachable", yard({(5, 1): "1"})),
        ("spawn_room", yard({(1, 1): "."})),
        ("duel_spacing", yard(spawns=((-6, -6), (6, -6), (-6, 6), (6, 6)))),
    ],
)
def test_a_mod_that_breaks_only_a_rule_of_design_still_loads(rule, layout):
    assert set(broken(layout)) == {rule}
    assert list(load_violations(built_in_catalog(), layout)) == []
