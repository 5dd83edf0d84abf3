"""A goal as data: which rules it uses, and their numbers."""

from typing import Annotated, Final, Literal

from riftrune.engine.files.schema import Id
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.units import Frames

GoalId = Annotated[str, Id("goal")]
GoalKind = Literal["elimination"]


class GoalDef(Definition, frozen=True, kw_only=True):
    rules: GoalKind
    uses_lives: bool = False  # if not, the setup's `lives` is ignored and everyone respawns
    time_limit_frames: Frames = 0  # applies when the setup's `timer_minutes` is 0; 0 is none


GOALS: Final = Section(
    "goal", GoalDef, "goals", most_added=64, labels=DESCRIBED, text_heading="arena_goal"
)
