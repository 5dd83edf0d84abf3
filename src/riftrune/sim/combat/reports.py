"""Reports of where a move took effect, hit and killed, for a mode that builds on them.

Only the moves in a fighter's `move_growth` are reported, so other fighters pay nothing.
"""

from typing import Any, Final

import numpy as np

from riftrune.sim import spatial
from riftrune.sim.geometry import Shape, along
from riftrune.sim.state import MoveInstance
from riftrune.sim.world import Moment, MoveReport, World

MOST_SAMPLES: Final = 4  # of the victims of one blow


def is_wanted(world: World, use: MoveInstance) -> bool:
    fighter = world.fighter_of(use.body)
    grown = fighter and fighter.move_growth
    return bool(grown and world.catalog.moves[use.move].id in grown)


def note(world: World, moment: Moment, use: MoveInstance, shape: Shape) -> None:
    if is_wanted(world, use):
        world.reports.append(MoveReport(moment, use, shape))


def note_cast(world: World, use: MoveInstance) -> None:
    """Any spell's start-up is over."""
    if world.catalog.moves[use.move].kind == "spell":
        world.reports.append(MoveReport("cast", use, Shape(use.x, use.y, 0, use.dx, use.dy)))


def living(world: World, rows: Any) -> Any:
    """The dead keep their rows until the frame ends."""
    return rows[world.bodies.array["hp"][rows] > 0]


def note_crowd(world: World, use: MoveInstance, victims: Any) -> None:
    """Report a sample of those who lived before a blow, and of those whom it killed."""
    _note_bodies(world, "hit", use, victims)
    _note_bodies(world, "kill", use, victims[world.bodies.array["hp"][victims] == 0])


def note_boss(world: World, use: MoveInstance, index: int) -> None:
    """Each hit on a boss counts as a kill too, or what needs kills would be useless against it."""
    if is_wanted(world, use) and not world.fighter_of(index):
        for moment in ("hit", "kill"):
            _note_bodies(world, moment, use, np.array([index]))


def note_pierced(world: World, use: MoveInstance, reach: int, step: int, lived: Any) -> None:
    """For a shot that passes through the crowd. The kernel does not list its victims."""
    x, y = along((use.x, use.y), (use.dx, use.dy), step)
    near = spatial.rows_in(world, Shape(x, y, reach), world.bodies.at[use.body].team)
    near = near[lived[near]]
    note_crowd(world, use, near[world.bodies.array["hurt_tick"][near] == world.state.tick])


def _note_bodies(world: World, moment: Moment, use: MoveInstance, rows: Any) -> None:
    for index in rows[:: (len(rows) - 1) // MOST_SAMPLES + 1].tolist() if len(rows) else ():
        body = world.bodies.at[index]
        shape = Shape(body.x, body.y, body.radius, use.dx, use.dy)
        world.reports.append(MoveReport(moment, use, shape))
