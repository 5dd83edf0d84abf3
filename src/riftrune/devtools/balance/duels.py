"""Plans and plays the one-round duels of the Arena's balance tool."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.devtools.balance.lazy_players import LAZY_PLAYERS
from riftrune.match.session import Player, Session
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS
from riftrune.sim.world import World

# Folders on top of the built-in content. Workers are sent these, and load their own catalog.
Content = tuple[Path, ...]
Watch = Callable[[World, Sequence[events.Event]], None]

STALL_FRAMES: Final = 5 * 60 * FPS
PLAIN_MASTER: Final = "plain_master"  # neither charges nor knows of surfaces

# The weaker level comes first.
LADDER: Final = list(pairwise(BOT_PROFILES))
PAIRINGS: Final = LADDER + [(level, level) for level in BOT_PROFILES]


class Side(NamedTuple):
    player: str  # a bot level, a lazy player or PLAIN_MASTER; with `new_player`, any name
    weapon: str
    spawn: int
    choices: tuple[str, ...] | None = None  # of its nodes; with these given, a bot buys no more
    new_player: Callable[[World, int, int], Player] | None = None  # from world, seat and seed


class Duel(NamedTuple):
    arena: str
    seed: int
    sides: tuple[Side, ...]  # by seat

    @property
    def is_even(self) -> bool:
        return self.sides[0].player == self.sides[1].player


class Death(NamedTuple):
    player: str
    fell: bool
    is_forced: bool  # the foe has the kill


class DuelResult(NamedTuple):
    duel: Duel
    winner: int  # a seat, or NOBODY
    frames: int
    collapsed: bool
    deaths: list[Death]
    casts: Counter[str]
    damage: Counter[str]  # by move or status
    reactions: Counter[str]


@cache
def catalog_of(content: Content) -> Catalog:
    return catalog_with(tuple(map(read_mod, content)))


def plan_duel(seed: int, number: int, level: BotLevel | None = None, content: Content = ()) -> Duel:
    """Pairings, arenas and seats take turns. Weapons, and spawns in even duels, are drawn."""
    catalog, rng = catalog_of(content), Rng(Rng(seed).draw() + number)
    pairings = [(level, level)] if level else PAIRINGS
    lap, pairing = divmod(number, len(pairings))
    swaps, arena = divmod(lap, len(catalog.plain_arenas))
    layout = list(catalog.plain_arenas.values())[arena]
    levels = pairings[pairing][:: -1 if swaps % 2 else 1]
    weapons, spawns = [rng.pick(list(catalog.weapons)) for _ in levels], [0, 1]
    if levels[0] == levels[1]:
        weapons[1] = rng.pick([weapon for weapon in catalog.weapons if weapon != weapons[0]])
        spawns[0] = rng.between(0, len(layout.spawns) - 1)
        spawns[1] = rng.pick([spawn for spawn in range(len(layout.spawns)) if spawn != spawns[0]])
    return Duel(layout.id, rng.between(0, MAX_SEED), tuple(map(Side, levels, weapons, spawns)))


def plan_challenge(seed: int, number: int, players: tuple[str, str], content: Content = ()) -> Duel:
    """Arenas and seats take turns. Both get one weapon, unless a lazy player brings its own.

    The first player may also bring an arena, and a build for both.
    """
    catalog, rng = catalog_of(content), Rng(Rng(seed).draw() + number)
    swaps, turn = divmod(number, len(catalog.plain_arenas))
    arena, shared, choices = list(catalog.plain_arenas)[turn], rng.pick(list(catalog.weapons)), None
    if lazy := LAZY_PLAYERS.get(players[0]):
        arena = lazy.arena if lazy.arena in catalog.arenas else arena
        if lazy.has_build_in(catalog):
            shared, choices = lazy.weapon, lazy.choices
    sides = []
    for spawn, name in enumerate(players[:: -1 if swaps % 2 else 1]):
        wanted = LAZY_PLAYERS[name].weapon if name in LAZY_PLAYERS else ""
        sides.append(Side(name, wanted if wanted in catalog.weapons else shared, spawn, choices))
    return Duel(arena, rng.between(0, MAX_SEED), tuple(sides))


def start_duel(duel: Duel, content: Content = ()) -> Session:
    catalog = catalog_of(content)
    spawns = catalog.arenas[duel.arena].spawns
    entrants = tuple(
        Entrant(weapon=side.weapon, at=spawns[side.spawn], choices=side.choices or ())
        for side in duel.sides
    )
    setup = ArenaSetup(
        entrants=entrants, arena=duel.arena, seed=duel.seed, best_of=1, skip_countdown=True
    )
    world = new_match(catalog, setup)
    players = [_new_player(world, side, seat, duel.seed) for seat, side in enumerate(duel.sides)]
    return Session(world, players)


def play_duel(duel: Duel, content: Content = (), watch: Watch = lambda *_: None) -> DuelResult:
    """`watch` is called after each frame, with its events."""
    session = start_duel(duel, content)
    world, seats = session.world, range(len(duel.sides))
    state = arena_of(world).state
    deaths, casts, damage, reactions = [], Counter[str](), Counter[str](), Counter[str]()
    while state.phase == "combat" and world.state.tick < STALL_FRAMES:
        happened = session.tick()
        watch(world, happened)
        for event in happened:
            match event:
                case events.Cast():
                    casts[event.spell] += 1
                case events.Hit(_, target, amount, source) | events.Hurt(
                    _, target, amount, source
                ) if target in seats:
                    damage[source] += amount
                case events.Reacted():
                    reactions[event.reaction] += 1
                case events.Death(body, killer, fell) if body in seats:
                    is_forced = killer not in (NOBODY, body)
                    deaths.append(Death(duel.sides[body].player, fell, is_forced))
    collapsed = state.collapse_frames > 0
    counts = casts, damage, reactions
    return DuelResult(duel, state.round_winner, world.state.tick, collapsed, deaths, *counts)


def _new_player(world: World, side: Side, seat: int, seed: int) -> Player:
    name = side.player
    if side.new_player:
        return side.new_player(world, seat, seed)
    if name in LAZY_PLAYERS:
        return VersusMenuInput(seat).reading(LAZY_PLAYERS[name].new(seat, seed))
    if name == PLAIN_MASTER:
        return Bot(seat, "master", seed, never=("charge", "surfaces"))
    level = next(level for level in BOT_PROFILES if level == name)
    return Bot(seat, level, seed, never=[] if side.choices is None else ["craft"])
