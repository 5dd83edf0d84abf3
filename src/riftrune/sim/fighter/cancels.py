"""Cancels: after a weapon hit, a spell cuts the swing's recovery short."""

from typing import Final

from riftrune.sim import events
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

WINDOW_FRAMES: Final = 24
# Added to a hitstun that still lasts, so that a quick spell connects however late the cancel is.
EXTRA_HITSTUN_FRAMES: Final = 10


def allow(fighter: Fighter, target: int) -> None:
    """Open the window, as the fighter's weapon hits `target`."""
    fighter.cancel_frames, fighter.cancel_target = WINDOW_FRAMES, target


def is_open(world: World, fighter: Fighter) -> bool:
    """Whether a spell may cut the fighter's present move short."""
    if not (fighter.cancel_frames and (action := fighter.action)):
        return False
    move = world.catalog.moves[action.instance.move]
    return move.is_swing and action.frame >= move.startup_frames


def spend(world: World, fighter: Fighter) -> None:
    """A spell begins within the window."""
    if fighter.cancel_target != fighter.index and world.fighter_of(fighter.cancel_target):
        world.extended_hitstuns.append(fighter.cancel_target)
    fighter.cancel_frames, fighter.cancel_target = 0, NOBODY
    world.emit(events.Cancelled(fighter.index))


def extend_hitstuns(world: World) -> None:
    """Runs once all fighters have decided, so that the order of their seats does not matter."""
    for index in world.extended_hitstuns:
        if (body := world.bodies.at[index]).hitstun_frames:
            body.hitstun_frames += EXTRA_HITSTUN_FRAMES
    world.extended_hitstuns.clear()
