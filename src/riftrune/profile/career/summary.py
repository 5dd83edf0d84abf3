"""A summary of the player's progress, for `riftrune doctor`."""

from typing import TypedDict

from riftrune.profile.career.goals import achievements_in
from riftrune.profile.career.workshop import CARDS, Workshop
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog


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
