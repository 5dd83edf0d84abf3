"""Rates a trained agent by its duels against each level of bot."""

from functools import cache, partial
from pathlib import Path
from typing import Final

from rich.table import Table

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.devtools.balance.arena import play_duels
from riftrune.devtools.balance.duel_figures import seats_of
from riftrune.devtools.balance.duels import Content, Duel, catalog_of, plan_challenge
from riftrune.devtools.balance.figures import share, share_table
from riftrune.devtools.balance.runs import OnProgress
from riftrune.env.agent import Agent, load_policy
from riftrune.match.mode_specs import Json
from riftrune.sim.world import World

DEFAULT_MATCHES: Final = 100  # against each level
_AGENT: Final = "agent"

_policy_in: Final = cache(load_policy)  # workers are sent the path, and each reads it once


def run_balance(
    path: Path,
    matches: int | None = None,
    seed: int = 1,
    report: OnProgress = lambda *_: None,
    level: BotLevel | None = None,
    content: Content = (),
) -> Json:
    _policy_in.cache_clear()
    matches, levels = matches or DEFAULT_MATCHES, [level] if level else list(BOT_PROFILES)
    duels = [_plan(path, seed, number, foe, content) for foe in levels for number in range(matches)]
    outcomes = play_duels(duels, content, None, report)
    wins = [(duel, won) for duel, side, won in seats_of(outcomes) if side.player == _AGENT]
    deaths = [death for outcome in outcomes for death in outcome.deaths]
    return {
        "policy": str(path),
        "matches": matches,
        "seed": seed,
        "wins": {
            foe: share(won for duel, won in wins if any(one.player == foe for one in duel.sides))
            for foe in levels
        },
        "arenas": {
            arena: share(won for duel, won in wins if duel.arena == arena)
            for arena in catalog_of(content).plain_arenas
        },
        "falls": {
            "agent": share(death.fell for death in deaths if death.player == _AGENT),
            "bots": share(death.fell for death in deaths if death.player != _AGENT),
        },
    }


def tables(result: Json) -> list[Table]:
    return [
        share_table("Wins of the agent", "Against", result["wins"]),
        share_table("Wins by arena", "Arena", result["arenas"]),
        share_table("Deaths that were falls", "Of", result["falls"]),
    ]


def _plan(path: Path, seed: int, number: int, foe: BotLevel, content: Content) -> Duel:
    """Arenas and seats take turns. The agent has its own weapon, if it names one."""
    duel, weapon = plan_challenge(seed, number, (_AGENT, foe), content), _policy_in(path).weapon
    sides = (
        side._replace(weapon=weapon or side.weapon, new_player=partial(_new_agent, path))
        if side.player == _AGENT
        else side
        for side in duel.sides
    )
    return duel._replace(sides=tuple(sides))


def _new_agent(path: Path, world: World, seat: int, seed: int) -> Agent:
    return Agent(_policy_in(path), world, seat, seed)
