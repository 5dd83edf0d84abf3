"""Survival's balance tool: plays whole runs with one bot, and sums up how far it gets."""

from collections import Counter
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.figures import span, spread, table_of
from riftrune.devtools.balance.runs import OnProgress, bot_session, play_runs, run_seed
from riftrune.devtools.builds import CARDS
from riftrune.match.mode_specs import Json
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossBeaten
from riftrune.modes.coop.rules.definitions import SKILLS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules import boss_fight
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.survival.rules.state import MazeSolved, MazeTimedOut
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.sim.units import FPS
from riftrune.sim.world import World

STALL_FRAMES: Final = 10 * 60 * FPS  # in one wave

Damage = Counter[tuple[str, str]]  # by kind and id


class TrialProfile(NamedTuple):
    level: BotLevel
    is_equipped: bool  # with the whole Workshop and CARDS


PROFILES: Final = {
    "fresh normal": TrialProfile("normal", is_equipped=False),
    "equipped master": TrialProfile("master", is_equipped=True),
}


class SurvivalTrial(NamedTuple):
    profile: str
    seed: int
    weapon: str


class SurvivalResult(NamedTuple):
    run: SurvivalTrial
    end: str  # "won", "died" or "stalled"
    wave: int
    frames: int
    level: int
    maxed: int  # skills
    most_alive: int
    boss_frames: dict[str, int]  # of those that were beaten
    mazes: Counter[str]  # "solved" and "timed_out"
    damage: list[Damage]  # for each ten waves


def run_balance(
    matches: int, seed: int = 1, report: OnProgress = lambda *_: None, workers: int | None = None
) -> Json:
    """Play so many runs with each profile. The result does not depend on `workers`."""
    runs = [plan_run(name, seed, number) for number in range(matches) for name in PROFILES]
    outcomes = play_runs(play_run, runs, report, workers)
    profiles = {n: summarise([o for o in outcomes if o.run.profile == n]) for n in PROFILES}
    return {"mode": "survival", "matches": matches, "seed": seed, "profiles": profiles}


def plan_run(profile: str, seed: int, number: int) -> SurvivalTrial:
    """The weapons take turns, and every profile meets the same seeds."""
    weapons = list(built_in_catalog().weapons)
    return SurvivalTrial(profile, run_seed(seed, number), weapons[number % len(weapons)])


def play_run(run: SurvivalTrial) -> SurvivalResult:
    catalog, profile = built_in_catalog(), PROFILES[run.profile]
    workshop = {name: upgrade.levels for name, upgrade in catalog[UPGRADES].items()}
    loadout = Loadout(workshop=workshop, cards=CARDS) if profile.is_equipped else Loadout()
    entrant = SurvivalEntrant(weapon=run.weapon, loadout=loadout)
    setup = SurvivalSetup(entrants=(entrant,), seed=run.seed, skip_countdown=True)
    session = bot_session(setup, profile.level)
    world = session.world
    state, damage = survival_of(world).state, list[Damage]()
    boss_frames, mazes, most_alive, wave_tick = {}, Counter[str](), 0, 0
    while not (state.is_won or state.phase == "game_over") and wave_tick < STALL_FRAMES:
        wave, phase_frames = state.wave, state.phase_frames
        for event in session.tick():
            if isinstance(event, BossBeaten):
                boss_frames[event.boss] = phase_frames + 1
            elif isinstance(event, MazeSolved | MazeTimedOut):
                mazes["solved" if isinstance(event, MazeSolved) else "timed_out"] += 1
        most_alive = max(most_alive, world.state.crowd_count)
        wave_tick = wave_tick + 1 if state.wave == wave else 0
        if state.wave != wave and boss_fight.is_due(wave):
            damage.append(_damage_since(world, damage))
    damage.append(_damage_since(world, damage))
    end = "won" if state.is_won else "died" if state.phase == "game_over" else "stalled"
    skills = state.survivors[0].skills.items()
    maxed = sum(level == catalog[SKILLS][name].levels for name, level in skills)
    figures = state.wave, state.frames, state.level, maxed, most_alive
    return SurvivalResult(run, end, *figures, boss_frames, mazes, damage)


def summarise(outcomes: list[SurvivalResult]) -> Json:
    """Of one profile. A skill's share is taken in each run by itself, since builds differ."""
    catalog = built_in_catalog()
    totals = [sum(outcome.damage, Damage()) for outcome in outcomes]
    share, skill = max(
        ((amount / total.total(), name) for total in totals for name, amount in _skills(total)),
        default=(0.0, None),
    )
    decades = [
        sum((o.damage[decade] for o in outcomes if decade < len(o.damage)), Damage())
        for decade in range(max(len(outcome.damage) for outcome in outcomes))
    ]
    fights = {
        boss: [o.boss_frames[boss] / FPS for o in outcomes if boss in o.boss_frames]
        for boss in catalog[BOSSES]
    }
    return {
        "runs": [
            {"seed": o.run.seed, "weapon": o.run.weapon, "end": o.end, "wave": o.wave}
            for o in outcomes
        ],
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
        "spell_share_by_ten_waves": [_spell_share(decade) for decade in decades],
    }


def tables(result: Json) -> list[Table]:
    """The result of `run_balance`, for the terminal."""
    columns = [_cells(profile) for profile in result["profiles"].values()]
    figures = max(columns, key=len)
    rows = [(figure, *(column.get(figure, "-") for column in columns)) for figure in figures]
    title = f"Survival, {result['matches']} runs each: median (least-most)"
    return [table_of(title, ("Figure", *result["profiles"]), rows)]


def _cells(profile: Json) -> dict[str, str]:
    top, shares = profile["top_skill"], profile["spell_share_by_ten_waves"]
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
    } | {f"Seconds to beat {boss}": span(one) for boss, one in profile["boss_seconds"].items()}


def _damage_since(world: World, earlier: list[Damage]) -> Damage:
    so_far = Damage({(kind, name): amount for kind, name, amount in damage_chart(world, 0)})
    return so_far - sum(earlier, Damage())


def _skills(damage: Damage) -> list[tuple[str, int]]:
    return [(name, amount) for (kind, name), amount in damage.items() if kind == "skill"]


def _spell_share(damage: Damage) -> float:
    by_spells = sum(amount for (kind, _), amount in damage.items() if kind == "spell")
    return round(by_spells / max(1, damage.total()), 4)
