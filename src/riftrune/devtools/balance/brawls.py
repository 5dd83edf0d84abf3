"""Plans and starts rounds between four bots, for measuring chests and ghosts."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple, TypeVar

from riftrune.bots.levels import BotLevel
from riftrune.devtools.balance.duels import STALL_FRAMES, Content, catalog_of
from riftrune.devtools.balance.runs import OnProgress, play_runs, run_seed
from riftrune.match.session import Session
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.events import Event
from riftrune.sim.rng import Rng

Result = TypeVar("Result")

ROUNDS_PER_WORKER: Final = 40  # fewer would not repay the start of a process


class Brawl(NamedTuple):
    seed: int
    number: int
    level: BotLevel
    content: Content

    def start(self, chests: bool = False, ghosts: bool = False) -> Session:
        """Arenas take turns, and weapons are drawn."""
        catalog, seed = catalog_of(self.content), run_seed(self.seed, self.number)
        rng, arenas = Rng(seed), list(catalog.arenas)
        setup = ArenaSetup(
            entrants=tuple(
                Entrant(weapon=rng.pick([*catalog.weapons])) for _ in range(MAX_PLAYERS)
            ),
            arena=arenas[self.number % len(arenas)],
            seed=seed,
            best_of=1,
            skip_countdown=True,
            chests=chests,
            ghosts=ghosts,
        )
        bots = [ArenaBot(seat, self.level, seed) for seat in range(MAX_PLAYERS)]
        return Session(new_match(catalog, setup), bots)


def frames_of(session: Session) -> Iterator[Sequence[Event]]:
    """Plays the round, and yields each frame's events."""
    world = session.world
    while state_of(world).phase == "combat" and world.state.tick < STALL_FRAMES:
        yield session.tick()


def play_brawls(
    play: Callable[[Brawl], Result], brawls: list[Brawl], report: OnProgress, workers: int | None
) -> list[Result]:
    if workers is None:
        workers = max(1, min(os.cpu_count() or 1, len(brawls) // ROUNDS_PER_WORKER))
    return play_runs(play, brawls, report, workers)
