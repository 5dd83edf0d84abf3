"""Books what the people at this screen earn in a run of Survival.

All of it is a mark or a peak. So it can be booked at any moment, as often as one likes, and a run
that is resumed from an earlier wave earns nothing until it gets further than before.
"""

from collections.abc import Collection
from typing import Final

from riftrune.career import seeds
from riftrune.career.loadout import CARDS
from riftrune.career.workshop import SHARDS_OF_RUN
from riftrune.modes.survival import summary
from riftrune.modes.survival.rules import survival_of
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.storage.progress import Progress

BEST: Final = "survival.best."  # and a feat, or "seconds"
DAILY: Final = "survival.daily."  # and a date
SLAIN: Final = "survival.slain"


def figures_of(world: World, player: int) -> dict[str, int]:
    """All that there are records of."""
    feats = {str(feat): height for feat, height in summary.feats_of(world, player).items()}
    return {"seconds": survival_of(world).state.frames // FPS, **feats}


class RunRecord:
    def __init__(self, progress: Progress, run: str, seed: str, people: Collection[int]) -> None:
        self.shards = 0
        self.new_cards: list[str] = []
        self._bests_before = progress.peaks(BEST)
        self._has_booked = False
        self._progress = progress
        self._run = run
        self._seed = seed
        self._people = people
        self._shards_before: int | None = None

    def book(self, world: World) -> list[str]:
        """Returns the Cards that have just been earned."""
        mode, progress = survival_of(world), self._progress
        state = mode.state
        people = [player for player in self._people if state.survivors[player].is_present]
        if mode.setup.boss_mode or not people or not state.frames:
            return []
        self._has_booked = True
        self._book_shards(world, people)
        for player in people:
            for name, height in figures_of(world, player).items():
                progress.reach(BEST + name, height)
        if seeds.is_daily(self._seed):
            progress.reach(DAILY + self._seed, state.wave)
        bosses = (boss.id for boss in world.catalog.bosses.values() if 0 < boss.wave < state.wave)
        for name in (*state.kills, *bosses):
            progress.mark(SLAIN, name)
        earned = (card for player in people for card in summary.cards_earned(world, player))
        new = [card for card in earned if progress.mark(CARDS, card)]
        self.new_cards += new
        return new

    def is_record(self, figure: str, height: int) -> bool:
        """In the very first run, nothing is."""
        best = self._bests_before
        return self._has_booked and bool(best) and height > best.get(figure, 0)

    def _book_shards(self, world: World, people: Collection[int]) -> None:
        """One couch shares a profile, so it earns once. Online, earning starts on arrival."""
        shards = max(summary.shards_earned(world, player) for player in people)
        if self._shards_before is None:
            self._shards_before = shards if survival_of(world).setup.online else 0
        self._progress.reach(SHARDS_OF_RUN + self._run, shards - self._shards_before)
        self.shards = self._progress.peak(SHARDS_OF_RUN + self._run)
