"""Plays a balance tool's matches in worker processes, and sets up the co-op tools' runs."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.session import Session
from riftrune.match.setup import Setup
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rng import MAX_SEED, Rng

Job = TypeVar("Job")
Result = TypeVar("Result")
OnProgress = Callable[[int, int], None]  # takes the matches that are done, and their total


def play_all(
    play: Callable[[Job], Result],
    jobs: Iterable[Job],
    workers: int,
    warm_up: Callable[[], object],
    jobs_at_once: int = 1,
) -> Iterator[Result]:
    """The results, in the order of the jobs."""
    if workers <= 1:
        yield from map(play, jobs)
        return
    warm_up()  # fills the kernel cache once, for all workers
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(play, jobs, chunksize=jobs_at_once)
    finally:
        pool.shutdown(cancel_futures=True)


def play_runs(
    play: Callable[[Job], Result], runs: Sequence[Job], report: OnProgress, workers: int | None
) -> list[Result]:
    """The outcomes in the order of the runs. By default there is a worker for each core."""
    workers = min(workers or os.cpu_count() or 1, len(runs))
    outcomes: list[Result] = []
    report(0, len(runs))
    for outcome in play_all(play, runs, workers, partial(warm_up, crowds=True)):
        outcomes.append(outcome)
        report(len(outcomes), len(runs))
    return outcomes


def run_seed(seed: int, number: int) -> int:
    """The seed of a measurement's run with that number."""
    return Rng(Rng(seed).draw() + number).between(0, MAX_SEED)


def bot_session(setup: Setup, level: BotLevel) -> Session:
    """A new run with a bot in every seat."""
    spec = mode_spec_of(setup)
    bots = [spec.new_bot(seat, level, setup.seed) for seat in range(len(setup.entrants))]
    return Session(spec.new_world(built_in_catalog(), setup), bots)
