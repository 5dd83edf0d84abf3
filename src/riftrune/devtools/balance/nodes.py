"""Measures each choice of a weapon's node: against having none, and against its alternative.

Both bots have the same weapon and the same nodes before that one, and neither crafts.
"""

from collections.abc import Callable, Iterator
from math import sqrt
from typing import Final, NamedTuple

from riftrune.bots.levels import BotLevel
from riftrune.devtools.balance.duels import Duel, DuelResult, Side
from riftrune.devtools.balance.figures import share
from riftrune.match.mode_specs import Json
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY

LEAST_WINS_AGAINST_NONE: Final = 0.55
WINS_AGAINST_ALTERNATIVE: Final = (0.40, 0.60)
MOST_PASSES: Final = 3  # of duels, for a comparison that stays in doubt


class Comparison(NamedTuple):
    weapon: str
    node: int  # from 0
    choice: str
    rival: str  # the other choice, or "" for none

    @property
    def bounds(self) -> tuple[float, float | None]:
        return WINS_AGAINST_ALTERNATIVE if self.rival else (LEAST_WINS_AGAINST_NONE, None)


def comparisons_of(catalog: Catalog) -> Iterator[Comparison]:
    for weapon in catalog.weapons.values():
        for index, node in enumerate(weapon.nodes):
            yield from (Comparison(weapon.id, index, choice, "") for choice in node.choices)
            yield from (Comparison(weapon.id, index, node.choices[0], b) for b in node.choices[1:])


def plan_duel(catalog: Catalog, one: Comparison, level: BotLevel, seed: int, number: int) -> Duel:
    """Each two duels share an arena, a seed and the earlier nodes, and swap the sides."""
    pair, is_swapped = divmod(number, 2)
    rng = Rng(Rng(seed).draw() + pair)
    arena, nodes = rng.pick(list(catalog.arenas)), catalog.weapons[one.weapon].nodes[: one.node]
    earlier = tuple(rng.pick(node.choices) for node in nodes if node.choices)
    builds = [(*earlier, one.choice), (*earlier, one.rival) if one.rival else earlier]
    sides = (
        Side(level, one.weapon, spawn, build)
        for spawn, build in enumerate(builds[:: -1 if is_swapped else 1])
    )
    return Duel(arena, rng.between(0, MAX_SEED), tuple(sides))


def measure(
    catalog: Catalog,
    play: Callable[[list[Duel]], list[DuelResult]],
    count: int,
    seed: int,
    level: BotLevel,
    passes: int = MOST_PASSES,
) -> list[Json]:
    """Plays `count` duels for each comparison, and as many again while it is in doubt."""
    wins: dict[Comparison, list[bool]] = {one: [] for one in comparisons_of(catalog)}
    seeds = {one: Rng(seed + place).draw() for place, one in enumerate(wins)}
    for lap in range(passes):
        doubtful = [one for one, won in wins.items() if is_in_doubt(one, won)]
        jobs = [(one, lap * count + number) for one in doubtful for number in range(count)]
        duels = [plan_duel(catalog, one, level, seeds[one], number) for one, number in jobs]
        for (one, number), result in zip(jobs, play(duels), strict=True):
            if result.winner != NOBODY:
                wins[one].append(result.winner == number % 2)
    return [
        {"weapon": one.weapon, "node": one.node + 1, "choice": one.choice}
        | {"against": one.rival or None, "wins": share(won)}
        for one, won in wins.items()
    ]


def is_in_doubt(one: Comparison, won: list[bool]) -> bool:
    """Whether its rate lies within a standard error of a bound, on either side."""
    if not won:
        return True
    rate, error = sum(won) / len(won), 0.5 / sqrt(len(won))
    return any(abs(rate - bound) < error for bound in one.bounds if bound)
