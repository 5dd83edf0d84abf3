"""The town's content: people, wares, buildings and quests."""

from typing import Final

from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Section


class Person(Definition, frozen=True, kw_only=True):
    is_captive: bool = False  # lives in town only once rescued from a dungeon


PEOPLE: Final = Section("person", Person, "people", labels=DESCRIBED)
SECTIONS: Final = (PEOPLE,)
