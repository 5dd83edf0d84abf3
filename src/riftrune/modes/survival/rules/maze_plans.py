"""Plans a maze from a seed: its passages, hiding places, treasure, and walls that can be opened."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from riftrune.sim.rng import Rng

SIDE: Final = 11  # in cells, which are numbered row by row
CELLS: Final = SIDE * SIDE
START: Final = CELLS - SIDE  # at the bottom left
UNREACHED: Final = 1000  # steps

WINDING_PERCENT: Final = 72  # of the passages go on from the newest cell; the others branch
FIRST_HIDEOUT_STEPS: Final = 34  # from the start
NEXT_HIDEOUT_STEPS: Final = 20  # from the one before
DETOUR_STEPS: Final = 9  # from the plain way to a treasure, at best
TREASURES: Final = 3
VAULTS: Final = 2
SHORTCUTS: Final = 4
LEAST_SAVING: Final = 5  # steps, for a shortcut
SHORTEST_PERCENT: Final = 50  # of the way to the first hideout, with all shortcuts open

Passages = Sequence[Sequence[int]]  # for each cell, those that it opens into
Wall = tuple[int, int]  # the cells on its two sides


class Plan(NamedTuple):
    passages: Passages  # with every seal shut
    hideouts: list[int]
    way: list[int]  # from the start past every hideout, with every seal shut
    treasures: list[int]
    vaults: list[Wall]  # each with the cell behind it second
    shortcuts: list[Wall]


def plan_of(seed: int, gnomes: int) -> Plan:
    rng = Rng(seed)
    passages = _carve(rng)
    ends = rng.shuffled([cell for cell in range(CELLS) if len(passages[cell]) == 1])
    ends, hideouts = [cell for cell in ends if cell != START], _hideouts(passages, ends, gnomes)
    way = [START]
    for hideout in hideouts:
        way += path(passages, way[-1], [hideout])[1:]
    detours, visited = list[int](), list(way)
    for _ in range(TREASURES + VAULTS):
        # Each lies off the ways to the others too, so that each is a choice of its own.
        steps = distances(passages, visited)
        if free := [cell for cell in ends if steps[cell]]:
            detours.append(min(free, key=lambda cell: abs(steps[cell] - DETOUR_STEPS)))
            visited += path(passages, detours[-1], visited)
    treasures, sealed = detours[:TREASURES], detours[TREASURES:]
    vaults = [(passages[cell][0], cell) for cell in sealed]
    for outside, inside in vaults:
        passages[outside].remove(inside)
        passages[inside].remove(outside)
    shortcuts = _shortcuts(passages, hideouts, treasures)
    return Plan(passages, hideouts, way, treasures, vaults, shortcuts)


def distances(passages: Passages, goals: Iterable[int]) -> list[int]:
    """For each cell, the steps to the nearest goal."""
    steps, queue = [UNREACHED] * CELLS, list(goals)
    for cell in queue:
        steps[cell] = 0
    for cell in queue:
        for other in passages[cell]:
            if steps[other] == UNREACHED:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return steps


def path(passages: Passages, start: int, goals: Iterable[int]) -> list[int]:
    """The cells from one to the nearest goal. Empty if there is no way."""
    steps, cells = distances(passages, goals), [start]
    if steps[start] == UNREACHED:
        return []
    while steps[cells[-1]]:
        cells.append(min(passages[cells[-1]], key=steps.__getitem__))
    return cells


def neighbours(cell: int) -> list[int]:
    row, column = divmod(cell, SIDE)
    beside = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return [y * SIDE + x for y, x in beside if 0 <= y < SIDE and 0 <= x < SIDE]


WALLS: Final = [
    (cell, other) for cell in range(CELLS) for other in neighbours(cell) if cell < other
]


def _carve(rng: Rng) -> list[list[int]]:
    """The growing-tree algorithm."""
    passages, active = [list[int]() for _ in range(CELLS)], [START]
    while active:
        cell = active[-1] if rng.chance(WINDING_PERCENT) else rng.pick(active)
        if fresh := [other for other in neighbours(cell) if not passages[other]]:
            active.append(other := rng.pick(fresh))
            passages[cell].append(other)
            passages[other].append(cell)
        else:
            active.remove(cell)
    return passages


def _hideouts(passages: Passages, ends: list[int], count: int) -> list[int]:
    """Dead ends, each about so many steps beyond the last, and at least as far from the start."""
    taken, from_start = [START], distances(passages, [START])
    for wanted in [FIRST_HIDEOUT_STEPS, *[NEXT_HIDEOUT_STEPS] * (count - 1)]:
        steps, least = distances(passages, taken[-1:]), min(wanted, from_start[taken[-1]])
        misfits = {
            cell: abs(steps[cell] - wanted) + max(0, least - from_start[cell])
            for cell in ends or range(CELLS)
            if cell not in taken
        }
        taken.append(min(misfits or range(1, CELLS), key=lambda cell: misfits.get(cell, cell)))
    return taken[1:]


def _shortcuts(passages: Passages, hideouts: list[int], treasures: list[int]) -> list[Wall]:
    """For one leg of a tour after another, the wall that saves most."""
    opened, found = [list(others) for others in passages], list[Wall]()
    first, least = hideouts[0], distances(passages, [START])[hideouts[0]] * SHORTEST_PERCENT // 100
    legs = [*pairwise([START, *hideouts]), *((cell, hideouts[-1]) for cell in treasures)]
    legs += [(START, cell) for cell in treasures]
    for start, end in legs:
        to_start, to_end, to_entry, to_first = (
            distances(opened, [cell]) for cell in (start, end, START, first)
        )
        savings = {
            (a, b): to_start[end] - _through(a, b, to_start, to_end)
            for a, b in WALLS
            if b not in opened[a] and least <= _through(a, b, to_entry, to_first) < UNREACHED
        }
        best = max(savings, key=savings.__getitem__, default=None)
        if best and savings[best] >= LEAST_SAVING and len(found) < SHORTCUTS:
            opened[best[0]].append(best[1])
            opened[best[1]].append(best[0])
            found.append(best)
    return found


def _through(a: int, b: int, to_start: list[int], to_end: list[int]) -> int:
    """The steps of the way that leads through the wall between two cells."""
    return 1 + min(to_start[a] + to_end[b], to_start[b] + to_end[a])
