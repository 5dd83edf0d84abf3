"""The Arena's balance tool: one-round duels between bots, their statistics, and the targets."""

import os
from collections import Counter
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.devtools.balance.figures import ratio, share, table_of
from riftrune.devtools.balance.runs import OnProgress, play_all
from riftrune.match.mode_specs import Json
from riftrune.match.session import Session
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS

WEAPON_WINS: Final = (0.42, 0.58)
MOST_SPAWN_WINS: Final = 0.55
MOST_SPELL_DAMAGE: Final = 0.30
LEAST_LADDER_WINS: Final = 0.70

TARGETS: Final = {
    "weapons": f"Each weapon wins {WEAPON_WINS[0]:.0%} to {WEAPON_WINS[1]:.0%}",
    "spawns": f"No spawn of a symmetric arena wins over {MOST_SPAWN_WINS:.0%}",
    "spells_used": "Every spell is used",
    "spell_damage": f"No spell deals over {MOST_SPELL_DAMAGE:.0%} of all spell damage",
    "ladder": f"Each level beats the one below in {LEAST_LADDER_WINS:.0%} of duels",
}
# Folders on top of the built-in content. Workers are sent these, and load their own catalog.
Content = tuple[Path, ...]

STALL_FRAMES: Final = 5 * 60 * FPS

# The weaker level comes first.
LADDER: Final = list(pairwise(BOT_PROFILES))
PAIRINGS: Final = LADDER + [(level, level) for level in BOT_PROFILES]
DUELS_PER_WORKER: Final = 40  # fewer would not repay the start of a process


def misses_of(result: Json) -> dict[str, list[str]]:
    """By target. It goes by the measured rates, and what was not measured meets nothing."""
    spells = result["spells"]
    misses = {
        "weapons": [
            weapon for weapon, wins in result["weapons"].items() if is_outside(wins, *WEAPON_WINS)
        ],
        "spawns": [
            f"{arena} {number}"
            for arena, spawns in result["spawns"].items()
            for number, wins in enumerate(spawns, start=1)
            if result["arenas"][arena]["symmetric"] and is_outside(wins, 0, MOST_SPAWN_WINS)
        ],
        "spells_used": [spell for spell, entry in spells.items() if not entry["casts"]],
        "spell_damage": [
            spell
            for spell, entry in spells.items()
            if (entry["spell_damage"]["rate"] or 0) > MOST_SPELL_DAMAGE
        ],
    }
    if result["level"] is None:
        ladder = result["ladder"].items()
        misses["ladder"] = [name for name, wins in ladder if is_outside(wins, LEAST_LADDER_WINS, 1)]
    return misses


def is_outside(figure: Json, low: float, high: float) -> bool:
    return figure["rate"] is None or not low <= figure["rate"] <= high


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


class DuelResult(NamedTuple):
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


def play_duel(duel: Duel, content: Content = ()) -> DuelResult:
    catalog = catalog_of(content)
    spawns = catalog.arenas[duel.arena].spawns
    entrants = tuple(Entrant(weapon=side.weapon, at=spawns[side.spawn]) for side in duel.sides)
    setup = ArenaSetup(
        entrants=entrants, arena=duel.arena, seed=duel.seed, best_of=1, skip_countdown=True
    )
    bots = [Bot(seat, side.level, duel.seed) for seat, side in enumerate(duel.sides)]
    session = Session(world := new_match(catalog, setup), bots)
    state = arena_of(world).state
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
    return DuelResult(duel, state.round_winner, world.state.tick, collapsed, deaths, casts, damage)


def run_balance(
    matches: int,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    workers: int | None = None,
    level: BotLevel | None = None,
    content: Content = (),
) -> Json:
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


def summarise(outcomes: list[DuelResult], catalog: Catalog) -> Json:
    """A draw is a win for nobody."""
    seats = _seats(outcomes)
    even = [(duel.arena, side, won) for duel, side, won in seats if duel.is_even]
    deaths = [death for outcome in outcomes for death in outcome.deaths]
    casts = sum((outcome.casts for outcome in outcomes), Counter[str]())
    damage = sum((outcome.damage for outcome in outcomes), Counter[str]())
    by_spells = [(o, sum(o.damage[spell] for spell in catalog.spells)) for o in outcomes]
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
        "weapons": _wins_by_weapon(outcomes, catalog),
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
                "spell_damage": ratio([(o.damage[spell], dealt) for o, dealt in by_spells], most=1),
            }
            for spell in catalog.spells
        },
        "unforced_falls": {
            level: share(unforced for who, unforced in deaths if who == level)
            for level in BOT_PROFILES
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


def _seats(outcomes: list[DuelResult]) -> list[tuple[Duel, Side, bool]]:
    """Both sides of every duel, each with whether it won."""
    return [(o.duel, side, o.winner == i) for o in outcomes for i, side in enumerate(o.duel.sides)]


def _wins_by_weapon(outcomes: list[DuelResult], catalog: Catalog) -> Json:
    even = [(side.weapon, won) for duel, side, won in _seats(outcomes) if duel.is_even]
    return {name: share(won for held, won in even if held == name) for name in catalog.weapons}


def _arena_figures(outcomes: list[DuelResult], layout: Layout, catalog: Catalog) -> Json:
    return {
        "symmetric": is_symmetric(layout),
        "weapons": _wins_by_weapon(outcomes, catalog),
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


def tables(result: Json) -> list[Table]:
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


def _share_table(title: str, subject: str, shares: dict[str, Json]) -> Table:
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
