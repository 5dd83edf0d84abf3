"""The splashes of a volley on the crowd. See `sim/effects/volleys.py`."""

from typing import Final

from riftrune.sim import rows
from riftrune.sim.kernels.areas import shape_cells
from riftrune.sim.kernels.crowd.hits import land
from riftrune.sim.kernels.crowd.tables import EnemyDef, ReactionDef, Splash, StatusDef, Strike
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.kernels.surfaces import tiles_touched
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body, Ints, Rows, StatusInstance, Tile
from riftrune.sim.units import ONE

SPLASH_SHIFT: Final = 20


@kernel
def land_splashes(
    splashes: Rows[Splash],
    strikes: Rows[Strike],
    bodies: Rows[Body],
    heads: Ints,
    links: Ints,
    enemy_defs: Rows[EnemyDef],
    status_rows: Rows[StatusInstance],
    status_defs: Rows[StatusDef],
    reaction_defs: Rows[ReactionDef],
    tiles: Rows[Tile],
    numbers: tuple[int, int, int, int],
    tallies: Ints,
    singles: Ints,
) -> int:
    """Strike the crowd around each splash. Lists the guarded and those before the crowd.

    An entry of `singles` is `splash << SPLASH_SHIFT | body`.
    """
    (width, tick, radius, team), strike, listed = numbers, strikes[0], 0
    cells = len(heads) - 1
    for number in range(len(splashes)):
        splash = splashes[number]
        strike.x, strike.y, strike.dx, strike.dy = splash.x, splash.y, splash.dx, splash.dy
        circle = splash.x, splash.y, radius, ONE, 0, 0, -ONE
        left, right, top, bottom = shape_cells(circle, heads[cells], width, cells // width)
        for row in range(top, bottom):
            for cell in range(row * width + left, row * width + right):
                index = heads[cell]
                while index != NOBODY:
                    body = bodies[index]
                    gap = (body.x - splash.x) ** 2 + (body.y - splash.y) ** 2
                    is_hit = gap <= (radius + body.radius) ** 2 and body.team != team
                    is_hit = is_hit and index != splash.struck
                    if is_hit and index >= FIRST_OF_CROWD and not body.traits & rows.GUARDED:
                        land(
                            strike,
                            bodies,
                            index,
                            enemy_defs,
                            status_rows,
                            status_defs,
                            reaction_defs,
                            tiles,
                            (width, tick),
                            tallies,
                        )
                    elif is_hit and not splash.passed >> min(index, FIRST_OF_CROWD) & 1:
                        singles[listed] = number << SPLASH_SHIFT | index
                        listed = min(listed + 1, len(singles) - 1)
                    index = links[index]
    return listed


@kernel
def list_reacting(
    splashes: Rows[Splash],
    tiles: Rows[Tile],
    triggers: Ints,
    numbers: tuple[int, int, int, int],
    scratch: Ints,
    found: Ints,
) -> int:
    """List the splashes that touch a tile on which their trigger, the bit `wanted`, may react."""
    (width, radius, margin, wanted), listed = numbers, 0
    for number in range(len(splashes)):
        circle = splashes[number].floor_x, splashes[number].floor_y, radius, ONE, 0, 0, -ONE
        found[listed] = number
        listed += tiles_touched(tiles, width, circle, margin, triggers, wanted, scratch) > 0
    return listed
