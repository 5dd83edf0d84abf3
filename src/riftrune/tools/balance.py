"""A tournament of bot duels, one round each, and what it says about the game's balance."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import sqrt
from statistics import median
from typing import Any, Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.bots.pilot import Bot
from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.arena.rules import arena_of, new_match
from riftrune.modes.arena.setup import ArenaSetup, Entrant
from riftrune.sim import events
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.tools.workers import play_all

STALL_FRAMES: Final = 5 * 60 * FPS
DUELS_PER_WORKER: Final = 40  # fewer would not repay the start of a process
Z_95: Final = 1.96

# The weaker level comes first.
LADDER: Final = list(pairwise(SKILLS))
PAIRINGS: Final = LADDER + [(level, level) for level in SKILLS]


class Side(NamedTuple):
    level: BotLevel
    weapon: str
    spawn: int


class Duel(NamedTuple):
    arena: str
    seed: int
    sides: tuple[Side, ...]  # by seat

    @property
    def is_even(self) -> bool:
        return self.sides[0].level == self.sides[1].level


class Outcome(NamedTuple):
    duel: Duel
    winner: int  # a seat, or NOBODY
    frames: int
    collapsed: bool
    deaths: list[tuple[BotLevel, bool]]  # each with whether it was an unforced fall
    casts: Counter[str]
    damage: Counter[str]


def run_balance(
    matches: int,
    seed: int = 1,
    report: Callable[[int, int], None] = lambda done, total: None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Play one or more duels and sum them up. The result does not depend on `workers`."""
    if workers is None:
        workers = min(os.cpu_count() or 1, matches // DUELS_PER_WORKER)
    outcomes = []
    duels = map(partial(plan_duel, seed), range(matches))
    for outcome in play_all(play_duel, duels, workers, warm_up, jobs_at_once=4):
        outcomes.append(outcome)
        report(len(outcomes), matches)
    return {"matches": matches, "seed": seed} | summarise(outcomes)


def plan_duel(seed: int, number: int) -> Duel:
    """Pairings, arenas and seats take turns. Weapons, and spawns in even duels, are drawn."""
    catalog, rng = built_in_catalog(), Rng(Rng(seed).draw() + number)
    lap, pairing = divmod(number, len(PAIRINGS))
    swaps, arena = divmod(lap, len(catalog.arenas))
    layout = list(catalog.arenas.values())[arena]
    levels = PAIRINGS[pairing][:: -1 if swaps % 2 else 1]
    weapons, spawns = [rng.pick(list(catalog.weapons)) for _ in levels], [0, 1]
    if levels[0] == levels[1]:
        weapons[1] = rng.pick([weapon for weapon in catalog.weapons if weapon != weapons[0]])
        spawns[0] = rng.between(0, len(layout.spawns) - 1)
        spawns[1] = rng.pick([spawn for spawn in range(len(layout.spawns)) if spawn != spawns[0]])
    return Duel(layout.id, rng.between(0, MAX_SEED), tuple(map(Side, levels, weapons, spawns)))


def play_duel(duel: Duel) -> Outcome:
    catalog = built_in_catalog()
    spawns = catalog.arenas[duel.arena].spawns
    entrants = tuple(Entrant(weapon=side.weapon, at=spawns[side.spawn]) for side in duel.sides)
    setup = ArenaSetup(
        entrants=entrants, arena=duel.arena, seed=duel.seed, best_of=1, skip_countdown=True
    )
    world = new_match(catalog, setup)
    bots = [Bot(seat, side.level, duel.seed) for seat, side in enumerate(duel.sides)]
    session, state = Session(world, bots), arena_of(world).state
    deaths, casts, damage = [], Counter[str](), Counter[str]()
    while state.phase == "combat" and world.state.tick < STALL_FRAMES:
        for event in session.tick():
            if isinstance(event, events.Cast):
                casts[event.spell] += 1
            elif isinstance(event, events.Death) and world.fighter_of(event.body):
                deaths.append((duel.sides[event.body].level, event.fell and event.killer == NOBODY))
    for standing in state.standings:
        damage.update(standing.tally.damage_by_move)
    collapsed = state.collapse_frames > 0
    return Outcome(duel, state.round_winner, world.state.tick, collapsed, deaths, casts, damage)


def summarise(outcomes: list[Outcome]) -> dict[str, Any]:
    """A draw is a win for nobody."""
    catalog = built_in_catalog()
    seats = [(o.duel, side, o.winner == i) for o in outcomes for i, side in enumerate(o.duel.sides)]
    even = [(duel.arena, side, won) for duel, side, won in seats if duel.is_even]
    deaths = [death for outcome in outcomes for death in outcome.deaths]
    casts = sum((outcome.casts for outcome in outcomes), Counter[str]())
    damage = sum((outcome.damage for outcome in outcomes), Counter[str]())
    seconds = [outcome.frames / FPS for outcome in outcomes]
    return {
        "ladder": {
            stronger: share(
                won
                for duel, side, won in seats
                if side.level == stronger and any(other.level == weaker for other in duel.sides)
            )
            for weaker, stronger in LADDER
        },
        "weapons": {
            weapon: share(won for _, side, won in even if side.weapon == weapon)
            for weapon in catalog.weapons
        },
        "spawns": {
            arena: [
                share(won for place, side, won in even if (place, side.spawn) == (arena, spawn))
                for spawn in range(len(layout.spawns))
            ]
            for arena, layout in catalog.arenas.items()
        },
        "spells": {
            spell: {
                "casts": casts[spell],
                "damage_share": round(damage[spell] / max(1, damage.total()), 4),
            }
            for spell in catalog.spells
        },
        "unforced_falls": {
            level: share(unforced for who, unforced in deaths if who == level) for level in SKILLS
        },
        "round_seconds": {
            "min": round(min(seconds), 1),
            "median": round(median(seconds), 1),
            "max": round(max(seconds), 1),
        },
        "collapses": sum(outcome.collapsed for outcome in outcomes),
        "draws": sum(o.winner == NOBODY and o.frames < STALL_FRAMES for o in outcomes),
        "stalls": sum(outcome.frames >= STALL_FRAMES for outcome in outcomes),
    }


def share(trials: Iterable[bool]) -> dict[str, Any]:
    """How many trials were true, with Wilson's 95% interval. Without any, there is no rate."""
    results = list(trials)
    count, total = sum(results), len(results)
    if not total:
        return {"count": 0, "of": 0, "rate": None, "low": 0.0, "high": 1.0}
    middle = (count + Z_95**2 / 2) / (total + Z_95**2)
    half = Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4) / (total + Z_95**2)
    figures = {"rate": count / total, "low": max(0.0, middle - half), "high": middle + half}
    return {"count": count, "of": total} | {key: round(value, 4) for key, value in figures.items()}


