"""Which unlocks are worn. Each seat has its own outfit; the arena's theme is shared."""

from riftrune.profile.career.goals import UNLOCKS, Category, Unlock, has_earned
from riftrune.profile.progress import Progress


def unlocks_of(category: Category) -> list[Unlock]:
    return [unlock for unlock in UNLOCKS if unlock.category == category]


def worn(progress: Progress, category: Category, seat: int) -> Unlock | None:
    name = progress.choice(_slot(category, seat))
    chosen = (unlock for unlock in unlocks_of(category) if unlock.name == name)
    return next((unlock for unlock in chosen if has_earned(progress, unlock.id)), None)


def wear(progress: Progress, category: Category, seat: int, unlock: Unlock | None) -> None:
    progress.choose(_slot(category, seat), unlock.name if unlock else "")


def _slot(category: Category, seat: int) -> str:
    return category if category == "theme" else f"{category}.{seat + 1}"
