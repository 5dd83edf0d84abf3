"""The targets of Survival's balance, and how each is measured on a set of runs."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import survival_runs as runs
from riftrune.devtools.balance.arena_targets import target_row
from riftrune.devtools.balance.survival_career import CareerRun
from riftrune.devtools.balance.survival_runs import Damage, SurvivalResult
from riftrune.match.mode_specs import Json
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.sim.units import FPS

FRESH_WAVE: Final = 15, 30
LEAST_CASTING_GAIN: Final = 1.5
STILL_SECONDS: Final = 100
MAJORITY: Final = 0.51
MOST_LEADS: Final = 0.30
LEAST_BUILDS: Final = 8
MOST_SHARED_SPELLS: Final = 2  # with boons, between two builds that differ
DEEPEST_WINS: Final = 0.10, 0.40
LEAST_CHOICES: Final = 3  # a minute
MOST_FIRST_UNLOCKS: Final = 0.10
CAREER_RUNS: Final = 20
MOST_QUIET_SECONDS: Final = 60
BOSS_SECONDS: Final = 30, 90


def targets_of(results: Sequence[SurvivalResult], career: Sequence[CareerRun]) -> list[Json]:
    """Each figure that these runs can give, beside its target."""
    by_profile = {
        name: [one for one in results if one.run.profile == name] for name in runs.PROFILES
    }
    casting = [one for one in results if runs.PROFILES[one.run.profile].casts]
    shallow = [one for one in casting if not runs.PROFILES[one.run.profile].depth]
    shallow += [run.result for run in career if not run.depth]
    casting += [run.result for run in career]
    return [
        *_casting_rows(by_profile[runs.FRESH], by_profile[runs.NEVER_CASTING]),
        *_still_rows(by_profile[runs.STILL], by_profile[runs.STILL_WITH_WORKSHOP]),
        *_lead_rows(casting),
        *_build_rows(by_profile[runs.MASTER]),
        *_deepest_rows(by_profile[runs.DEEPEST]),
        *_pace_rows(casting),
        *_unlock_rows(career),
        *_boss_rows(shallow),
    ]


def leading_source(result: SurvivalResult) -> str:
    """The spell, skill, duo boon or weapon that dealt most. An evolution counts for its base."""
    skills, totals = built_in_catalog()[SKILLS], Damage()
    for (kind, name), amount in result.damage.items():
        totals[kind, (skills[name].evolves or name) if kind == "skill" else name] += amount
    return ".".join(max(totals, key=totals.__getitem__, default=()))


def different_builds(results: Sequence[SurvivalResult]) -> list[SurvivalResult]:
    """Of the wins in turn, each that differs from all that were kept before it."""
    kept: list[SurvivalResult] = []
    for one in results:
        if one.end == "won" and all(_differ(one, other) for other in kept):
            kept.append(one)
    return kept


def choices_a_minute(results: Sequence[SurvivalResult]) -> list[float]:
    """For each ten waves, over the winning runs together."""
    by_decade = zip(*(one.decades for one in results if one.end == "won"), strict=True)
    return [
        round(60 * FPS * sum(one.choices for one in same) / sum(one.frames for one in same), 2)
        for same in by_decade
    ]


def _differ(one: SurvivalResult, other: SurvivalResult) -> bool:
    shared = len(set(one.spells) & set(other.spells))
    return leading_source(one) != leading_source(other) and shared <= MOST_SHARED_SPELLS


def _casting_rows(fresh: list[SurvivalResult], never: list[SurvivalResult]) -> list[Json]:
    if not fresh:
        return []
    wave, figure = median(one.wave for one in fresh), "A fresh Normal bot's median wave"
    rows = [target_row("fresh", "median_wave", figure, wave, *FRESH_WAVE, "")]
    if never:
        gain = round(wave / median(one.wave for one in never), 3)
        figure = "That, over the same bot's when it never casts"
        rows.append(
            target_row("fresh", "casting", figure, gain, LEAST_CASTING_GAIN, None, " times")
        )
    return rows


def _still_rows(fresh: list[SurvivalResult], equipped: list[SurvivalResult]) -> list[Json]:
    rows = []
    if fresh:
        dead = sum(one.end == "died" and one.frames <= STILL_SECONDS * FPS for one in fresh)
        figure = f"Standing still, fresh: dead within {STILL_SECONDS} s"
        rows.append(target_row("still", "fresh", figure, dead / len(fresh), MAJORITY))
    if equipped:
        dead = sum(one.end == "died" and not one.boss_frames for one in equipped)
        figure = "With the whole Workshop: dead before the first boss falls"
        rows.append(target_row("still", "workshop", figure, dead / len(equipped), MAJORITY))
    return rows


def _lead_rows(results: list[SurvivalResult]) -> list[Json]:
    if not results:
        return []
    ((source, count),) = Counter(map(leading_source, results)).most_common(1)
    figure = f"Casting runs whose damage one source leads: {source}"
    return [target_row("lead", source, figure, count / len(results), None, MOST_LEADS)]


def _build_rows(results: list[SurvivalResult]) -> list[Json]:
    if not results:
        return []
    winners = len({one.run.character for one in results if one.end == "won"})
    builds, everyone = len(different_builds(results)), len(built_in_catalog()[CHARACTERS])
    figures = "Different builds that win depth 0", "Characters that win depth 0"
    return [
        target_row("builds", "builds", figures[0], builds, LEAST_BUILDS, None, ""),
        target_row("builds", "characters", figures[1], winners, everyone, None, ""),
    ]


def _deepest_rows(results: list[SurvivalResult]) -> list[Json]:
    if not results:
        return []
    rate = sum(one.end == "won" for one in results) / len(results)
    figure = f"A Master with everything wins depth {runs.PROFILES[runs.DEEPEST].depth}"
    return [target_row("deepest", "wins", figure, rate, *DEEPEST_WINS)]


def _pace_rows(results: list[SurvivalResult]) -> list[Json]:
    if not results:
        return []
    choices = min(choices_a_minute(results), default=None)
    quiet = max(one.quiet_frames for one in results) / FPS
    figures = "Choices a minute, in the wins' slowest ten waves", "Longest time with nothing new"
    return [
        target_row("pace", "choices", figures[0], choices, LEAST_CHOICES, None, ""),
        target_row("pace", "news", figures[1], round(quiet, 1), None, MOST_QUIET_SECONDS, " s"),
    ]


def _unlock_rows(career: Sequence[CareerRun]) -> list[Json]:
    if not career:
        return []
    first = len(career[0].challenges) / len(built_in_catalog()[CHALLENGES])
    earning = sum(bool(run.challenges) for run in career)
    figures = (
        "Challenges that the first run meets",
        f"Of the first {len(career)} runs, those that do",
    )
    return [
        target_row("unlocks", "first_run", figures[0], round(first, 4), None, MOST_FIRST_UNLOCKS),
        target_row("unlocks", "every_run", figures[1], earning, len(career), None, ""),
    ]


def _boss_rows(results: list[SurvivalResult]) -> list[Json]:
    rows = []
    for boss in built_in_catalog()[BOSSES]:
        if frames := [one.boss_frames[boss] for one in results if boss in one.boss_frames]:
            figure, seconds = f"Median time to beat {boss}", round(median(frames) / FPS, 1)
            rows.append(target_row("bosses", boss, figure, seconds, *BOSS_SECONDS, " s"))
    return rows
