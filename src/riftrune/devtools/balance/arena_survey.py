"""`balance --part arenas`: how each arena plays, how fair its spawns are, and how alike two are."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from math import erfc, exp, pi, sqrt
from statistics import NormalDist, fmean, median, variance
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import BotLevel
from riftrune.devtools.balance import arena_targets as targets
from riftrune.devtools.balance.duel_figures import reaction_kinds, spell_shares, wins_by_weapon
from riftrune.devtools.balance.duels import (
    STALL_FRAMES,
    Content,
    Duel,
    DuelResult,
    Side,
    catalog_of,
    play_duel,
)
from riftrune.devtools.balance.figures import ratio, share, table_of
from riftrune.devtools.balance.runs import OnProgress, play_all
from riftrune.match.mode_specs import Json
from riftrune.sim import events, spatial
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

PART: Final = "arenas"
DEFAULT_MATCHES: Final = 40  # for each arena: so many duels, and as many rounds of four
SIGNIFICANCE: Final = 0.05
SAMPLE_FRAMES: Final = 30
# What tells two arenas apart, with its column's heading.
TRAITS: Final = {
    "falls": "Falls",
    "seconds": "Seconds",
    "distance": "Distance",
    "reactions": "Reactions",
    "device_uses": "Device uses",
    "on_surface": "On a surface",
    "height": "Height",
}


class Round(NamedTuple):
    duel: Duel
    outcome: DuelResult
    winning_spawn: int  # or NOBODY
    weapon_damage: tuple[int, int]  # and all damage
    traits: dict[str, float]


def run_survey(
    matches: int,
    seed: int,
    report: OnProgress,
    workers: int | None,
    level: BotLevel | None,
    content: Content,
    arenas: Sequence[str] = (),
) -> Json:
    catalog, level = catalog_of(content), level or "expert"
    arenas = arenas or list(catalog.arenas)
    planned = [
        _plan(catalog, arena, level, players, Rng(Rng(seed).draw() + number), number)
        for arena in arenas
        for players in (2, 4)
        for number in range(matches)
    ]
    workers = min(os.cpu_count() or 1, len(planned) // 40) if workers is None else workers
    rounds: list[Round] = []
    for played in play_all(partial(play_round, content=content), planned, workers, warm_up, 4):
        rounds.append(played)
        report(len(rounds), len(planned))

    duels = {a: [r for r in rounds if (r.duel.arena, len(r.duel.sides)) == (a, 2)] for a in arenas}
    result: Json = {"matches": matches, "seed": seed, "level": level, "part": PART}
    result["arenas"] = {
        arena: _figures(duels[arena])
        | _spawn_figures(
            catalog, catalog.arenas[arena], [r for r in rounds if r.duel.arena == arena]
        )
        for arena in arenas
    }
    with_legend = [
        one for arena in arenas if arena not in catalog.plain_arenas for one in duels[arena]
    ]
    result["with_legend"] = _pooled_figures(with_legend, catalog) if with_legend else None
    result["nearest_pair"] = nearest_pair({a: [r.traits for r in duels[a]] for a in arenas})
    return result | {"targets": _targets_of(result)}


def _plan(
    catalog: Catalog, arena: str, level: BotLevel, players: int, rng: Rng, number: int
) -> Duel:
    """The seats move round the spawns, so that a seat's advantage would favour none."""
    weapons = [rng.pick(list(catalog.weapons)) for _ in range(players)]
    sides = (Side(level, weapon, (seat + number) % players) for seat, weapon in enumerate(weapons))
    return Duel(arena, rng.between(0, MAX_SEED), tuple(sides))


def play_round(duel: Duel, content: Content = ()) -> Round:
    sums = Counter[str]()
    outcome = play_duel(duel, content, partial(_add_frame, sums))
    swings = {move.id for move in catalog_of(content).moves if move.is_swing}
    deaths, samples = outcome.deaths, sums["samples"]
    traits = {
        "falls": sum(death.fell for death in deaths) / max(1, len(deaths)),
        "seconds": outcome.frames / FPS,
        "distance": sums["distance"] / samples / TILE,
        "reactions": outcome.reactions.total(),
        "device_uses": sums["device_uses"],
        "on_surface": sums["on_surface"] / samples / 2,
        "height": sums["height"] / samples / 2,
    }
    spawn = NOBODY if outcome.winner == NOBODY else duel.sides[outcome.winner].spawn
    damage = sum(outcome.damage[move] for move in swings), outcome.damage.total()
    return Round(duel, outcome, spawn, damage, traits)


def _add_frame(sums: Counter[str], world: World, happened: Sequence[events.Event]) -> None:
    for event in happened:
        if isinstance(event, events.DeviceActed) and event.moment == "touch":
            sums["device_uses"] += 1
    if world.state.tick % SAMPLE_FRAMES == 1:
        first, second = world.bodies.at[0], world.bodies.at[1]
        sums.update(samples=1, distance=distance_between((first.x, first.y), (second.x, second.y)))
        for one in (first, second):
            tile = world.tiles.at[spatial.tile_at(world, one.x, one.y)]
            sums.update(on_surface=bool(tile.surface_due), height=tile.level)


def _pooled_figures(duels: list[Round], catalog: Catalog) -> Json:
    """As in the tournament, a weapon's wins are those against other weapons."""
    outcomes = [one.outcome for one in duels]
    mixed = [one for one in outcomes if len({side.weapon for side in one.duel.sides}) > 1]
    return _figures(duels) | {
        "reaction_kinds": reaction_kinds(outcomes, catalog),
        "weapons": wins_by_weapon(mixed, catalog),
        "spell_damage": spell_shares(outcomes, catalog),
    }


