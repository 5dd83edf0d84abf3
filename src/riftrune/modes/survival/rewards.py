"""What a run of Survival adds to the profile: shards, bests, Cards and the enemies slain."""

from collections.abc import Collection
from typing import Final

from riftrune.modes.coop.rewards import BEST_FEAT, RunRewards
from riftrune.modes.survival.rules import summary
from riftrune.modes.survival.rules.definitions import bosses_by_wave
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.profile.career import seeds
from riftrune.profile.career.workshop import CARDS_KEY
from riftrune.profile.progress import Progress
from riftrune.sim.units import FPS
from riftrune.sim.world import World

BEST: Final = BEST_FEAT  # and a feat, or "seconds"
DAILY: Final = "survival.daily."  # and a date
SLAIN: Final = "survival.slain"


def figures_of(world: World, player: int) -> dict[str, int]:
    """All that there are records of."""
    feats = {str(feat): height for feat, height in summary.feats_of(world, player).items()}
    return {"seconds": survival_of(world).state.frames // FPS, **feats}


class SurvivalRewards(RunRewards):
    mode = "survival"

    def __init__(
        self,
        progress: Progress,
        run: str,
        seed: str,
        people: Collection[int],
        is_guest: bool = False,
    ) -> None:
        super().__init__(progress, run, people, is_guest)
        self.new_cards: list[str] = []
        self._seed = seed

    def credit(self, world: World) -> list[str]:
        mode, progress = survival_of(world), self._progress
        state = mode.state
        people = [player for player in self._people if state.survivors[player].is_present]
        if mode.setup.boss_mode or not people or not state.frames:
            return []
        shards = max(summary.shards_earned(world, player) for player in people)
        self._credit_shards(shards)
        for player in people:
            self._update_bests(figures_of(world, player))
        if seeds.is_daily(self._seed):
            progress.reach(DAILY + self._seed, state.wave)
        bosses = (
            one.id for wave, one in bosses_by_wave(world.catalog).items() if wave < state.wave
        )
        for name in (*state.kills, *bosses):
            progress.mark(SLAIN, name)
        earned = (card for player in people for card in summary.cards_earned(world, player))
        new = [card for card in earned if progress.mark(CARDS_KEY, card)]
        self.new_cards += new
        return new
