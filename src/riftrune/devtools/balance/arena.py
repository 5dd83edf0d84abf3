"""The Arena's balance tool: runs its parts, and turns their duels into figures."""

import os
from collections import Counter
from functools import partial
from statistics import median
from typing import Final

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.devtools.balance import arena_survey, chests, ghosts, nodes
from riftrune.devtools.balance.arena_targets import misses_of, targets_of
from riftrune.devtools.balance.brawls import Brawl, play_brawls
from riftrune.devtools.balance.duel_figures import (
    reaction_kinds,
    seats_of,
    spell_shares,
    wins_by_weapon,
)
from riftrune.devtools.balance.duels import (
    LADDER,
    PLAIN_MASTER,
    STALL_FRAMES,
    Content,
    Duel,
    DuelResult,
    catalog_of,
    plan_challenge,
    plan_duel,
    play_duel,
)
from riftrune.devtools.balance.figures import ratio, share
from riftrune.devtools.balance.lazy_players import LAZY_PLAYERS
from riftrune.devtools.balance.runs import OnProgress, play_all
from riftrune.match.mode_specs import Json
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS

PARTS: Final = (
    "tournament",
    "surfaces",
    "arenas",
    "nodes",
    "lazy",
    "chests",
    "ghosts",
    *LAZY_PLAYERS,
)
# Unless one part is asked for, each other pairing plays one duel for so many of the tournament.
SURFACES_DIVISOR: Final = 5
LAZY_DIVISOR: Final = 10
BRAWL_DIVISOR: Final = 10
NODES_DIVISOR: Final = 20
DUELS_PER_WORKER: Final = 40  # fewer would not repay the start of a process

Pairing = tuple[str, str]
_SURFACES: Final = "master", PLAIN_MASTER


