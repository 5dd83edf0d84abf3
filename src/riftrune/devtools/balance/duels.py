"""The duels of a tournament: who meets whom, and what came of it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.content.mod_folder import read_mod
from riftrune.content.mods import catalog_with
from riftrune.match.session import Session
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS

# Folders on top of the built-in content. Workers are sent these, and load their own catalog.
Content = tuple[Path, ...]

STALL_FRAMES: Final = 5 * 60 * FPS

# The weaker level comes first.
LADDER: Final = list(pairwise(SKILLS))
PAIRINGS: Final = LADDER + [(level, level) for level in SKILLS]


class Side(NamedTuple):
    level: BotLevel
    weapon: str
    spawn: int


class Duel(NamedTuple):
    arena: str
    seed: int
    sides: tuple[Side, ...]  # by seat

    @property
    def is_even(self) -> bool:
        return self.sides[0].level == self.sides[1].level


class Outcome(NamedTuple):
    duel: Duel
    winner: int  # a seat, or NOBODY
    frames: int
    collapsed: bool
    deaths: list[tuple[BotLevel, bool]]  # each with whether it was an unforced fall
    casts: Counter[str]
    damage: Counter[str]


@cache
def catalog_of(content: Content) -> Catalog:
    return catalog_with(tuple(map(read_mod, content)))


def plan_duel(seed: int, number: int, level: BotLevel | None = None, content: Content = ()) -> Duel:
    """Pairings, arenas and seats take turns. Weapons, and spawns in even duels, are drawn."""
    catalog, rng = catalog_of(content), Rng(Rng(seed).draw() + number)
    pairings = [(level, level)] if level else PAIRINGS
    lap, pairing = divmod(number, len(pairings))
    swaps, arena = divmod(lap, len(catalog.arenas))
    layout = list(catalog.arenas.values())[arena]
    levels = pairings[pairing][:: -1 if swaps % 2 else 1]
    weapons, spawns = [rng.pick(list(catalog.weapons)) for _ in levels], [0, 1]
    if levels[0] == levels[1]:
        weapons[1] = rng.pick([weapon for weapon in catalog.weapons if weapon != weapons[0]])
        spawns[0] = rng.between(0, len(layout.spawns) - 1)
        spawns[1] = rng.pick([spawn for spawn in range(len(layout.spawns)) if spawn != spawns[0]])
    return Duel(layout.id, rng.between(0, MAX_SEED), tuple(map(Side, levels, weapons, spawns)))


def play_duel(duel: Duel, content: Content = ()) -> Outcome:
    catalog = catalog_of(content)
    spawns = catalog.arenas[duel.arena].spawns
    entrants = tuple(Entrant(weapon=side.weapon, at=spawns[side.spawn]) for side in duel.sides)
    setup = ArenaSetup(
        entrants=entrants, arena=duel.arena, seed=duel.seed, best_of=1, skip_countdown=True
    )
    world = new_match(catalog, setup)
    bots = [Bot(seat, side.level, duel.seed) for seat, side in enumerate(duel.sides)]
    session, state = Session(world, bots), arena_of(world).state
    deaths, casts, damage = [], Counter[str](), Counter[str]()
    while state.phase == "combat" and world.state.tick < STALL_FRAMES:
        for event in session.tick():
            if isinstance(event, events.Cast):
                casts[event.spell] += 1
            elif isinstance(event, events.Death) and world.fighter_of(event.body):
                deaths.append((duel.sides[event.body].level, event.fell and event.killer == NOBODY))
    for standing in state.standings:
        damage.update(standing.tally.damage_by_move)
    collapsed = state.collapse_frames > 0
    return Outcome(duel, state.round_winner, world.state.tick, collapsed, deaths, casts, damage)
