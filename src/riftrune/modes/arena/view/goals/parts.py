"""Finds the parts of the picture that a goal needs."""

from riftrune.modes.arena.rules.goals.ball import RiftBall
from riftrune.modes.arena.rules.goals.goal import Goal
from riftrune.modes.arena.rules.goals.knockouts import Knockouts
from riftrune.modes.arena.rules.goals.rune import HoldTheRune
from riftrune.modes.arena.rules.goals.scored import ScoredGoal
from riftrune.modes.arena.view.goals.ball import BallView
from riftrune.modes.arena.view.goals.bounty import BountyView
from riftrune.modes.arena.view.goals.briefing import Briefing
from riftrune.modes.arena.view.goals.rune import RuneView
from riftrune.modes.arena.view.goals.score import ScoreView
from riftrune.presentation.view_part import ViewPart


def goal_parts(goal: Goal) -> list[ViewPart]:
    parts: list[ViewPart] = [Briefing(goal)]
    match goal:
        case Knockouts():
            parts.append(BountyView(goal))
        case HoldTheRune():
            parts.append(RuneView(goal))
        case RiftBall():
            parts.append(BallView(goal))
    return [*parts, ScoreView(goal)] if isinstance(goal, ScoredGoal) else parts