def run_balance(
    matches: int,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    workers: int | None = None,
    level: BotLevel | None = None,
    content: Content = (),
    part: str | None = None,
) -> Json:
    """Play `part`, or every part but the arenas. The result does not depend on `workers`."""
    if part == arena_survey.PART:
        return arena_survey.run_survey(matches, seed, report, workers, level, content)
    catalog, challenges = catalog_of(content), _challenges(matches, level, part)
    tournament = matches if part in (None, "tournament") else 0
    duels = [plan_duel(seed, number, level, content) for number in range(tournament)]
    for pairing, count in challenges.items():
        duels += [plan_challenge(seed, number, pairing, content) for number in range(count)]
    play = partial(play_duels, content=content, workers=workers, report=report)
    outcomes = play(duels)

    result: Json = {"matches": matches, "seed": seed, "level": level, "part": part}
    if tournament:
        result |= summarise(outcomes[:tournament], catalog)
        result["fight"] = fight_figures(outcomes[:tournament], level or "expert", catalog)
    for pairing in challenges:
        wins = _wins_of(outcomes[tournament:], pairing)
        if pairing == _SURFACES:
            result["surfaces"] = wins
        else:
            result.setdefault("lazy", {}).setdefault(pairing[0], {})[pairing[1]] = wins
    if part in (None, "nodes"):
        count, passes = (matches, nodes.MOST_PASSES) if part else (matches // NODES_DIVISOR, 1)
        result["nodes"] = nodes.measure(catalog, play, count, seed, level or "expert", passes)
    result["targets"] = targets_of(result)
    count = matches if part else matches // BRAWL_DIVISOR
    brawls = [Brawl(seed, number, level or "expert", content) for number in range(count)]
    if brawls and part in (None, "chests"):
        rounds = play_brawls(chests.play_round, brawls, report, workers)
        result["chests"] = chests.summarise(rounds, catalog)
        result["targets"] += chests.targets_of(result["chests"])
    if brawls and part in (None, "ghosts"):
        pairs = play_brawls(ghosts.play_round, brawls, report, workers)
        result["ghosts"] = ghosts.summarise(pairs)
        result["targets"] += ghosts.targets_of(result["ghosts"])
    return result | {"misses": misses_of(result)}


def play_duels(
    duels: list[Duel], content: Content, workers: int | None, report: OnProgress
) -> list[DuelResult]:
    if workers is None:
        workers = min(os.cpu_count() or 1, len(duels) // DUELS_PER_WORKER)
    outcomes = []
    for outcome in play_all(partial(play_duel, content=content), duels, workers, warm_up, 4):
        outcomes.append(outcome)
        report(len(outcomes), len(duels))
    return outcomes


def _challenges(matches: int, level: BotLevel | None, part: str | None) -> dict[Pairing, int]:
    """The number of duels for each pairing outside the tournament."""
    counts: dict[Pairing, int] = {}
    if part in (None, "surfaces"):
        counts[_SURFACES] = matches if part else matches // SURFACES_DIVISOR
    for name, lazy in LAZY_PLAYERS.items():
        if part in (None, "lazy", name):
            for foe in [level] if part and level else list(lazy.limits):
                counts[name, foe] = matches if part else matches // LAZY_DIVISOR
    return counts


def _wins_of(outcomes: list[DuelResult], pairing: Pairing) -> Json:
    """How often the first of a pairing beat the second."""
    return share(
        won
        for duel, side, won in seats_of(outcomes)
        if side.player == pairing[0] and any(other.player == pairing[1] for other in duel.sides)
    )


def fight_figures(outcomes: list[DuelResult], level: BotLevel, catalog: Catalog) -> Json:
    """What decides the duels between two bots of one level."""
    duels = [o for o in outcomes if o.duel.is_even and o.duel.sides[0].player == level]
    deaths = [death for outcome in duels for death in outcome.deaths]
    swings = [move.id for move in catalog.moves if move.is_swing] + [*catalog.node_abilities]
    by_weapons = [(sum(o.damage[move] for move in swings), o.damage.total()) for o in duels]
    return {
        "level": level,
        "duels": len(duels),
        "falls": share(death.fell for death in deaths),
        "forced_falls": share(death.is_forced for death in deaths if death.fell),
        "weapon_damage": ratio(by_weapons, most=1),
        "median_seconds": round(median(o.frames for o in duels) / FPS, 1) if duels else None,
        "reactions": ratio([(o.reactions.total(), 1) for o in duels], most=STALL_FRAMES),
        "reaction_kinds": reaction_kinds(duels, catalog),
    }


def summarise(outcomes: list[DuelResult], catalog: Catalog) -> Json:
    """A draw is a win for nobody."""
    seats = seats_of(outcomes)
    even = [(duel.arena, side, won) for duel, side, won in seats if duel.is_even]
    deaths = [death for outcome in outcomes for death in outcome.deaths]
    casts = sum((outcome.casts for outcome in outcomes), Counter[str]())
    damage = sum((outcome.damage for outcome in outcomes), Counter[str]())
    shares = spell_shares(outcomes, catalog)
    seconds = [outcome.frames / FPS for outcome in outcomes]
    return {
        "ladder": {stronger: _wins_of(outcomes, (stronger, weaker)) for weaker, stronger in LADDER},
        "weapons": wins_by_weapon(outcomes, catalog),
        "arenas": {
            arena: _arena_figures([o for o in outcomes if o.duel.arena == arena], layout, catalog)
            for arena, layout in catalog.plain_arenas.items()
        },
        "spawns": {
            arena: [
                share(won for place, side, won in even if (place, side.spawn) == (arena, spawn))
                for spawn in range(len(layout.spawns))
            ]
            for arena, layout in catalog.plain_arenas.items()
        },
        "spells": {
            spell: {
                "casts": casts[spell],
                "damage_share": round(damage[spell] / max(1, damage.total()), 4),
                "used": share(outcome.casts[spell] > 0 for outcome in outcomes),
                "spell_damage": shares[spell],
            }
            for spell in catalog.spells
        },
        "unforced_falls": {
            level: share(d.fell and not d.is_forced for d in deaths if d.player == level)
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


def _arena_figures(outcomes: list[DuelResult], layout: Layout, catalog: Catalog) -> Json:
    return {
        "symmetric": is_symmetric(layout),
        "weapons": wins_by_weapon(outcomes, catalog),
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
