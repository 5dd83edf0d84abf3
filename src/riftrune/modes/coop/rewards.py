"""Credits a co-op run's shards and personal bests to the profile of the local players.

Each is stored as a set member or a maximum. So it can be credited at any moment and any number of
times, and a run resumed from an earlier point earns nothing until it gets further than before.
"""

from collections.abc import Collection, Mapping
from typing import ClassVar, Final

from riftrune.profile.career.workshop import shards_prefix
from riftrune.profile.progress import Progress
from riftrune.profile.saves import COPY_PREFIX
from riftrune.sim.units import ONE, scale
from riftrune.sim.world import World

# Followed by a feat, it names the profile's best at that feat.
BEST_FEAT: Final = "survival.best."


class RunRewards:
    mode: ClassVar[str]  # begins its keys in the progress

    def __init__(
        self,
        progress: Progress,
        run: str,
        people: Collection[int],
        is_guest: bool = False,
        best: str = "",
    ) -> None:
        """A guest earns from their arrival on, and in a run that they took over, from then on.

        `best` begins the keys of the records, if they are not the mode's usual ones.
        """
        self.shards = 0
        self._progress = progress
        self._people = people
        self._is_guest = is_guest
        self._shards_name = shards_prefix(self.mode) + run
        self._taken_over = f"{self.mode}.taken_over.{run}" if run.startswith(COPY_PREFIX) else ""
        self._best = best or f"{self.mode}.best."
        self._bests_before = progress.peaks(self._best)
        self._shards_before: int | None = None

    def credit(self, world: World) -> list[str]:
        """Returns the ids of the challenges that have just been met."""
        raise NotImplementedError

    def is_record(self, figure: str, height: int) -> bool:
        """In the very first run, nothing is."""
        best = self._bests_before
        return self._shards_before is not None and bool(best) and height > best.get(figure, 0)

    def _credit_shards(self, shards: int, part: int = ONE) -> None:
        """`shards` are those of the whole run, and `part` is the share that is paid.

        One couch shares a profile, so it earns once.
        """
        if self._shards_before is None and self._taken_over:
            if not self._progress.peak(self._taken_over):
                self._progress.reach(self._taken_over, shards + 1)  # 0 would mean "not yet"
            self._shards_before = self._progress.peak(self._taken_over) - 1
        elif self._shards_before is None:
            self._shards_before = shards if self._is_guest else 0
        self._progress.reach(self._shards_name, scale(shards - self._shards_before, part))
        self.shards = self._progress.peak(self._shards_name)

    def _update_bests(self, figures: Mapping[str, int]) -> None:
        for name, height in figures.items():
            self._progress.reach(self._best + name, height)
