"""The balance tool of the Arena's goals: how long their rounds take, and what wins them."""

from functools import partial
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.figures import share, span, spread, table_of
from riftrune.devtools.balance.lazy_players import RunAndHeal, StandAndShoot
from riftrune.devtools.balance.runs import OnProgress, play_runs, run_seed
from riftrune.engine.inputs import Input
from riftrune.match.mode_specs import MODE_SPECS, Json
from riftrune.match.session import Player, Session
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.goals.scored import contest_of
from riftrune.modes.arena.rules.goals.state import Scored
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

TEAMINGS: Final = {"1v1": (0, 1), "1v1v1": (0, 1, 2), "1v1v1v1": (0, 1, 2, 3), "2v2": (0, 0, 1, 1)}
# Each duels an Expert. The camper stands and shoots, the runner is an Expert who flees with any
# lead, and the pacifist goes for the objective without ever attacking.
CHALLENGERS: Final = "normal", "camper", "runner", "pacifist"


class Round(NamedTuple):
    goal: str
    kind: str  # a teaming of Experts, or a challenger
    number: int


class RoundResult(NamedTuple):
    seconds: float
    is_draw: bool
    had_overtime: bool
    reached_target: bool
    is_comeback: bool  # the winner had trailed
    challenger_won: bool


def run_balance(
    matches: int, seed: int = 1, report: OnProgress = lambda *_: None, workers: int | None = None
) -> Json:
    """So many rounds for each goal with a score, and each teaming and challenger."""
    goals = [goal.id for goal in built_in_catalog()[GOALS].values() if not goal.uses_lives]
    kinds = *TEAMINGS, *CHALLENGERS
    rounds = [Round(goal, kind, n) for goal in goals for kind in kinds for n in range(matches)]
    results = iter(play_runs(partial(play_round, seed), rounds, report, workers))
    figures = {
        goal: {kind: _summary(kind, [next(results) for _ in range(matches)]) for kind in kinds}
        for goal in goals
    }
    return {"matches": matches, "seed": seed, "goals": figures}


def play_round(seed: int, planned: Round) -> RoundResult:
    """Arenas and the challenger's seat take turns. Weapons are drawn, and alike in a challenge."""
    catalog, seed = built_in_catalog(), run_seed(seed, planned.number)
    rng, (lap, arena) = Rng(seed), divmod(planned.number, len(catalog.arenas))
    teams, seat = TEAMINGS.get(planned.kind, (0, 1)), (lap + arena) % 2
    weapons = [rng.pick(list(catalog.weapons)) for _ in teams]
    players = [MODE_SPECS["arena"].new_bot(one, "expert", seed) for one in range(len(teams))]
    if planned.kind in CHALLENGERS:
        players[seat], weapons[1] = _challenger(planned.kind, seat, seed), weapons[0]
    setup = ArenaSetup(
        entrants=tuple(Entrant(weapon=w, team=t) for w, t in zip(weapons, teams, strict=True)),
        arena=list(catalog.arenas)[arena],
        goal=planned.goal,
        seed=seed,
        best_of=1,
        skip_countdown=True,
    )
    session = Session(new_match(catalog, setup), players)
    state, contest, trailed = state_of(session.world), contest_of(session.world), set[int]()
    while state.phase == "combat":
        if any(isinstance(event, Scored) for event in session.tick()):
            trailed |= {team for team in setup.teams if contest.scores[team] < max(contest.scores)}
    winner, frames = state.round_winner, session.world.state.tick
    return RoundResult(
        frames / FPS,
        winner == NOBODY,
        contest.is_overtime,
        frames < contest.limit_frames,
        winner in trailed,
        winner == seat,
    )


def tables(result: Json) -> list[Table]:
    goals, of = result["goals"], f"of {result['matches']}"
    counted = "reached_target", "overtime", "draws", "comebacks"
    rounds = (
        (goal, kind, span(one["seconds"]), *(str(one[key]["count"]) for key in counted))
        for goal, kinds in goals.items()
        for kind in TEAMINGS
        for one in [kinds[kind]]
    )
    headers = "Goal", "Sides", "Seconds", "Won before time", "Overtime", "Draws", "Comebacks"
    wins = (
        (goal, *(str(kinds[kind]["wins"]["count"]) for kind in CHALLENGERS))
        for goal, kinds in goals.items()
    )
    return [
        table_of(f"Rounds between Experts, {of}", headers, rounds),
        table_of(f"Wins against an Expert, {of}", ("Goal", *CHALLENGERS), wins),
    ]


def _summary(kind: str, results: list[RoundResult]) -> Json:
    if kind in CHALLENGERS:
        return {"wins": share(one.challenger_won for one in results)}
    return {
        "seconds": spread([one.seconds for one in results]),
        "reached_target": share(one.reached_target for one in results),
        "overtime": share(one.had_overtime for one in results),
        "draws": share(one.is_draw for one in results),
        "comebacks": share(one.is_comeback for one in results),
    }


def _challenger(kind: str, seat: int, seed: int) -> Player:
    if kind == "camper":
        return VersusMenuInput(seat).reading(StandAndShoot(seat, seed))
    if kind == "pacifist":
        return Bot(seat, "expert", seed, never=("cast", "swing", "charge"))
    return _Runner(seat, seed) if kind == "runner" else Bot(seat, "normal", seed)


class _Runner:
    def __init__(self, seat: int, seed: int) -> None:
        self._seat = seat
        self._fights = Bot(seat, "expert", seed)
        self._flees = VersusMenuInput(seat).reading(RunAndHeal(seat, seed))

    def __call__(self, world: World) -> Input:
        scores, inputs = contest_of(world).scores, (self._fights(world), self._flees(world))
        return inputs[scores[self._seat] > scores[1 - self._seat]]
