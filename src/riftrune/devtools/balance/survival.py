"""Survival's balance tool: plays whole runs with one bot, and sums up how far it gets."""

from collections import Counter
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import survival_targets
from riftrune.devtools.balance.arena_targets import misses_by_group, target_table
from riftrune.devtools.balance.figures import column_tables, span, spread, table_of
from riftrune.devtools.balance.runs import OnProgress, play_runs
from riftrune.devtools.balance.survival_career import CareerRun, play_career
from riftrune.devtools.balance.survival_runs import (
    LANDSLIDE_SECONDS,
    PROFILES,
    Damage,
    SurvivalResult,
    SurvivalTrial,
    plan_run,
    play_run,
)
from riftrune.match.mode_specs import Json
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.sim.units import FPS

CAREER: Final = "career"
PARTS: Final = (*(profile.part for profile in PROFILES.values()), CAREER)


class _Career(NamedTuple):
    runs: int
    seed: int


def run_balance(
    matches: int,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    workers: int | None = None,
    part: str | None = None,
) -> Json:
    """Play so many runs with each profile, and a career. `workers` does not change the result."""
    names = [name for name, profile in PROFILES.items() if part in (None, profile.part)]
    jobs: list[SurvivalTrial | _Career] = []
    if part in (None, CAREER):  # first, since its runs cannot be shared out
        jobs.append(_Career(min(matches, survival_targets.CAREER_RUNS), seed))
    jobs += [plan_run(name, seed, number) for number in range(matches) for name in names]
    played = play_runs(_play, jobs, report, workers)
    outcomes = [one for one in played if isinstance(one, SurvivalResult)]
    career = next((one for one in played if isinstance(one, list)), [])
    targets = survival_targets.targets_of(outcomes, career)
    return {
        "mode": "survival",
        "matches": matches,
        "seed": seed,
        "part": part,
        "profiles": {n: summarise([o for o in outcomes if o.run.profile == n]) for n in names},
        "career": [
            _described(run.result) | {"depth": run.depth, "challenges": run.challenges}
            for run in career
        ],
        "targets": targets,
        "misses": misses_by_group(targets),
    }


def _play(job: SurvivalTrial | _Career) -> SurvivalResult | list[CareerRun]:
    return list(play_career(*job)) if isinstance(job, _Career) else play_run(job)


def summarise(outcomes: list[SurvivalResult]) -> Json:
    """Of one profile. A skill's share is taken in each run by itself, since builds differ."""
    catalog = built_in_catalog()
    totals = [outcome.damage for outcome in outcomes]
    share, skill = max(
        ((amount / total.total(), name) for total in totals for name, amount in _skills(total)),
        default=(0.0, None),
    )
    decades = [
        [o.decades[number] for o in outcomes if number < len(o.decades)]
        for number in range(max(len(outcome.decades) for outcome in outcomes))
    ]
    damages = [sum((one.damage for one in same), Damage()) for same in decades]
    falls = [sum(one.fall_damage for one in same) for same in decades]
    fights = {
        boss: [o.boss_frames[boss] / FPS for o in outcomes if boss in o.boss_frames]
        for boss in catalog[BOSSES]
    }
    return {
        "runs": [_described(outcome) for outcome in outcomes],
        **{end: sum(o.end == end for o in outcomes) for end in ("won", "died", "stalled")},
        "wave": spread([outcome.wave for outcome in outcomes]),
        "minutes": spread([outcome.frames / FPS / 60 for outcome in outcomes]),
        "level": spread([outcome.level for outcome in outcomes]),
        "skills_maxed": spread([outcome.maxed for outcome in outcomes]),
        "skills": len(catalog[SKILLS]),
        "most_alive": spread([outcome.most_alive for outcome in outcomes]),
        "mazes_solved": sum(outcome.mazes["solved"] for outcome in outcomes),
        "mazes_timed_out": sum(outcome.mazes["timed_out"] for outcome in outcomes),
        "boss_seconds": {boss: spread(seconds) for boss, seconds in fights.items() if seconds},
        "top_skill": {"skill": skill, "damage_share": round(share, 4)},
        "spell_share_by_ten_waves": [_spell_share(damage) for damage in damages],
        "fall_share_by_ten_waves": [
            round(fell / max(1, damage.total()), 4)
            for fell, damage in zip(falls, damages, strict=True)
        ],
        "choices_by_ten_waves": survival_targets.choices_a_minute(outcomes),
        "leading_sources": dict(Counter(map(survival_targets.leading_source, outcomes))),
        "landslide": spread([outcome.landslide for outcome in outcomes]),
        "quiet_seconds": spread([outcome.quiet_frames / FPS for outcome in outcomes]),
    }


def tables(result: Json) -> list[Table]:
    """The result of `run_balance`, for the terminal."""
    title = f"Survival, {result['matches']} runs each: median (least-most)"
    found = column_tables(title, {name: _cells(one) for name, one in result["profiles"].items()})
    if career := result["career"]:
        rows = [
            (run["character"], str(run["depth"]), str(run["wave"]), str(len(run["challenges"])))
            for run in career
        ]
        found.append(table_of("A career", ("Character", "Depth", "Last wave", "Challenges"), rows))
    return [*found, target_table(result["targets"])]


def _described(outcome: SurvivalResult) -> Json:
    run = outcome.run
    return {
        "seed": run.seed,
        "weapon": run.weapon,
        "character": run.character,
        "end": outcome.end,
        "wave": outcome.wave,
        "leading_source": survival_targets.leading_source(outcome),
        "spells": list(outcome.spells),
    }


def _cells(profile: Json) -> dict[str, str]:
    top, shares = profile["top_skill"], profile["spell_share_by_ten_waves"]
    falls = profile["fall_share_by_ten_waves"]
    return {
        "Won, died, stalled": "{won}, {died}, {stalled}".format(**profile),
        "Last wave": span(profile["wave"]),
        "Minutes": span(profile["minutes"]),
        "Level": span(profile["level"]),
        f"Skills maxed, of {profile['skills']}": span(profile["skills_maxed"]),
        "Most enemies alive": span(profile["most_alive"]),
        "Mazes solved, timed out": "{mazes_solved}, {mazes_timed_out}".format(**profile),
        "Largest share of one skill": f"{top['damage_share']:.0%} ({top['skill'] or '-'})",
        "Share of spells, by ten waves": f"{min(shares):.0%} to {max(shares):.0%}",
        "Share of falls, by ten waves": f"{min(falls):.0%} to {max(falls):.0%}",
        f"Most that fell within {LANDSLIDE_SECONDS} s": span(profile["landslide"]),
        "Seconds with nothing new": span(profile["quiet_seconds"]),
    } | {f"Seconds to beat {boss}": span(one) for boss, one in profile["boss_seconds"].items()}


def _skills(damage: Damage) -> list[tuple[str, int]]:
    return [(name, amount) for (kind, name), amount in damage.items() if kind == "skill"]


def _spell_share(damage: Damage) -> float:
    by_spells = sum(amount for (kind, _), amount in damage.items() if kind in ("spell", "boon"))
    return round(by_spells / max(1, damage.total()), 4)
