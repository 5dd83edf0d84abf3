"""A goal as data: which rules it uses, and their numbers."""

from typing import Annotated, Final, Literal

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.arena.rules.features import Feature
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section
from riftrune.sim.units import FPS, PX, TILE, Count, Frames

GoalId = Annotated[str, Id("goal")]
GoalKind = Literal["elimination", "knockouts", "sumo", "rune", "ball"]

_Points = Annotated[int, Number(1, 999)]
_Period = Annotated[int, Number(FPS, 60 * FPS)]
_Radius = Annotated[int, Number(1, 8, TILE)]
_OrbSpeed = Annotated[int, Number(60, 1500, PX // FPS)]


class GoalDef(Definition, frozen=True, kw_only=True):
    rules: GoalKind
    time_limit_frames: Frames = 0  # applies when the setup's `timer_minutes` is 0; 0 is none
    respawn_frames: _Period = 3 * FPS
    # These decide which variants it cannot go with.
    needs: tuple[Feature, ...] = ()
    removes: tuple[Feature, ...] = ()

    # Of the goals with a score.
    points_to_win: tuple[_Points, _Points, _Points] = (3, 3, 3)  # for two, three and four alone
    team_points_to_win: _Points | None = None  # instead, if any side has several fighters
    shrink_frames: Frames = 0  # for so long before the time limit, the floor closes in
    last_tiles: Count = 120  # of floor that this leaves
    overtime_frames: _Period = 20 * FPS  # until no floor is left
    mends_floor: bool = True
    catch_up_lead: _Points = 2  # from such a lead on, the others are helped

    radius: _Radius = 2 * TILE  # of the rune, or of a pit
    stay_frames: _Period = 12 * FPS  # of the rune in one place, or of an orb that nobody touches
    stolen_points: Annotated[int, Number(0, 999)] = 0  # by a knockout, under the rune's rules
    # Of the orb, after a light hit, a heavy one and a spell.
    orb_speeds: tuple[_OrbSpeed, _OrbSpeed, _OrbSpeed] = (1320, 2400, 2480)

    def __post_init__(self) -> None:
        if not (self.uses_lives or self.time_limit_frames):
            raise ValueError("time_limit_frames: a goal with a score needs a time limit")

    @property
    def uses_lives(self) -> bool:
        """If not, the setup's `lives` is ignored, and everyone respawns until overtime."""
        return self.rules == "elimination"


GOALS: Final = Section(
    "goal", GoalDef, "goals", most_added=64, labels=DESCRIBED, text_heading="arena_goal"
)
