"""Keeps a run's file up to date. The frame only takes a snapshot; a thread does the rest."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from riftrune.modes.survival import saving
from riftrune.modes.survival.rules import empty_world, survival_of
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark, Member, Saves
from riftrune.ui.roster import Contender


class Keeper:
    def __init__(
        self,
        saves: Saves,
        world: World,
        contenders: Sequence[Contender],
        run: str,
        seed: str,
        is_seed_chosen: bool,
    ) -> None:
        self._saves = saves
        self._world = world
        self._first_person = next(n for n, each in enumerate(contenders) if each.is_here)
        crew = tuple(Member(each.seat, each.bot) for each in contenders)
        self._bookmark = Bookmark(run=run, seed=seed, is_seed_chosen=is_seed_chosen, crew=crew)

    def store(self) -> None:
        state, snapshot = survival_of(self._world).state, self._world.snapshot()
        bookmark = replace(
            self._bookmark,
            wave=state.wave,
            level=state.level,
            seconds=state.frames // FPS,
            skills=dict(state.survivors[self._first_person].skills),
        )

        def plain_world() -> object:
            self._copy.restore(snapshot)
            return saving.to_plain(self._copy)

        self._saves.store(bookmark, plain_world)

    def discard(self) -> None:
        self._saves.remove(self._bookmark.run)

    @cached_property
    def _copy(self) -> World:
        """Only the thread touches it."""
        return empty_world(self._world.catalog, survival_of(self._world).setup)
