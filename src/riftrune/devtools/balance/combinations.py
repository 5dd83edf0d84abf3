"""Checks that matches of four Experts end, with each goal, variant and arena, and with any mix."""

from typing import Final, NamedTuple

from msgspec.structs import replace
from rich.table import Table

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.arena_targets import target_row, texts_of
from riftrune.devtools.balance.duels import STALL_FRAMES
from riftrune.devtools.balance.figures import span, spread, table_of
from riftrune.devtools.balance.runs import OnProgress, play_runs, run_seed
from riftrune.match.mode_specs import Json
from riftrune.match.session import Session
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.presets import RuleSet, playable
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import MOST_HANDICAP, ArenaSetup, RoundEnded, state_of
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS

MOST_ROUNDS: Final = 12  # of a match that keeps ending in draws
_SLOWEST_LISTED: Final = 5


class Outcome(NamedTuple):
    has_ended: bool
    round_seconds: list[float]
    draws: int


def random_setup(catalog: Catalog, rng: Rng, players: int = MAX_PLAYERS) -> ArenaSetup:
    """Any rules that a lobby can give. Most matches are one round, to try more of them."""
    wished = tuple(rng.pick(list(catalog[VARIANTS])) for _ in range(rng.between(0, 4)))
    rules, _ = playable(catalog, RuleSet(goal=rng.pick(list(catalog[GOALS])), variants=wished))
    has_teams = players > 2 and rng.chance(30)
    steps = tuple(rng.between(-MOST_HANDICAP, MOST_HANDICAP) for _ in range(players))
    return ArenaSetup(
        entrants=tuple(
            Entrant(weapon=rng.pick(list(catalog.weapons)), team=seat % 2 if has_teams else None)
            for seat in range(players)
        ),
        arena=rng.pick(list(catalog.arenas)),
        seed=rng.between(0, MAX_SEED),
        best_of=3 if rng.chance(6) else 1,
        lives=3 if rng.chance(5) else 1,
        timer_minutes=2 if rng.chance(10) else 0,
        goal=rules.goal,
        variants=rules.variants,
        drawn_variants=int(rng.chance(30)),
        plain_first_round=rng.chance(20),
        rotation=catalog.arenas_for(players) if rng.chance(70) else (),
        chests=rng.chance(60),
        ghosts=rng.chance(60),
        comeback=rng.chance(30),
        handicaps=steps if rng.chance(20) else (),
    )


def single_setups(catalog: Catalog, seed: int) -> list[ArenaSetup]:
    """Classic with one thing changed, for each goal, variant and arena."""
    entrants = random_setup(catalog, Rng(seed)).entrants
    alone = tuple(replace(one, team=None) for one in entrants)
    classic = ArenaSetup(entrants=alone, seed=seed, best_of=1)
    return [
        *(replace(classic, goal=goal) for goal in catalog[GOALS]),
        *(replace(classic, variants=(variant,)) for variant in catalog[VARIANTS]),
        *(replace(classic, arena=arena) for arena in catalog.arenas),
    ]


def run_balance(
    matches: int, seed: int = 1, report: OnProgress = lambda *_: None, workers: int | None = None
) -> Json:
    catalog = built_in_catalog()
    singles = single_setups(catalog, seed)
    mixes = [random_setup(catalog, Rng(run_seed(seed, number))) for number in range(matches)]
    outcomes = play_runs(play_match, [*singles, *mixes], report, workers)
    return {"matches": matches, "seed": seed} | summarise(singles, mixes, outcomes)


def play_match(setup: ArenaSetup, most_frames: int = STALL_FRAMES) -> Outcome:
    """It has not ended if one phase lasts `most_frames` for each life."""
    bots = [ArenaBot(seat, "expert", setup.seed) for seat in range(len(setup.entrants))]
    session = Session(new_match(built_in_catalog(), setup), bots)
    state, seconds, draws = state_of(session.world), list[float](), 0
    while state.winner == NOBODY and len(seconds) < MOST_ROUNDS:
        if (frames := state.phase_frames) >= most_frames * setup.lives:
            break
        for event in session.tick():
            if isinstance(event, RoundEnded):
                seconds.append(frames / FPS)
                draws += event.winner == NOBODY
    return Outcome(state.winner != NOBODY, seconds, draws)


def summarise(singles: list[ArenaSetup], mixes: list[ArenaSetup], outcomes: list[Outcome]) -> Json:
    played = list(zip([*singles, *mixes], outcomes, strict=True))
    longest = sorted(played, key=lambda one: -max(one[1].round_seconds, default=0))
    groups = (
        ("singles", "Goals, variants and arenas that end", outcomes[: len(singles)]),
        ("mixes", "Random combinations that end", outcomes[len(singles) :]),
    )
    return {
        "round_seconds": spread([seconds for one in outcomes for seconds in one.round_seconds]),
        "rounds": sum(len(one.round_seconds) for one in outcomes),
        "draws": sum(one.draws for one in outcomes),
        "endless": [_described(setup) for setup, outcome in played if not outcome.has_ended],
        "longest": [
            {"rules": _described(setup), "seconds": round(max(one.round_seconds, default=0))}
            for setup, one in longest[:_SLOWEST_LISTED]
        ],
        "targets": [
            target_row("ends", key, text, sum(o.has_ended for o in group), len(group), None, "")
            for key, text, group in groups
        ],
    }


def tables(result: Json) -> list[Table]:
    rounds = [
        ("Rounds", str(result["rounds"])),
        ("Draws", str(result["draws"])),
        ("Seconds", span(result["round_seconds"])),
    ]
    longest = [(rules, "never") for rules in result["endless"]]
    longest += [(one["rules"], f"{one['seconds']} s") for one in result["longest"]]
    return [
        table_of("Rounds", ("Figure", "Value"), rounds),
        table_of("The longest rounds", ("Rules", "Ends after"), longest),
        table_of("Targets", ("Figure", "Value", "Target", ""), map(texts_of, result["targets"])),
    ]


def _described(setup: ArenaSetup) -> str:
    parts = setup.arena, setup.goal, *setup.variants, f"lives {setup.lives}", f"seed {setup.seed}"
    return ", ".join(parts)
