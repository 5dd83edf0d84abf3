"""The balance tool of each mode, for `riftrune balance`."""

from collections.abc import Callable
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance import (
    arena,
    arena_tables,
    combinations,
    dungeons,
    goals,
    ladder,
    survival,
    tavern,
)
from riftrune.match.mode_specs import Json


class BalanceTool(NamedTuple):
    run: Callable[..., Json]  # takes the number of matches, the seed and a progress callback
    tables: Callable[[Json], list[Table]]
    default_matches: int
    plays_duels: bool = False  # then `run` also takes `level` and `content`
    parts: tuple[str, ...] = ()  # with any, `run` also takes `part`


TOOLS: Final = {
    "arena": BalanceTool(
        arena.run_balance, arena_tables.tables, 200, plays_duels=True, parts=tuple(arena.PARTS)
    ),
    "goals": BalanceTool(goals.run_balance, goals.tables, 16),
    "combinations": BalanceTool(combinations.run_balance, combinations.tables, 500),
    "ladder": BalanceTool(ladder.run_balance, ladder.tables, 10),
    "survival": BalanceTool(survival.run_balance, survival.tables, 10, parts=survival.PARTS),
    "dungeons": BalanceTool(dungeons.run_balance, dungeons.tables, 2000),
    "tavern": BalanceTool(tavern.run_balance, tavern.tables, 10, parts=tavern.PARTS),
}
