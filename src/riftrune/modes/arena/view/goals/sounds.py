"""The sounds of the goals' events."""

from riftrune.modes.arena.rules.goals.scored import ScoredGoal, contest_of
from riftrune.modes.arena.rules.goals.state import (
    OrbAppeared,
    OrbStruck,
    OrbSunk,
    OvertimeBegan,
    RuneMoved,
    Scored,
)
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import PX
from riftrune.sim.world import World


def goal_sound(world: World, event: Event) -> Emission | None:
    match event:
        case Scored(_, points) if points < 0:
            return Emission("point_lost", None)
        case Scored(_, _, score) if isinstance(goal := arena_of(world).goal, ScoredGoal):
            # It climbs the scale as the side nears the target.
            name = sound_of(world, "goal", goal.definition.id, "score")
            return Emission(
                name, None, semitones_of_step(1 + 5 * (score - 1) // max(1, goal.points_to_win - 1))
            )
        case OvertimeBegan():
            return Emission("overtime", None)
        case RuneMoved():
            return Emission("rune_moved", None)
        case OrbAppeared():
            return Emission("orb_appeared", None)
        case OrbStruck(player, at, speed):
            name = "orb_bounced" if player == NOBODY else "orb_struck"
            return Emission(name, at, min(4.0, speed / PX - 8) / 2)
        case OrbSunk():
            return Emission("orb_sunk", None)
    return None


def is_near_win(world: World) -> bool:
    """Whether a side is about to win a round of a goal with a score."""
    if not isinstance(goal := arena_of(world).goal, ScoredGoal):
        return False
    return contest_of(world).is_overtime or max(contest_of(world).scores) >= goal.near_win
