"""The Tavern's balance tool: plays campaigns with each profile, and Endless, and draws floors."""

from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance import dungeons, tavern_endless, tavern_runs, tavern_targets
from riftrune.devtools.balance.arena_targets import misses_by_group, target_table
from riftrune.devtools.balance.figures import column_tables, span, spread, table_of
from riftrune.devtools.balance.runs import OnProgress, play_runs
from riftrune.devtools.balance.tavern_endless import EndlessResult, EndlessTrial
from riftrune.devtools.balance.tavern_runs import PROFILES, CampaignResult, CampaignTrial
from riftrune.match.mode_specs import Json

DUNGEONS: Final = "dungeons"
ENDLESS: Final = "endless"
PARTS: Final = (*PROFILES, DUNGEONS, ENDLESS)
FLOORS_PER_MATCH: Final = 200
# What a run's summary counts of its timeline.
_COUNTED: Final = {
    "cleared": "Floors cleared",
    "floor_lost": "Floors lost",
    "special": "Special rooms entered",
    "raid": "Raids",
    "party_fell": "Falls of the whole party",
    "held_up": "Two minutes without progress",
}


class _Floors(NamedTuple):
    floors: int
    seed: int


def run_balance(
    matches: int,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    workers: int | None = None,
    part: str | None = None,
) -> Json:
    """Play so many runs with each profile and of Endless. `workers` does not change the result."""
    names = [name for name in PROFILES if part in (None, name)]
    jobs: list[CampaignTrial | EndlessTrial | _Floors] = [
        tavern_runs.plan_run(name, seed, number) for number in range(matches) for name in names
    ]
    if part in (None, ENDLESS):
        jobs += [tavern_endless.plan_run(seed, number) for number in range(matches)]
    if part in (None, DUNGEONS):
        jobs.append(_Floors(FLOORS_PER_MATCH * matches, seed))
    played = play_runs(_play, jobs, report, workers)
    campaigns = [one for one in played if isinstance(one, CampaignResult)]
    floors = next((one for one in played if isinstance(one, dict)), None)
    targets = tavern_targets.targets_of(campaigns, floors)
    return {
        "mode": "tavern",
        "matches": matches,
        "seed": seed,
        "part": part,
        **tavern_endless.summarise([one for one in played if isinstance(one, EndlessResult)]),
        "profiles": {n: summarise([o for o in campaigns if o.run.profile == n]) for n in names},
        "targets": targets,
        "misses": misses_by_group(targets),
    }


def _play(job: CampaignTrial | EndlessTrial | _Floors) -> CampaignResult | EndlessResult | Json:
    if isinstance(job, _Floors):
        return dungeons.run_balance(*job)
    if isinstance(job, EndlessTrial):
        return tavern_endless.play_run(job)
    return tavern_runs.play_run(job)


def summarise(outcomes: list[CampaignResult]) -> Json:
    """Of one profile."""
    lasts = [outcome.timeline[-1] for outcome in outcomes]
    return {
        "runs": [_described(outcome) for outcome in outcomes],
        **{end: sum(o.end == end for o in outcomes) for end in ("won", "fell", "stalled")},
        "wave": spread([outcome.wave for outcome in outcomes]),
        "minutes": spread([outcome.seconds / 60 for outcome in outcomes]),
        "level": spread([last.level for last in lasts]),
        "deaths": spread([last.deaths for last in lasts]),
        "gold_spent": spread([last.gold_spent for last in lasts]),
        **{what: spread([len(o.moments(what)) for o in outcomes]) for what in _COUNTED},
    }


def tables(result: Json) -> list[Table]:
    """The result of `run_balance`, for the terminal. With one part, they include the timelines."""
    profiles, found = result["profiles"], list[Table]()
    if result["part"] in profiles:
        found += map(_timeline_table, profiles[result["part"]]["runs"])
    title = f"Campaign, {result['matches']} runs each: median (least-most)"
    found += column_tables(title, {name: _cells(one) for name, one in profiles.items()})
    if result["runs"]:
        found += tavern_endless.tables(result)
    return found + [target_table(result["targets"])] * bool(result["targets"])


def _described(outcome: CampaignResult) -> Json:
    return {
        "seed": outcome.run.seed,
        "roles": [entrant.role for entrant in outcome.run.entrants],
        "end": outcome.end,
        "wave": outcome.wave,
        "seconds": outcome.seconds,
        "choices_a_minute": tavern_targets.choices_a_minute(outcome),
        "most_minutes_to_a_level": tavern_targets.longest_wait(outcome, "level"),
        "most_minutes_to_a_raid": tavern_targets.longest_wait(outcome, "raid"),
        "timeline": [moment._asdict() for moment in outcome.timeline],
    }


def _cells(profile: Json) -> dict[str, str]:
    return {
        "Won, fell, stalled": "{won}, {fell}, {stalled}".format(**profile),
        "Last wave": span(profile["wave"]),
        "Minutes": span(profile["minutes"]),
        "Level": span(profile["level"]),
        "Deaths": span(profile["deaths"]),
        "Gold spent in town": span(profile["gold_spent"]),
    } | {figure: span(profile[what]) for what, figure in _COUNTED.items()}


def _timeline_table(run: Json) -> Table:
    rows = [
        (
            f"{one['seconds'] // 60}:{one['seconds'] % 60:02} {one['what']} {one['detail']}",
            "{level}/{rift_level}".format(**one),
            f"{one['tavern_percent']}%",
            str(one["deaths"]),
            str(one["gold_spent"]),
        )
        for one in run["timeline"]
    ]
    return table_of(
        f"Seed {run['seed']}", ("Time", "Level/rift", "Tavern", "Deaths", "Spent"), rows
    )
