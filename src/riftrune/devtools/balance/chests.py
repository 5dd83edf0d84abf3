"""Measures whether chests are fought over, and how often each content's taker wins.

A place is contested if, within 5 s of its announcement and before its chest is gone, two opposing
fighters are within 3 tiles of it at once, or one hits another there. Chests land between the
fighters, where they might meet anyway. So each round is also played without chests, and places
that are chosen by the same rule, at the same pace, are watched as a control.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance.arena_targets import target_row
from riftrune.devtools.balance.brawls import Brawl, frames_of
from riftrune.devtools.balance.figures import share, share_table, table_of
from riftrune.match.mode_specs import Json
from riftrune.modes.arena.rules.chests import placement
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.rule import FIRST_FRAMES, PAUSE_FRAMES
from riftrune.modes.arena.rules.chests.state import ChestAnnounced, ChestLost, ChestTaken
from riftrune.modes.arena.rules.state import state_of
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

WINDOW_FRAMES: Final = 5 * FPS
NEAR: Final = 3 * TILE
LEAST_CONTESTED: Final = 0.5


@dataclass
class Place:
    at: Vector
    last_tick: int
    is_contested: bool = False
    has_hit: bool = False

    def watch(self, world: World, happened: Sequence[events.Event]) -> None:
        if world.state.tick > self.last_tick:
            return
        bodies = [world.bodies.at[fighter.index] for fighter in world.state.fighters]
        teams = {
            body.team
            for body in bodies
            if body.traits & OWN_TRAITS == ALIVE
            and distance_between((body.x, body.y), self.at) <= NEAR
        }
        self.has_hit |= any(
            isinstance(event, events.Hit)
            and event.player not in (NOBODY, event.target)
            and event.target < len(bodies)
            and distance_between(event.at, self.at) <= NEAR
            for event in happened
        )
        self.is_contested |= self.has_hit or len(teams) > 1


class Take(NamedTuple):
    content: str
    player: int
    standing: int  # fighters, with the taker
    was_used: bool = False


class ChestRound(NamedTuple):
    places: list[Place]
    takes: list[Take]
    winner: int
    frames: int
    control_places: list[Place]
    control_frames: int


def play_round(brawl: Brawl) -> ChestRound:
    session = brawl.start(chests=True)
    world, places, takes = session.world, list[Place](), list[Take]()
    for happened in frames_of(session):
        for event in happened:
            match event:
                case ChestAnnounced(_, at):
                    places.append(Place(at, world.state.tick + WINDOW_FRAMES))
                case ChestTaken(player, content):
                    standing = sum(bool(one.lives) for one in state_of(world).standings)
                    is_passive = not world.catalog[CHESTS][content].ability
                    takes.append(Take(content, player, standing, is_passive))
                case events.AbilityUsed(player):
                    own = [n for n, take in enumerate(takes) if take.player == player]
                    for number in own[-1:]:
                        takes[number] = takes[number]._replace(was_used=True)
            if isinstance(event, ChestTaken | ChestLost):
                places[-1].last_tick = min(places[-1].last_tick, world.state.tick)
        if places:
            places[-1].watch(world, happened)
    winner = state_of(world).round_winner
    return ChestRound(places, takes, winner, world.state.tick, *_play_control(brawl))


def _play_control(brawl: Brawl) -> tuple[list[Place], int]:
    session, rng = brawl.start(), Rng(brawl.seed + brawl.number)
    world, places, next_tick = session.world, list[Place](), FIRST_FRAMES + 1
    for happened in frames_of(session):
        if world.state.tick == next_tick:
            next_tick += WINDOW_FRAMES + rng.between(*PAUSE_FRAMES)
            if at := placement.choose_place(world, rng):
                places.append(Place(at, world.state.tick + WINDOW_FRAMES))
        if places:
            places[-1].watch(world, happened)
    return places, world.state.tick


def summarise(rounds: list[ChestRound], catalog: Catalog) -> Json:
    places = [place for one in rounds for place in one.places]
    controls = [place for one in rounds for place in one.control_places]
    takes = [(take, take.player == one.winner) for one in rounds for take in one.takes]
    counts = Counter(take.content for take, _ in takes)
    return {
        "contested": share(place.is_contested for place in places),
        "control_contested": share(place.is_contested for place in controls),
        "hit": share(place.has_hit for place in places),
        "control_hit": share(place.has_hit for place in controls),
        "taken": share(number < len(takes) for number in range(len(places))),
        "median_seconds": round(median(one.frames for one in rounds) / FPS, 1),
        "control_median_seconds": round(median(one.control_frames for one in rounds) / FPS, 1),
        "takers": _taker_figures(takes),
        "contents": {
            name: _taker_figures([pair for pair in takes if pair[0].content == name])
            for name in catalog[CHESTS]
            if counts[name]
        },
    }


def _taker_figures(takes: list[tuple[Take, bool]]) -> Json:
    """`by_chance` is one over the fighters who still stood."""
    return {
        "wins": share(won for _, won in takes),
        "by_chance": round(mean(1 / take.standing for take, _ in takes), 4) if takes else None,
        "used": share(take.was_used for take, _ in takes),
    }


def targets_of(figures: Json) -> list[Json]:
    text, rate = "Chests contested within 5 s", figures["contested"]["rate"]
    return [target_row("chests", "contested", text, rate, LEAST_CONTESTED)]


def tables(figures: Json) -> list[Table]:
    places = {
        "Chests: two foes within 3 tiles, or a hit": figures["contested"],
        "The same without a chest": figures["control_contested"],
        "Chests: a hit within 3 tiles": figures["hit"],
        "A hit without a chest": figures["control_hit"],
    }
    rows = [
        (
            name,
            str(entry["wins"]["of"]),
            f"{entry['used']['rate']:.0%}",
            "{rate:.0%} ({low:.0%} to {high:.0%})".format(**entry["wins"]),
            f"{entry['by_chance']:.0%}",
        )
        for name, entry in (figures["contents"] | {"all": figures["takers"]}).items()
        if entry["wins"]["of"]
    ]
    rounds = [
        ("Chests taken", "{count} of {of}".format(**figures["taken"])),
        ("Median round", f"{figures['median_seconds']} s"),
        ("Median round without chests", f"{figures['control_median_seconds']} s"),
    ]
    return [
        share_table("Contested within 5 s of the announcement", "Place", places),
        table_of("Contents", ("Content", "Taken", "Used", "Taker wins", "By chance"), rows),
        table_of("Rounds", ("Figure", "Value"), rounds),
    ]
