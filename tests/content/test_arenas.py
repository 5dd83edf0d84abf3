"""The layouts of the four arenas."""

from math import hypot

import pytest
from support.duel import Duel

from riftrune.content.loader import built_in_catalog

ARENAS = {
    "crucible": ((32, 32), [(-10, -10), (10, 10), (-10, 10), (10, -10)]),
    "rift_canyon": ((40, 20), [(-16, 0), (16, 0), (-16, -8), (16, 8)]),
    "collapsed_foundry": ((36, 28), [(-12, -10), (12, 10), (12, -10), (-12, 10)]),
    "void_ring": ((32, 32), [(0, -12), (0, 12), (-12, 0), (12, 0)]),
}


def cells(arena):
    """Each character of the grid by the offset of its tile's centre."""
    layout = built_in_catalog().arenas[arena]
    return {
        (column + 0.5 - layout.width / 2, row + 0.5 - layout.height / 2): char
        for row, line in enumerate(layout.lines)
        for column, char in enumerate(line)
    }


def reachable(arena, closed="~#x"):
    """The tiles that can be walked to from the first spawn."""
    symbols, grid = built_in_catalog().symbols, cells(arena)
    x, y = ARENAS[arena][1][0]
    found = [(x + 0.5, y + 0.5)]
    for x, y in found:
        here = symbols[grid[x, y]]
        for spot in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            is_open = grid.get(spot, "#") not in closed and spot not in found
            if is_open and symbols[grid[spot]].level <= here.level + (here.ground == "ramp"):
                found.append(spot)
    return set(found)


@pytest.mark.parametrize("arena", ARENAS)
def test_an_arena_has_its_size_and_spawns_on_ground_that_cannot_break(arena):
    size, spawns = ARENAS[arena]
    layout, grid = built_in_catalog().arenas[arena], cells(arena)
    assert (layout.width, layout.height) == size
    duel = Duel({}, {}, {}, {}, arena=arena, ticks=1)
    assert [duel.at(player) for player in range(4)] == spawns
    corners = [(x + dx, y + dy) for x, y in spawns for dx in (-0.5, 0.5) for dy in (-0.5, 0.5)]
    assert {grid[corner] for corner in corners} == {"o"}


@pytest.mark.parametrize("arena", ARENAS)
def test_30_percent_of_all_tiles_break_and_all_ground_can_be_walked_to(arena):
    grid = cells(arena)
    assert sum(char in ".=" for char in grid.values()) >= 0.3 * len(grid)
    assert reachable(arena) == {spot for spot, char in grid.items() if char not in "~#x"}


@pytest.mark.parametrize("arena", ["crucible", "rift_canyon", "void_ring"])
def test_the_two_spawns_of_a_duel_see_the_same_arena(arena):
    grid = cells(arena)
    assert grid == {(-x, -y): char for (x, y), char in grid.items()}


def test_the_crucible_has_a_plateau_of_4_by_4_at_its_centre():
    raised = {spot for spot, char in cells("crucible").items() if char == "1"}
    assert raised == {(x + 0.5, y + 0.5) for x in range(-2, 2) for y in range(-2, 2)}


def test_the_canyon_is_6_wide_and_crossed_only_by_two_bridges():
    grid = cells("rift_canyon")
    assert all((abs(x) < 3) == (char in "~=") for (x, _), char in grid.items())
    middle = "".join(char for (x, _), char in grid.items() if x == 0.5)
    assert middle.replace("~", " ").split() == ["===", "==="]


def test_the_foundry_is_asymmetric_with_rubble_and_three_levels():
    grid = cells("collapsed_foundry")
    assert set(".12x") <= set(grid.values())
    assert grid != {(-x, -y): char for (x, y), char in grid.items()}


def test_the_void_ring_spans_radii_9_to_15_and_narrows_to_10_to_14():
    grid = cells("void_ring")
    ground = {spot for spot, char in grid.items() if char != "~"}
    assert all(9 <= hypot(*spot) <= 15 for spot in ground)
    assert all(spot in ground for spot in grid if 10 <= hypot(*spot) <= 14)
    assert sorted(x for x, y in ground if y == 0.5 and x > 0) == [x + 0.5 for x in range(9, 15)]
    assert all(10 <= hypot(x, y) <= 14 for x, y in ground if x == y)
