"""What a run of Survival adds to the profile: shards, bests, records, challenges and enemies."""

from collections.abc import Collection
from typing import Final

from riftrune.modes.coop.challenges import Attempt, ChallengeTracker
from riftrune.modes.coop.rewards import BEST_FEAT, RunRewards
from riftrune.modes.survival import records
from riftrune.modes.survival.rules import summary
from riftrune.modes.survival.rules.definitions import bosses_by_wave
from riftrune.modes.survival.rules.feats import part_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.profile.career import seeds
from riftrune.profile.progress import Progress
from riftrune.sim.units import FPS, scale
from riftrune.sim.world import World

BEST: Final = BEST_FEAT  # and a feat, or "seconds"
DAILY: Final = "survival.daily."  # and a date
SLAIN: Final = "survival.slain"


def figures_of(world: World, player: int) -> dict[str, int]:
    """All that there are records and challenges of."""
    return {"seconds": survival_of(world).state.frames // FPS, **summary.feats_of(world, player)}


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
        self.challenges: ChallengeTracker | None = None  # from the first credit on
        self._run = run
        self._seed = seed
        self._deepest_before = records.deepest_open(progress)

    @property
    def opened_depth(self) -> int | None:
        deepest = records.deepest_open(self._progress)
        return deepest if deepest > self._deepest_before else None

    def credit(self, world: World) -> list[str]:
        mode, progress = survival_of(world), self._progress
        state = mode.state
        people = [player for player in self._people if state.survivors[player].is_present]
        if mode.setup.boss_mode or not people or not state.frames:
            return []
        part = max(part_of(state, state.survivors[p].feats, since_arrival=True) for p in people)
        self._credit_shards(max(summary.full_shards(world, player) for player in people), part)
        bosses = (
            one.id for wave, one in bosses_by_wave(world.catalog).items() if wave < state.wave
        )
        for name in {*state.kills, *bosses} - progress.marks(SLAIN):
            progress.mark(SLAIN, name)
        return [news for player in people for news in self._credit_feats(world, player)]

    def _credit_feats(self, world: World, player: int) -> list[str]:
        mode, progress = survival_of(world), self._progress
        part = part_of(mode.state, mode.state.survivors[player].feats)
        figures = {name: scale(height, part) for name, height in figures_of(world, player).items()}
        character, depth = mode.state.survivors[player].character, mode.setup.depth
        self.challenges = self.challenges or ChallengeTracker(progress, world.catalog, self._run)
        self._update_bests({name: height for name, height in figures.items() if "." not in name})
        record = records.DepthRecord(figures["wave"], bool(figures["wins"]))
        records.add_record(progress, character, depth, record)
        if seeds.is_daily(self._seed):
            progress.reach(DAILY + self._seed, figures["wave"])
        attempt = Attempt(figures, character, world.state.fighters[player].weapon, depth)
        return [challenge.id for challenge in self.challenges.credit(attempt)]
