"""The balance tool of the ladder: wins by rung and difficulty, and what each habit is worth."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.figures import table_of
from riftrune.devtools.balance.habit_exploiter import HabitExploiter
from riftrune.devtools.balance.runs import OnProgress, play_runs, run_seed
from riftrune.match.mode_specs import Json
from riftrune.match.session import Player, Session
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.ladder import fights
from riftrune.modes.arena.ladder.fights import PLAYER, RIVAL
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.rivals.definition import RIVALS
from riftrune.modes.arena.rules.rivals.state import RivalActed
from riftrune.modes.arena.rules.state import state_of
from riftrune.sim.units import FPS


class Series(NamedTuple):
    """Who plays the ladder, and at which difficulty."""

    difficulty: str
    level: BotLevel
    exploits: bool = False

    @property
    def name(self) -> str:
        return f"{self.level}{' exploiting' * self.exploits} on {self.difficulty}"


# No one bot can tell all four difficulties apart, so two share the middle one.
SERIES: Final = (
    Series("novice", "normal"),
    Series("adept", "normal"),
    Series("adept", "normal", exploits=True),
    Series("adept", "expert"),
    Series("veteran", "expert"),
    Series("legend", "expert"),
)


class Fight(NamedTuple):
    series: Series
    rival: str
    number: int


class FightResult(NamedTuple):
    has_won: bool
    frames: int
    habits: int
    catches: int
    dealt: int
    taken: int


def run_balance(
    matches: int,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    workers: int | None = None,
    series: Sequence[Series] = SERIES,
) -> Json:
    """So many fights for each series and rung. The player's weapons take turns."""
    rivals = [rival.id for rival in fights.draw_ladder(built_in_catalog(), seed)]
    planned = [Fight(one, rival, n) for one in series for rival in rivals for n in range(matches)]
    results = iter(play_runs(partial(play_fight, seed), planned, report, workers))
    figures = {
        one.name: {rival: _summary([next(results) for _ in range(matches)]) for rival in rivals}
        for one in series
    }
    return {"matches": matches, "seed": seed, "series": figures}


def play_fight(seed: int, fight: Fight) -> FightResult:
    catalog, seed = built_in_catalog(), run_seed(seed, fight.number)
    rival, (difficulty, level, exploits) = catalog[RIVALS][fight.rival], fight.series
    weapon = list(catalog.weapons)[fight.number % len(catalog.weapons)]
    entrant = fights.player_entrant(catalog, weapon, (), rival.rung)
    setup = fights.fight_setup(catalog, rival, difficulty, entrant, seed)
    others = range(RIVAL, len(setup.entrants))
    players: list[Player] = [
        HabitExploiter(level, seed, rival) if exploits else ArenaBot(PLAYER, level, seed),
        *(fights.rival_bot(catalog, setup, difficulty, player) for player in others),
    ]
    session, moments = Session(new_match(catalog, setup), players), list[str]()
    state = state_of(session.world)
    while state.phase in ("countdown", "combat"):
        moments += [e.moment for e in session.tick() if type(e) is RivalActed and e.player == RIVAL]
    has_won, frames = state.round_winner == PLAYER, session.world.state.tick
    damage = {PLAYER: 0, RIVAL: 0}  # by side
    for team, standing in zip(setup.teams, state.standings, strict=True):
        damage[team] += standing.tally.damage
    habits, catches = moments.count("habit"), moments.count("caught")
    return FightResult(has_won, frames, habits, catches, damage[PLAYER], damage[RIVAL])


def tables(result: Json) -> list[Table]:
    series = result["series"]
    rivals = list(next(iter(series.values())))

    def table(title: str, figure: str) -> Table:
        rows = ((rival, *(str(one[rival][figure]) for one in series.values())) for rival in rivals)
        totals = (str(round(sum(row[figure] for row in one.values()))) for one in series.values())
        return table_of(title, ("Rival", *series), [*rows, ("all", *totals)])

    return [table(f"Wins of {result['matches']}", "wins"), table("Seconds a fight", "seconds")]


def _summary(results: list[FightResult]) -> Json:
    dealt = sum(one.dealt for one in results)
    return {
        "wins": sum(one.has_won for one in results),
        "seconds": sum(one.frames for one in results) // (FPS * len(results)),
        "damage_percent": 100 * dealt // max(1, dealt + sum(one.taken for one in results)),
        "habits": sum(one.habits for one in results),
        "catches": sum(one.catches for one in results),
    }
