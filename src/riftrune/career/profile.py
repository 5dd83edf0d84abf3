"""What the player has earned, as plain data."""

from typing import TypedDict

from riftrune.career.goals import achievements_in
from riftrune.career.loadout import CARDS
from riftrune.career.workshop import Workshop
from riftrune.sim.catalog import Catalog
from riftrune.storage.progress import Progress


class Profile(TypedDict):
    shards: int  # not yet spent
    workshop: dict[str, int]  # the levels of the upgrades that have any
    cards: list[str]
    achievements: list[str]


def profile_of(progress: Progress, catalog: Catalog) -> Profile:
    workshop = Workshop(progress, catalog)
    return Profile(
        shards=workshop.shards,
        workshop={name: level for name, level in workshop.levels.items() if level},
        cards=sorted(progress.marks(CARDS)),
        achievements=achievements_in(progress),
    )
