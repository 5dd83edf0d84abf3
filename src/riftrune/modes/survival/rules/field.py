"""The field: open ground with scattered ruins, the same for the same seed."""

from functools import lru_cache
from typing import Final

from riftrune.modes.survival.rules.setup import FIELD_TILES
from riftrune.sim import terrain
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.rng import Rng
from riftrune.sim.world import World

FIELD: Final = "field"
PLOT_TILES: Final = 10  # each plot holds at most one ruin, well inside it, so all ground connects
RUIN_PERCENT: Final = 70
CLEARING_TILES: Final = 12  # around the centre, for the start and the bosses
_RUINS: Final = (
    "WW WW",
    "WWWW",
    "W W W W",
    "WWW Woo Woo",
    "ooW ooW WWW",
    "oWo WWW oWo",
    "P",
    "PooP oooo oooo PooP",
    "PoP",
    "WWP",
)


def lay(world: World, seed: int) -> None:
    world.state.floors = [terrain.lay_floor(world, layout(seed))]


@lru_cache(maxsize=4)
def layout(seed: int) -> Layout:
    rng = Rng(Rng(seed).draw())
    grid = [["o"] * FIELD_TILES for _ in range(FIELD_TILES)]
    corners = range(FIELD_TILES % PLOT_TILES // 2, FIELD_TILES - PLOT_TILES + 1, PLOT_TILES)
    for top in corners:
        for left in corners:
            x, y = left + rng.between(1, PLOT_TILES - 6), top + rng.between(1, PLOT_TILES - 6)
            offset = max(abs(x + 2 - FIELD_TILES // 2), abs(y + 2 - FIELD_TILES // 2))
            if rng.chance(RUIN_PERCENT) and offset > CLEARING_TILES + 2:
                for row, line in enumerate(rng.pick(_RUINS).split(), start=y):
                    grid[row][x : x + len(line)] = line
    return Layout(id=FIELD, grid="\n".join(map("".join, grid)), spawns=())
