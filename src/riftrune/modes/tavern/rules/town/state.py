"""The state of the town, and its events."""

from typing import Protocol, cast

from msgspec import field

from riftrune.sim.events import Event
from riftrune.sim.state import Record
from riftrune.sim.world import World


class Town(Record):
    rescued: list[str] = field(default_factory=list)  # in the order in which they moved in


class _HasTown(Protocol):
    town: Town


def town_of(world: World) -> Town:
    return cast(_HasTown, world.mode.state).town


class Rescued(Event, frozen=True):
    person: str
