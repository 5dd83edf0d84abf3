"""The Arena's balance tool: plans and plays one-round duels between bots, and sums them up."""

import os
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.content.mod_folder import read_mod
from riftrune.content.mods import catalog_with
from riftrune.devtools.balance.figures import ratio, share, table_of
from riftrune.devtools.balance.runs import play_all
from riftrune.devtools.balance.targets import TARGETS, misses_of
from riftrune.match.session import Session
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS

# Folders on top of the built-in content. Workers are sent these, and load their own catalog.
Content = tuple[Path, ...]

STALL_FRAMES: Final = 5 * 60 * FPS

# The weaker level comes first.
LADDER: Final = list(pairwise(SKILLS))
PAIRINGS: Final = LADDER + [(level, level) for level in SKILLS]
DUELS_PER_WORKER: Final = 40  # fewer would not repay the start of a process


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


@cache
def catalog_of(content: Content) -> Catalog:
    return catalog_with(tuple(map(read_mod, content)))


def plan_duel(seed: int, number: int, level: BotLevel | None = None, content: Content = ()) -> Duel:
    """Pairings, arenas and seats take turns. Weapons, and spawns in even duels, are drawn."""
    catalog, rng = catalog_of(content), Rng(Rng(seed).draw() + number)
    pairings = [(level, level)] if level else PAIRINGS
    lap, pairing = divmod(number, len(pairings))
    swaps, arena = divmod(lap, len(catalog.arenas))
    layout = list(catalog.arenas.values())[arena]
    levels = pairings[pairing][:: -1 if swaps % 2 else 1]
    weapons, spawns = [rng.pick(list(catalog.weapons)) for _ in levels], [0, 1]
    if levels[0] == levels[1]:
        weapons[1] = rng.pick([weapon for weapon in catalog.weapons if weapon != weapons[0]])
        spawns[0] = rng.between(0, len(layout.spawns) - 1)
        spawns[1] = rng.pick([spawn for spawn in range(len(layout.spawns)) if spawn != spawns[0]])
    return Duel(layout.id, rng.between(0, MAX_SEED), tuple(map(Side, levels, weapons, spawns)))


def play_duel(duel: Duel, content: Content = ()) -> Outcome:
    catalog = catalog_of(content)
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


def run_balance(
    matches: int,
    seed: int = 1,
    report: Callable[[int, int], None] = lambda done, total: None,
    workers: int | None = None,
    level: BotLevel | None = None,
    content: Content = (),
) -> dict[str, Any]:
    """Play duels, all at `level` if one is given. The result does not depend on `workers`."""
    if workers is None:
        workers = min(os.cpu_count() or 1, matches // DUELS_PER_WORKER)
    catalog, outcomes = catalog_of(content), []
    duels = (plan_duel(seed, number, level, content) for number in range(matches))
    play = partial(play_duel, content=content)
    for outcome in play_all(play, duels, workers, warm_up, jobs_at_once=4):
        outcomes.append(outcome)
        report(len(outcomes), matches)
    result = {"matches": matches, "seed": seed, "level": level} | summarise(outcomes, catalog)
    return result | {"misses": misses_of(result)}


def summarise(outcomes: list[Outcome], catalog: Catalog) -> dict[str, Any]:
    """A draw is a win for nobody."""
    seats = [(o.duel, side, o.winner == i) for o in outcomes for i, side in enumerate(o.duel.sides)]
    even = [(duel.arena, side, won) for duel, side, won in seats if duel.is_even]
    deaths = [death for outcome in outcomes for death in outcome.deaths]
    casts = sum((outcome.casts for outcome in outcomes), Counter[str]())
    damage = sum((outcome.damage for outcome in outcomes), Counter[str]())
    by_spells = [sum(o.damage[spell] for spell in catalog.spells) for o in outcomes]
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
        "arenas": {
            arena: _arena_figures([o for o in outcomes if o.duel.arena == arena], layout, catalog)
            for arena, layout in catalog.arenas.items()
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
                "used": share(outcome.casts[spell] > 0 for outcome in outcomes),
                "spell_damage": ratio(
                    [
                        (o.damage[spell], dealt)
                        for o, dealt in zip(outcomes, by_spells, strict=True)
                    ],
                    most=1,
                ),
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


def _arena_figures(outcomes: list[Outcome], layout: Layout, catalog: Catalog) -> dict[str, Any]:
    seats = [
        (side.weapon, o.winner == seat)
        for o in outcomes
        for seat, side in enumerate(o.duel.sides)
        if o.duel.is_even
    ]
    return {
        "symmetric": is_symmetric(layout),
        "weapons": {
            weapon: share(won for held, won in seats if held == weapon)
            for weapon in catalog.weapons
        },
        "seconds": ratio([(o.frames, FPS) for o in outcomes], most=STALL_FRAMES / FPS),
        "collapses": share(outcome.collapsed for outcome in outcomes),
    }


def is_symmetric(layout: Layout) -> bool:
    """Whether half a turn, or a mirror, leaves its grid and its spawns as they were."""
    return any(
        [line[::across] for line in layout.lines[::down]] == layout.lines
        and {(x * across, y * down) for x, y in layout.spawns} == set(layout.spawns)
        for across, down in ((-1, -1), (-1, 1), (1, -1))
    )


def tables(result: dict[str, Any]) -> list[Table]:
    """The result of `run_balance`, for the terminal."""
    spawns = {
        f"{arena} {number}": entry
        for arena, entries in result["spawns"].items()
        for number, entry in enumerate(entries, start=1)
    }
    spells = [
        (spell, str(entry["casts"]), f"{entry['spell_damage']['rate'] or 0:.1%}")
        for spell, entry in result["spells"].items()
    ]
    rounds = [(f"{name} length", f"{value} s") for name, value in result["round_seconds"].items()]
    rounds += [(name, str(result[name])) for name in ("matches", "collapses", "draws", "stalls")]
    falls = {level: entry for level, entry in result["unforced_falls"].items() if entry["of"]}
    verdicts = [(TARGETS[key], ", ".join(ids) or "none") for key, ids in result["misses"].items()]
    ladder = _share_table("Wins against the level below", "Level", result["ladder"])
    return [
        *([] if result["level"] else [ladder]),
        _share_table("Wins by weapon, at equal levels", "Weapon", result["weapons"]),
        _share_table("Wins by spawn, at equal levels", "Spawn", spawns),
        table_of("Spells", ("Spell", "Casts", "Share of spell damage"), spells),
        _share_table("Deaths that were unforced falls", "Level", falls),
        table_of("Rounds", ("Figure", "Value"), rounds),
        table_of("Targets", ("Target", "Missed by"), verdicts),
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