def _figures(duels: list[Round]) -> Json:
    deaths = [death for one in duels for death in one.outcome.deaths]
    return {
        "duels": len(duels),
        "falls": share(death.fell for death in deaths),
        "forced_falls": share(death.is_forced for death in deaths if death.fell),
        "weapon_damage": ratio([one.weapon_damage for one in duels], most=1),
        "median_seconds": round(median(one.traits["seconds"] for one in duels), 1),
        "means": {name: round(fmean(one.traits[name] for one in duels), 2) for name in TRAITS},
    }


def _spawn_figures(catalog: Catalog, layout: Layout, rounds: list[Round]) -> Json:
    won = Counter(one.winning_spawn for one in rounds if len(one.duel.sides) > 2)
    wins = [won[spawn] for spawn in range(len(layout.spawns))]
    return {
        "stalls": sum(one.outcome.frames >= STALL_FRAMES for one in rounds),
        "spawn_wins": wins,
        "spawn_p": spawn_p_value(wins, equal_spawns(catalog, layout)),
    }


def equal_spawns(catalog: Catalog, layout: Layout) -> list[list[int]]:
    """The sets of spawns that a turn or a mirror of the grid swaps. Facings are not compared."""
    cells, grid = catalog.cells_of(layout), {}
    for row, line in enumerate(layout.lines):
        for column, char in enumerate(line):
            one, at = cells[char], (2 * column + 1 - layout.width, 2 * row + 1 - layout.height)
            grid[at] = one.ground, one.block, one.level, one.surface, one.device, one.phase

    def moved(at: Vector, swaps: bool, across: int, down: int) -> Vector:
        return at[swaps] * across, at[not swaps] * down

    moves = [
        move
        for move in ((s, a, d) for s in (False, True) for a in (1, -1) for d in (1, -1))
        if {moved(at, *move): cell for at, cell in grid.items()} == grid
        and {moved(spawn, *move) for spawn in layout.spawns} == set(layout.spawns)
    ]
    sets = {
        tuple(sorted({layout.spawns.index(moved(spawn, *move)) for move in moves}))
        for spawn in layout.spawns
    }
    return [list(spawns) for spawns in sorted(sets) if len(spawns) > 1]


def spawn_p_value(wins: Sequence[int], equal: list[list[int]]) -> float | None:
    """Pearson's chi-squared test that equal spawns win equally often. None if none are equal."""
    if not equal:
        return None
    x = 0.0
    for spawns in equal:
        expected = fmean(wins[spawn] for spawn in spawns)
        x += sum((wins[spawn] - expected) ** 2 / expected for spawn in spawns if expected)
    # The upper tail, for one, two and three degrees of freedom.
    tails = erfc(sqrt(x / 2)), exp(-x / 2), erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2)
    return round(tails[sum(len(spawns) - 1 for spawns in equal) - 1], 4)


def nearest_pair(samples: dict[str, list[dict[str, float]]]) -> Json | None:
    """The two arenas whose clearest difference is the smallest, in standard errors (Welch)."""

    def gap(first: str, second: str, trait: str) -> float:
        a, b = ([one[trait] for one in samples[arena]] for arena in (first, second))
        error = sqrt(variance(a) / len(a) + variance(b) / len(b))
        return abs(fmean(a) - fmean(b)) / error if error else 0.0

    sampled = [arena for arena, duels in samples.items() if len(duels) > 1]
    clearest = [
        (*max((gap(*pair, trait), trait) for trait in TRAITS), pair)
        for pair in combinations(sampled, 2)
    ]
    if not clearest:
        return None
    errors, trait, pair = min(clearest)
    return {"arenas": list(pair), "trait": trait, "standard_errors": round(errors, 2)}


def _targets_of(result: Json) -> list[Json]:
    arenas, target = result["arenas"], partial(targets.target_row, PART)
    stalls = sum(one["stalls"] for one in arenas.values())
    rows = [target("stalls", "Rounds that do not end", stalls, None, 0, "")]
    if tested := {
        name: one["spawn_p"] for name, one in arenas.items() if one["spawn_p"] is not None
    }:
        worst = min(tested, key=tested.__getitem__)
        figure = f"Spawns are fair: least p, times {len(tested)} arenas ({worst})"
        corrected = min(1.0, tested[worst] * len(tested))  # Bonferroni
        rows.append(target("spawns", figure, corrected, SIGNIFICANCE))
    if pair := result["nearest_pair"]:
        figure = "The nearest pair, {} and {}, differ in {}".format(*pair["arenas"], pair["trait"])
        least = round(NormalDist().inv_cdf(1 - SIGNIFICANCE / 2 / len(TRAITS)), 2)
        rows.append(target("distinct", figure, pair["standard_errors"], least, None, " SE"))
    if fight := result["with_legend"]:
        rows += targets.fight_rows(PART, fight, fight["means"]["reactions"])
        rows += targets.variety_rows(fight, fight["weapons"], fight["spell_damage"])
    return rows


def tables(result: Json) -> list[Table]:
    play, spawns = [], []
    for arena, one in result["arenas"].items():
        means = one["means"] | {"seconds": one["median_seconds"]}
        play.append((arena, *(f"{means[trait]:g}" for trait in TRAITS)))
        p_value = "not symmetric" if one["spawn_p"] is None else f"{one['spawn_p']:.3f}"
        spawns.append((arena, " ".join(map(str, one["spawn_wins"])), p_value, str(one["stalls"])))
    headers = "Figure", "Measured", "Target", "Verdict"
    title = "Targets (fight, weapons and spells: over the arenas with a legend)"
    return [
        table_of("A duel (median seconds, else means)", ("Arena", *TRAITS.values()), play),
        table_of("Rounds of four", ("Arena", "Wins by spawn", "p", "Stalls"), spawns),
        table_of(title, headers, map(targets.texts_of, result["targets"])),
    ]
