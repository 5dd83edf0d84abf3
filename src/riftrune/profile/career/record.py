"""A profile's record of Arena matches, kept in its own progress."""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

from riftrune.profile.profiles import Profile

_STREAK: Final = "streak"


class MatchResult(NamedTuple):
    """How one finished match went for one player."""

    has_won: bool
    weapon: str
    figures: Mapping[str, int]  # added to the counters of these names, such as "knockouts"
    damage_by_spell: Mapping[str, int]
    beaten: Collection[Profile] = ()


def add_match(profile: Profile, result: MatchResult) -> None:
    progress = profile.progress
    streak = current_streak(profile) + 1 if result.has_won else 0
    progress.choose(_STREAK, str(streak))
    progress.reach(_STREAK, streak)
    counts = {"matches": 1, "wins": int(result.has_won), f"weapon.{result.weapon}": 1}
    counts |= {f"spell.{spell}": damage for spell, damage in result.damage_by_spell.items()}
    counts |= {f"beat.{other.id}": 1 for other in result.beaten}
    for name, amount in {**counts, **result.figures}.items():
        progress.add(name, amount)


def current_streak(profile: Profile) -> int:
    stored = profile.progress.choice(_STREAK)
    return int(stored[:9]) if stored.isdecimal() else 0


def best_streak(profile: Profile) -> int:
    return profile.progress.peak(_STREAK)


def favorite(profile: Profile, kind: str, known: Collection[str]) -> str:
    """The "weapon" of the most matches, or the "spell" of the most damage. Empty if none."""
    counts = {name: profile.progress.count(f"{kind}.{name}") for name in known}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def head_to_head(profile: Profile, other: Profile) -> tuple[int, int]:
    """How many matches each has won with the other on a losing side."""
    return profile.progress.count(f"beat.{other.id}"), other.progress.count(f"beat.{profile.id}")
