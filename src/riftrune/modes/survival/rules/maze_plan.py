"""The shape of a maze, which follows from its seed: passages, distances and tiles."""

from functools import lru_cache
from typing import Final

from riftrune.modes.survival.rules.rooms import BLOCK, GROUND
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.rng import Rng

MAZE: Final = "maze"
SIDE: Final = 11  # in cells, which are numbered row by row
CELLS: Final = SIDE * SIDE
CORRIDOR_TILES: Final = 3
PITCH_TILES: Final = CORRIDOR_TILES + 1
START: Final = CELLS - SIDE  # at the bottom left

Passages = tuple[tuple[int, ...], ...]  # for each cell, those that it opens into


@lru_cache(maxsize=4)
def passages_of(seed: int) -> Passages:
    """Randomised Prim: a wall between the maze so far and a cell outside it is broken through."""
    rng, links = Rng(seed), dict[int, list[int]]({START: []})
    walls = [(START, other) for other in _neighbours(START)]
    while walls:
        inside, cell = walls.pop(rng.draw() % len(walls))
        if cell not in links:
            links[inside].append(cell)
            links[cell] = [inside]
            walls += [(cell, other) for other in _neighbours(cell) if other not in links]
    return tuple(tuple(links[cell]) for cell in range(CELLS))


@lru_cache(maxsize=16)
def distances(seed: int, goals: tuple[int, ...]) -> tuple[int, ...]:
    """For each cell, the steps to the nearest goal."""
    passages, steps, queue = passages_of(seed), dict.fromkeys(goals, 0), list(goals)
    for cell in queue:
        for other in passages[cell]:
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return tuple(steps[cell] for cell in range(CELLS))


def hideouts(seed: int, count: int) -> list[int]:
    """Each as far as can be from the start and from the others."""
    taken = [START]
    for _ in range(count):
        steps = distances(seed, tuple(taken))
        taken.append(steps.index(max(steps)))
    return taken[1:]


def layout_of(seed: int) -> Layout:
    """Without the outer wall, which every floor has."""
    side = SIDE * PITCH_TILES - 1
    grid = [[BLOCK] * side for _ in range(side)]
    for cell, others in enumerate(passages_of(seed)):
        for other in others:
            (top, left), (bottom, right) = (divmod(one, SIDE) for one in sorted((cell, other)))
            for row in range(top * PITCH_TILES, bottom * PITCH_TILES + CORRIDOR_TILES):
                for column in range(left * PITCH_TILES, right * PITCH_TILES + CORRIDOR_TILES):
                    grid[row][column] = GROUND
    return Layout(id=MAZE, grid="\n".join(map("".join, grid)), spawns=())


def _neighbours(cell: int) -> list[int]:
    row, column = divmod(cell, SIDE)
    beside = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
    return [y * SIDE + x for y, x in beside if 0 <= y < SIDE and 0 <= x < SIDE]
