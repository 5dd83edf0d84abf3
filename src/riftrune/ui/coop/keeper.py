"""Keeps a run's file up to date. The frame only takes a snapshot; a thread does the rest."""

from collections.abc import Callable
from functools import cache

from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark, Saves


class Keeper:
    def __init__(
        self, saves: Saves, empty_world: Callable[[], World], to_plain: Callable[[World], object]
    ) -> None:
        self._saves = saves
        self._copy = cache(empty_world)  # only the thread touches it
        self._to_plain = to_plain

    def store(self, world: World, bookmark: Bookmark) -> None:
        snapshot = world.snapshot()

        def plain_world() -> object:
            self._copy().restore(snapshot)
            return self._to_plain(self._copy())

        self._saves.store(bookmark, plain_world)
