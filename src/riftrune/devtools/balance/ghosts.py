"""Measures what ghosts change. Each round is played with and without them.

Both are the same until the first fighter is out. Any nudge then sends a fight another way, so the
figure to watch is how often whoever led at that moment goes on to win.
"""

from statistics import median
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance.arena_targets import target_row
from riftrune.devtools.balance.brawls import Brawl, frames_of
from riftrune.devtools.balance.figures import share, share_table, table_of
from riftrune.match.mode_specs import Json
from riftrune.modes.arena.rules.ghosts.state import GhostCracked, GustBlew
from riftrune.modes.arena.rules.state import state_of
from riftrune.sim import events
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE

AFTER_GUST_FRAMES: Final = 2 * FPS
AT_CRACK: Final = TILE * 3 // 2
MOST_UNAIDED: Final = 0.05


class LaterDeath(NamedTuple):
    """Any but a round's first."""

    fell: bool
    involves_ghost: bool  # a fall soon after a gust, or where a ghost cracked the floor
    has_killer: bool


class HauntedRound(NamedTuple):
    frames: int
    leader_won: bool
    deaths: list[LaterDeath]
    gusts: list[bool]  # whether each pushed anybody
    cracks: int


def play_round(brawl: Brawl) -> tuple[HauntedRound, HauntedRound]:
    return _play(brawl, ghosts=True), _play(brawl, ghosts=False)


def _play(brawl: Brawl, ghosts: bool) -> HauntedRound:
    session = brawl.start(ghosts=ghosts)
    world, leader, players = session.world, NOBODY, range(len(session.players))
    deaths, gusts, cracks, gusted_until = [], [], list[Vector](), dict[int, int]()
    for happened in frames_of(session):
        for event in happened:
            match event:
                case GustBlew(pushed=pushed):
                    gusts.append(bool(pushed))
                    gusted_until |= dict.fromkeys(pushed, world.state.tick + AFTER_GUST_FRAMES)
                case GhostCracked(at=at):
                    cracks.append(at)
                case events.Death(body) if body in players and leader == NOBODY:
                    leader = max(players, key=lambda player: world.bodies.at[player].hp)
                case events.Death(body, killer, fell, at) if body in players:
                    is_at_crack = any(distance_between(at, one) <= AT_CRACK for one in cracks)
                    was_gusted = world.state.tick <= gusted_until.get(body, 0)
                    involves_ghost = fell and (is_at_crack or was_gusted)
                    deaths.append(LaterDeath(fell, involves_ghost, killer not in (NOBODY, body)))
    leader_won = leader == state_of(world).round_winner != NOBODY
    return HauntedRound(world.state.tick, leader_won, deaths, gusts, len(cracks))


def summarise(pairs: list[tuple[HauntedRound, HauntedRound]]) -> Json:
    haunted, plain = ([pair[side] for pair in pairs] for side in (0, 1))
    deaths = [death for one in haunted for death in one.deaths]
    return {
        "with": _outcomes(haunted),
        "without": _outcomes(plain),
        "gusts_that_push": share(pushed for one in haunted for pushed in one.gusts),
        "cracks": sum(one.cracks for one in haunted),
        "involved": share(death.involves_ghost for death in deaths),
        "unaided": share(death.involves_ghost and not death.has_killer for death in deaths),
    }


def _outcomes(rounds: list[HauntedRound]) -> Json:
    return {
        "median_seconds": round(median(one.frames for one in rounds) / FPS, 1),
        "leader_wins": share(one.leader_won for one in rounds),
        "falls": share(death.fell for one in rounds for death in one.deaths),
    }


def targets_of(figures: Json) -> list[Json]:
    text, rate = "Later deaths by a ghost alone", figures["unaided"]["rate"]
    return [target_row("ghosts", "unaided", text, rate, None, MOST_UNAIDED)]


def tables(figures: Json) -> list[Table]:
    haunted, plain = figures["with"], figures["without"]
    shares = {
        "The leader at the first death wins": haunted["leader_wins"],
        "The leader wins without ghosts": plain["leader_wins"],
        "Later deaths that are falls": haunted["falls"],
        "Falls without ghosts": plain["falls"],
        "Later deaths after a gust or at a crack": figures["involved"],
        "Those that no fighter caused": figures["unaided"],
        "Gusts that push somebody": figures["gusts_that_push"],
    }
    rounds = [
        ("Cracks", str(figures["cracks"])),
        ("Median round", f"{haunted['median_seconds']} s"),
        ("Median round without ghosts", f"{plain['median_seconds']} s"),
    ]
    return [
        share_table("Ghosts", "Figure", shares),
        table_of("Rounds", ("Figure", "Value"), rounds),
    ]
