"""The state and the events of raids and of an invasion's stages."""

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.state import Record


class Column(Record):
    """Enemies that have yet to set out along a road, two at a time."""

    road: int
    at: Vector  # where they appear
    enemies: list[str]
    reserve: int = 0  # and so many of the red garrison
    frames: int = 0  # until the next two


class Raid(Record):
    columns: list[Column]  # one for each portal that joins it, as they were announced
    growth: int  # of the largest of those, for the bounty
    frames_left: int  # until it begins, and then until it withdraws
    has_begun: bool = False
    guards: int = 0  # a bit for each bot that was sent home to meet it
    tavern_hp: int = 0  # as a share, when it began

    @property
    def roads(self) -> tuple[int, ...]:
        return tuple(sorted({column.road for column in self.columns}))

    @property
    def enemies(self) -> list[str]:
        return [enemy for column in self.columns for enemy in column.enemies]


class Assaults(Record):
    quiet_frames: int = 0  # since the last raid began
    raid: Raid | None = None
    columns: list[Column] = field(default_factory=list)
    stages: list[list[int]] = field(default_factory=list)  # the roads of those still to come
    stage: int = 0  # how many have begun
    stage_frames: int = 0  # until the next
    reinforcements: list[str] = field(default_factory=list)  # for the stages to come
    has_lord: bool = False  # he is the last stage
    guards: int = 0  # a bit for each bot that stays at the tavern
    sends_all: bool = False  # every bot to every raid, without asking


class RaidAnnounced(Event, frozen=True):
    roads: tuple[int, ...]
    enemies: int


class RaidBegan(Event, frozen=True):
    roads: tuple[int, ...]
    enemies: int


class RaidEnded(Event, frozen=True):
    is_beaten: bool
    lost_percent: int  # of the tavern's health


class StageAnnounced(Event, frozen=True):
    roads: tuple[int, ...]
    is_lord: bool


class StageBegan(Event, frozen=True):
    stage: int  # from 1
    stages: int
    roads: tuple[int, ...]
    is_lord: bool


class OrderGiven(Event, frozen=True):
    player: int  # the bot
    is_guard: bool
