"""What the player has earned, as plain data."""

from typing import TypedDict

from riftrune.career.goals import achievements_in
from riftrune.career.loadout import CARDS
from riftrune.career.workshop import Workshop
from riftrune.storage.home import Home


class Profile(TypedDict):
    shards: int  # not yet spent
    workshop: dict[str, int]  # the levels of the upgrades that have any
    cards: list[str]
    achievements: list[str]


def profile_of(home: Home) -> Profile:
    workshop = Workshop(home.progress, home.mods.catalog)
    return Profile(
        shards=workshop.shards,
        workshop={name: level for name, level in workshop.levels.items() if level},
        cards=sorted(home.progress.marks(CARDS)),
        achievements=achievements_in(home.progress),
    )
