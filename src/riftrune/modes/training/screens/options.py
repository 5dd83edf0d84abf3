"""What the player has chosen in the lab. It is remembered with their progress."""

from collections.abc import Sequence
from typing import Final

from riftrune.bots.levels import SKILLS
from riftrune.engine.widgets.menu import cycle
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog

LONGEST_DELAY_FRAMES: Final = 8

# The first value of each is its default.
_FIXED: Final = {
    "dummy": ("stands", "dodges", *SKILLS, "plays_back"),
    "delay": tuple(str(frames) for frames in range(LONGEST_DELAY_FRAMES + 1)),
    **dict.fromkeys(("magic", "health", "materials", "history", "meter"), ("on", "off")),
    **dict.fromkeys(("no_cooldowns", "boxes"), ("off", "on")),
}


class Options:
    """A stored value that is no longer on offer, such as a removed weapon, reads as the default."""

    def __init__(self, progress: Progress, catalog: Catalog) -> None:
        self._progress = progress
        weapons = tuple(catalog.weapons)
        self._values: dict[str, Sequence[str]] = {
            **_FIXED,
            "weapon": weapons,
            "dummy_weapon": weapons,
            "arena": tuple(catalog.arenas),
        }

    def __getitem__(self, name: str) -> str:
        chosen, values = self._progress.choice(f"lab.{name}"), self._values[name]
        return chosen if chosen in values else values[0]

    def __setitem__(self, name: str, value: str) -> None:
        self._progress.choose(f"lab.{name}", value)

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def turn(self, name: str, step: int) -> None:
        self[name] = cycle(self._values[name], self[name], step)