def tables(result: dict[str, Any]) -> list[Table]:
    """The result of `run_balance`, for the terminal."""
    spawns = {
        f"{arena} {number}": entry
        for arena, entries in result["spawns"].items()
        for number, entry in enumerate(entries, start=1)
    }
    spells = [
        (spell, str(entry["casts"]), f"{entry['damage_share']:.1%}")
        for spell, entry in result["spells"].items()
    ]
    rounds = [(f"{name} length", f"{value} s") for name, value in result["round_seconds"].items()]
    rounds += [(name, str(result[name])) for name in ("matches", "collapses", "draws", "stalls")]
    return [
        _share_table("Wins against the level below", "Level", result["ladder"]),
        _share_table("Wins by weapon, at equal levels", "Weapon", result["weapons"]),
        _share_table("Wins by spawn, at equal levels", "Spawn", spawns),
        table_of("Spells", ("Spell", "Casts", "Share of all damage"), spells),
        _share_table("Deaths that were unforced falls", "Level", result["unforced_falls"]),
        table_of("Rounds", ("Figure", "Value"), rounds),
    ]


def _share_table(title: str, subject: str, shares: dict[str, dict[str, Any]]) -> Table:
    rows = [
        (
            name,
            f"{entry['count']} of {entry['of']}",
            "-" if entry["rate"] is None else f"{entry['rate']:.0%}",
            f"{entry['low']:.0%} to {entry['high']:.0%}",
        )
        for name, entry in shares.items()
    ]
    return table_of(title, (subject, "Count", "Rate", "95% interval"), rows)


def table_of(title: str, headers: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Table:
    table = Table(headers[0], title=title)
    for header in headers[1:]:
        table.add_column(header, justify="right")
    for row in rows:
        table.add_row(*row)
    return table
