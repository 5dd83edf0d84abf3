"""Copies earned achievements to Steam, where the API name of each is its id. Nothing comes back."""

from collections.abc import Iterable
from ctypes import c_bool

from riftrune.online.steam.api import Api


class Achievements:
    def __init__(self, api: Api) -> None:
        self._stats = api.stats
        self._mirrored: set[str] = set()
        self._is_stored = True

    def is_unlocked(self, name: str) -> bool | None:
        """None if Steam knows no such achievement, or does not know it yet."""
        is_set = c_bool()
        return is_set.value if self._stats.GetAchievement(name.encode(), is_set) else None

    def mirror(self, earned: Iterable[str]) -> None:
        """Call it with all of them, again and again: what Steam does not take is tried anew."""
        for name in set(earned) - self._mirrored:
            if self.is_unlocked(name):
                self._mirrored.add(name)
            elif self._stats.SetAchievement(name.encode()):
                self._mirrored.add(name)
                self._is_stored = False
        self._is_stored = self._is_stored or bool(self._stats.StoreStats())
