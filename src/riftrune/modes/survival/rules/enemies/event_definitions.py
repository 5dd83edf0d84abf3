"""The definitions of field events, formations among them, and of the schedule that draws them."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.bosses.definitions import BossMove
from riftrune.modes.coop.rules.definitions import Positive
from riftrune.modes.survival.rules.enemies.elite_definitions import MOST_TRAITS, EliteOrder, Factor
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, Section
from riftrune.sim.definitions.creatures import AttackId, EnemyId
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import FPS, ONE, PX, TILE, Amount, Count, Degrees, Frames, Length, Share

EventId = Annotated[str, Id("event")]
Period = Annotated[int, Number(1, 3600 * FPS)]
MOST_PARTS: Final = 8  # groups, barrages or elites of one event


class Group(Struct, frozen=True, kw_only=True):
    """Ranks of enemies that enter one after another, and march straight at the event's place."""

    shape: Literal["line", "wedge", "ring"] = "line"
    enemy: EnemyId
    distance: Annotated[int, Number(2, 32, TILE)]  # of the start from that place
    march: Length  # after which they hunt like any other
    speed: Annotated[int, Number(20, 600, PX // FPS)]
    width: Length = 0  # of a line or a wedge
    width_per_wave: Annotated[int, Number(0, 1, TILE)] = 0
    gap: Length = 0  # a way through
    spacing: Annotated[int, Number(0, 4, TILE)] = TILE * 2 // 3
    ranks: Annotated[int, Number(1, 100)] = 1
    ranks_per_wave: Annotated[int, Number(0, 2, ONE)] = 0
    hp_factor: Factor = ONE
    turn_degrees: Degrees = 0  # from the event's direction
    delay_frames: Annotated[int, Number(0, 30 * FPS)] = 0
    crash_frames: Annotated[int, Number(0, 10 * FPS)] = 0  # stunned by a spell's wall, or by ice

    def __post_init__(self) -> None:
        if self.spacing < TILE // 2:
            raise ValueError("spacing: expected at least 0.5")
        if self.shape != "ring" and not self.width:
            raise ValueError(f"width: a {self.shape} needs one")


class Barrage(Struct, frozen=True, kw_only=True):
    """An attack that lands around each player again and again, or once at the event's place."""

    attack: AttackId
    every_frames: Annotated[int, Number(0, 60 * FPS)] = 0  # 0 for once
    spread: Length = 0
    aimed_every: Count = 0  # each so many lands right on the player
    back: Length = 0  # from the place, against the event's direction

    def __post_init__(self) -> None:
        if 0 < self.every_frames < 6:
            raise ValueError("every_frames: expected 0, or at least 6")


class FieldEvent(Definition, frozen=True, kw_only=True):
    from_wave: Count = 1
    weight: Count = 10
    warning_frames: Annotated[int, Number(30, 10 * FPS)] = 2 * FPS
    frames: Annotated[int, Number(0, 60 * FPS)] = 0  # after the warning; a formation has its own
    formation: tuple[Group, ...] = ()
    barrages: tuple[Barrage, ...] = ()
    elites: tuple[EliteOrder, ...] = ()
    wind: Annotated[int, Number(0, 600, PX // FPS)] = 0  # drives the crowd
    status: StatusId | None = None  # that the players get

    def __post_init__(self) -> None:
        for key in ("formation", "barrages", "elites"):
            if len(getattr(self, key)) > MOST_PARTS:
                raise ValueError(f"{key}: expected at most {MOST_PARTS}")


class Ambush(Struct, frozen=True, kw_only=True):
    """An attack from below on a player who stays in one place."""

    attack: AttackId
    radius: Length  # of that place
    after_frames: Period
    every_frames: Period  # at first
    quickens: Share = 0  # by so much with each
    fewest_frames: Annotated[int, Number(30, 3600 * FPS)] = FPS


class Schedule(Definition, frozen=True, kw_only=True):
    """How often something happens. Its frames count only while a wave of enemies is on."""

    depth: Count = 0  # from which it holds
    first_event_frames: Frames
    event_frames: tuple[Period, Period]  # from one to the next: at least, and at most
    first_elite_frames: Frames
    elite_frames: tuple[Period, Period]
    elites_at_once: Annotated[int, Number(0, 4)] = 1
    traits_from_waves: tuple[Count, ...]  # an elite has one trait for each that has come
    elite_hp: tuple[Positive, Amount, Amount]  # in wave n: a + b n + c n²
    elite_speed: Annotated[int, Number(20, 600, PX // FPS)]
    elite_moves: tuple[BossMove, ...] = ()  # that all have
    fall_stagger: StatusId
    ambush: Ambush | None = None

    def __post_init__(self) -> None:
        for key in ("event_frames", "elite_frames"):
            if (pair := getattr(self, key))[0] > pair[1]:
                raise ValueError(f"{key}: the least comes first")
        if not 1 <= len(self.traits_from_waves) <= MOST_TRAITS:
            raise ValueError(f"traits_from_waves: expected 1 to {MOST_TRAITS} waves")
        if any(move.stance == "air" or move.travel == "take_off" for move in self.elite_moves):
            raise ValueError("elite_moves: an elite cannot take off")


EVENTS: Final = Section("event", FieldEvent, "field_events", labels=DESCRIBED)
SCHEDULES: Final = Section("schedule", Schedule, "schedules")


def schedule_of(catalog: Catalog, depth: int) -> Schedule:
    """The deepest that holds. Of two for one depth the later counts, so a mod's goes first."""
    known = reversed(catalog[SCHEDULES].values())
    return max(known, key=lambda one: one.depth if one.depth <= depth else -one.depth)
