"""Shares out a measurement's matches among processes."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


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
