"""Plays rounds of Expert bots with each variant, and matches with handicaps or the comeback help.

python tests/modes/arena/measure_variants.py variants|handicaps|comeback COUNT [FIRST_SEED] [ID...]
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import ArenaSetup, RoundEnded, state_of
from riftrune.modes.arena.rules.variants.conflicts import conflicts
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.modes.arena.spec import SPEC
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import World, step

CATALOG = built_in_catalog()
LONGEST_FRAMES = 10 * 60 * FPS
CLASSIC = "none"


def play(setup: ArenaSetup, score: Sequence[int] = ()) -> Iterator[tuple[World, list[Event]]]:
    world = SPEC.new_world(CATALOG, setup)
    if score:
        for standing, rounds_won in zip(state_of(world).standings, score, strict=True):
            standing.rounds_won = rounds_won
        arena_of(world).begin_round(world)
    bots = [SPEC.new_bot(seat, "expert", setup.seed) for seat in range(len(setup.entrants))]
    while not SPEC.is_over(world):
        assert world.state.tick < LONGEST_FRAMES, f"{setup} does not end"
        yield world, step(world, [bot(world) for bot in bots])
        if world.state.tick % (10 * FPS) == 0:
            check_world(world)


def setup_for(seed: int, players: int, **rules: object) -> ArenaSetup:
    """The seed also picks the arena and the weapons. A duel's two are the same."""
    weapons, arenas = list(CATALOG.weapons), list(CATALOG.arenas)
    picks = [weapons[(seed + seat * (players > 2)) % len(weapons)] for seat in range(players)]
    entrants, arena = tuple(Entrant(weapon=name) for name in picks), arenas[seed % len(arenas)]
    return ArenaSetup(entrants=entrants, arena=arena, seed=seed, skip_countdown=True, **rules)


def variants(seeds: range, names: Sequence[str]) -> None:
    """Among `names`, a goal's id plays that goal."""
    goal = next((name for name in names if name in CATALOG[GOALS]), ArenaSetup(entrants=()).goal)
    print("variant           median s  longest s  falls %  unforced %  damage by nobody %")
    for name in [name for name in names if name != goal] or [CLASSIC, *CATALOG[VARIANTS]]:
        chosen, seconds, seen = (name,) * (name != CLASSIC), [], Counter[str]()
        if conflicts(CATALOG, goal, chosen):
            continue
        for seed in seeds:
            for world, happened in play(setup_for(seed, 4, goal=goal, variants=chosen, best_of=1)):
                _count(happened, seen)
                if any(isinstance(event, RoundEnded) for event in happened):
                    seconds.append(world.state.tick / FPS)
                    break
        deaths, damage = max(1, seen["deaths"]) / 100, max(1, seen["damage"]) / 100
        shares = seen["falls"] / deaths, seen["unforced"] / deaths, seen["by nobody"] / damage
        figures = "".join(f"{n:10.0f}" for n in (median(seconds), max(seconds), *shares))
        print(f"{name:16}{figures}", flush=True)


def _count(happened: Sequence[Event], seen: Counter[str]) -> None:
    for event in happened:
        if isinstance(event, events.Death) and event.body < 4:
            is_unforced = event.fell and event.killer in (NOBODY, event.body)
            seen.update(deaths=1, falls=event.fell, unforced=is_unforced)
        elif isinstance(event, events.Hit | events.Hurt) and event.target < 4:
            seen["damage"] += event.damage
            seen["by nobody"] += event.damage * (event.player == NOBODY)


def handicaps(seeds: range, names: Sequence[str]) -> None:
    for steps in map(int, names or ("-2", "-1", "1", "2")):
        won = 0
        for seed in seeds:
            seat = seed // len(CATALOG.weapons) % 2
            given = (0, steps) if seat else (steps, 0)
            *_, (world, _) = play(setup_for(seed, 2, handicaps=given, best_of=1))
            won += state_of(world).winner == seat
        print(f"{steps:+} against 0 wins {won} of {len(seeds)} duels", flush=True)


def comeback(seeds: range, names: Sequence[str]) -> None:
    """One round between equals, which without the help each wins half the time."""
    for behind in map(int, names or ("1", "2")):
        won = 0
        for seed in seeds:
            seat = seed // len(CATALOG.weapons) % 2
            score = (behind, 0) if seat else (0, behind)
            for world, _ in play(setup_for(seed, 2, comeback=True, best_of=7), score):
                if state_of(world).phase != "combat":
                    won += state_of(world).round_winner == seat
                    break
        print(f"{behind} behind wins {won} of {len(seeds)} rounds", flush=True)


if __name__ == "__main__":
    what, count, *rest = sys.argv[1:]
    first = int(rest.pop(0)) if rest else 1
    measures = {"variants": variants, "handicaps": handicaps, "comeback": comeback}
    measures[what](range(first, first + int(count)), rest)
