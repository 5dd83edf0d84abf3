"""The targets of the Tavern's balance, and how each is measured on a set of campaigns."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import Final

from riftrune.devtools.balance import tavern_runs as runs
from riftrune.devtools.balance.arena_targets import target_row
from riftrune.devtools.balance.dungeons import is_over_a_third
from riftrune.devtools.balance.tavern_runs import CampaignResult
from riftrune.match.mode_specs import Json

FRESH_WINS: Final = 0.25, 0.60
WIN_MINUTES: Final = 45, 70
LEAST_LONE_WINS: Final = 0.25
MOST_ONE_SIDED_WINS: Final = 0.5  # of the fresh party's
MOST_RAID_MINUTES: Final = 6
MOST_LEVEL_MINUTES: Final = 6
LEAST_CHOICES: Final = 1  # a minute


def targets_of(results: Sequence[CampaignResult], floors: Json | None) -> list[Json]:
    """Each figure that these runs can give, beside its target. `floors` is from `dungeons.py`."""
    by_profile = {
        name: [one for one in results if one.run.profile == name] for name in runs.PROFILES
    }
    return [
        *_win_rows(by_profile),
        *_peaceful_rows(by_profile[runs.PEACEFUL]),
        *_pace_rows(by_profile[runs.FRESH]),
        *_stall_rows([one for one in results if one.run.profile != runs.PEACEFUL]),
        *_sharing_rows([share for one in results for share in one.shared_percents]),
        *(_floor_rows(floors) if floors else ()),
    ]


def longest_wait(result: CampaignResult, what: str) -> float:
    """In minutes, from the run's start to its end."""
    times = 0, *(moment.seconds for moment in result.moments(what)), result.seconds
    return round(max(later - earlier for earlier, later in pairwise(times)) / 60, 1)


def choices_a_minute(result: CampaignResult) -> float:
    return round(60 * result.choices / max(1, result.seconds), 2)


def _win_rate(results: list[CampaignResult]) -> float:
    return round(sum(one.end == "won" for one in results) / len(results), 4)


def _win_rows(by_profile: dict[str, list[CampaignResult]]) -> list[Json]:
    rows, fresh = [], by_profile[runs.FRESH]
    if fresh:
        minutes = [one.seconds / 60 for one in fresh if one.end == "won"]
        length = round(median(minutes), 1) if minutes else None
        figure = "A fresh party of Normal bots wins"
        rows.append(target_row("wins", runs.FRESH, figure, _win_rate(fresh), *FRESH_WINS))
        rows.append(target_row("wins", "minutes", "Its median win", length, *WIN_MINUTES, " min"))
    if lone := by_profile[runs.LONE]:
        figure = "A lone Expert wins"
        rows.append(target_row("wins", runs.LONE, figure, _win_rate(lone), LEAST_LONE_WINS))
    # Without the fresh party's runs, the most that it may win stands in.
    most = MOST_ONE_SIDED_WINS * (_win_rate(fresh) if fresh else FRESH_WINS[1])
    for name in runs.ONE_SIDED:
        if results := by_profile[name]:
            figure = f"The party wins, {name.replace('_', ' ')}"
            rows.append(target_row("one_sided", name, figure, _win_rate(results), None, most))
    return rows


def _peaceful_rows(results: list[CampaignResult]) -> list[Json]:
    if not results:
        return []
    cleared = sum(len(one.moments("cleared")) for one in results)
    figure = "Floors cleared by a hero who never attacks"
    return [target_row("peaceful", "cleared", figure, cleared, None, 0, "")]


def _pace_rows(results: list[CampaignResult]) -> list[Json]:
    if not results:
        return []
    raid = max(longest_wait(one, "raid") for one in results)
    level = round(median(longest_wait(one, "level") for one in results), 1)
    choices = min(map(choices_a_minute, results))
    figures = (
        "Longest time without a raid",
        "The median run's longest time without a level",
        "Choices a minute, in the slowest run",
    )
    return [
        target_row("pace", "raids", figures[0], raid, None, MOST_RAID_MINUTES, " min"),
        target_row("pace", "levels", figures[1], level, None, MOST_LEVEL_MINUTES, " min"),
        target_row("pace", "choices", figures[2], choices, LEAST_CHOICES, None, ""),
    ]


def _stall_rows(results: list[CampaignResult]) -> list[Json]:
    stalled = sum(one.end == "stalled" for one in results)
    return [target_row("stalls", "runs", "Runs that stall", stalled, None, 0, "")] * bool(results)


def _sharing_rows(percents: list[int]) -> list[Json]:
    if not percents:
        return []
    figure = "Pairs of a campaign's whole dungeons that share over a third of their rooms"
    rate = round(sum(map(is_over_a_third, percents)) / len(percents), 4)
    return [target_row("dungeons", "campaign_pairs", figure, rate, None, 0)]


def _floor_rows(floors: Json) -> list[Json]:
    count, name = floors["matches"], "pairs_sharing_over_a_third"
    figures = {
        "can_be_finished": "Generated floors that can be finished",
        "keys_come_first": "Those whose every key lies before its lock",
    }
    shared = "Pairs of a run's floors that share over a third of their rooms"
    return [
        *(target_row("dungeons", k, v, floors[k], count, None, "") for k, v in figures.items()),
        target_row("dungeons", name, shared, floors[name], None, 0, ""),
    ]
