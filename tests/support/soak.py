"""Long play by bots and random buttons, watched for crashes, stalls and desyncs.

Run as a module, it plays many games and prints what went wrong, with each one's number.
"""

import argparse
import os
import traceback
from collections import Counter
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from support import survival_mix
from support.busy_campaign import fill_town
from support.masher import masher

from riftrune.bots.levels import BOT_PROFILES
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.combinations import random_setup
from riftrune.devtools.balance.runs import play_all
from riftrune.devtools.builds import CARDS as BEST_CARDS
from riftrune.match import snapshots
from riftrune.match.mode_specs import MODE_SPECS, mode_spec_of, warm_up_all
from riftrune.match.session import ROLLBACK_FRAMES, DesyncError
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH, TIERS, TWISTS
from riftrune.modes.tavern.rules.setup import WAVE_MINUTES, TavernEntrant, TavernSetup
from riftrune.sim.rng import MAX_SEED, Rng
from riftrune.sim.units import FPS
from riftrune.sim.world import step

MINUTE = 60 * FPS
HOUR = 60 * MINUTE
STALL_FRAMES = 10 * MINUTE
ROLLBACK_EVERY = 2 * FPS
RESYNC_EVERY = 15 * FPS + 1
MOST_MAZES = 4  # in one wave. The rules offer new ones for ever, and random buttons solve none
# "mixed" are bots from whom random buttons take over now and then: those alone get nowhere.
HANDS = "bots", "mixed", "random"


class StallError(Exception):
    pass


class Game(NamedTuple):
    mode: str
    hands: str
    number: int
    character: str = ""  # of Survival's first seat, which otherwise draws one


class Result(NamedTuple):
    game: Game
    frames: int
    ends: list[str]
    fault: str = ""


class Twin:
    """Follows a world as a guest on a bad line does: it guesses wrong, and is sent states."""

    def __init__(self, setup, rng):
        self._setup, self._rng = setup, rng
        self.world = self._new_world()

    def follow(self, original, inputs, happened):
        tick = original.state.tick
        if tick % ROLLBACK_EVERY == 0:
            before = self.world.snapshot()
            guess = [self._rng.draw() % (1 << 12) for _ in inputs]
            for _ in range(self._rng.between(1, ROLLBACK_FRAMES)):
                step(self.world, guess)
            self.world.restore(before)
        if step(self.world, inputs) != happened:
            raise DesyncError(f"the events of tick {tick} differ")
        if tick % RESYNC_EVERY == 0:
            self.compare(original)
            self.world = self._new_world()
            snapshots.unpack(self.world, snapshots.pack(original))

    def compare(self, original):
        if self.world.checksum() != original.checksum():
            raise DesyncError(f"the state of tick {original.state.tick} differs")

    def _new_world(self):
        return mode_spec_of(self._setup).new_world(built_in_catalog(), self._setup)


def play(game, most_frames=None):
    """An Arena match, a Survival run, or an hour of the Tavern, in as many runs as that takes."""
    rng = Rng(Rng(game.number).draw() + HANDS.index(game.hands))
    limit = most_frames or (HOUR if game.mode == "tavern" else None)
    frames, ends = 0, []
    try:
        while not ends or (game.mode == "tavern" and frames < limit):
            played, end = _play_out(game, rng, limit and limit - frames)
            frames, ends = frames + played, [*ends, end]
    except Exception:
        return Result(game, frames, ends, traceback.format_exc())
    return Result(game, frames, ends)


def _play_out(game, rng, limit):
    kit, setup = MODE_SPECS[game.mode], SETUPS[game.mode](built_in_catalog(), rng, game.hands)
    if game.character:
        first = replace(setup.entrants[0], character=game.character)
        setup = replace(setup, entrants=(first, *setup.entrants[1:]))
    world, twin = kit.new_world(built_in_catalog(), setup), Twin(setup, rng)
    if game.mode == "tavern" and game.hands != "bots":
        fill_town(world)
        fill_town(twin.world)
    players = [_player(game, seat, rng) for seat in range(len(setup.entrants))]
    progress, since = None, 0
    while not (end := _ending(game, world, limit)):
        inputs = [player(world) for player in players]
        twin.follow(world, inputs, step(world, inputs))
        if (now := _progress(game, world.mode.state)) != progress:
            progress, since = now, world.state.tick
        elif world.state.tick - since > STALL_FRAMES:
            raise StallError(f"nothing has moved on since tick {since}, at {progress}")
    twin.compare(world)
    return world.state.tick, end if game.mode == "arena" else f"{end} in {world.mode.state.wave}"


def _progress(game, state):
    """What has to change now and then. In the Tavern, time alone would pass, so bots must kill."""
    if game.mode == "arena":
        return state.round, state.phase
    if game.mode == "survival":
        return state.wave, state.phase
    if game.hands == "random" and state.phase == "wave":
        return state.frames_left
    return state.wave, state.phase, state.kills


def _ending(game, world, limit):
    if game.mode == "survival":
        state = world.mode.state
        if state.is_won:
            return "won"
        if game.hands == "random" and state.fight.maze and state.fight.maze.attempt > MOST_MAZES:
            return "lost in mazes"
    if MODE_SPECS[game.mode].is_over(world):
        return "over"
    return "stopped" if world.state.tick == limit else ""


def _player(game, seat, rng):
    level = rng.pick(list(BOT_PROFILES)) if game.mode == "arena" else "master"
    bot, mash = (
        MODE_SPECS[game.mode].new_bot(seat, level, rng.between(0, MAX_SEED)),
        masher(rng.draw()),
    )
    mash = MODE_SPECS[game.mode].new_menu_input(seat).reading(mash)
    offset = rng.between(0, 10 * FPS)

    def mixed(world):
        meant = bot(world)
        return mash(world) if (world.state.tick + offset) % (10 * FPS) < 2 * FPS else meant

    return {"bots": bot, "mixed": mixed, "random": mash}[game.hands]


def _arena(catalog, rng, hands):
    return random_setup(catalog, rng, rng.pick([2, 2, 3, 4]))


def _loadout(catalog, rng):
    workshop = {name: upgrade.levels for name, upgrade in catalog[UPGRADES].items()}
    cards = BEST_CARDS if rng.chance(50) else (rng.pick(list(catalog[CARDS])),)
    return Loadout(workshop=workshop, cards=cards, ultimate=rng.pick(catalog.ultimates))


def _survival(catalog, rng, hands):
    entrants = tuple(
        SurvivalEntrant(
            weapon=rng.pick(list(catalog.weapons)),
            loadout=_loadout(catalog, rng),
            character=rng.pick(list(catalog[CHARACTERS])),
        )
        for _ in range(rng.pick([1, 1, 2, 3, 4]))
    )
    seed, depth = rng.between(0, MAX_SEED), survival_mix.any_depth(catalog, rng)
    setup = SurvivalSetup(entrants=entrants, seed=seed, depth=depth, online=rng.chance(50))
    if hands == "bots":
        return setup
    # Random buttons earn no build, and walk to no site.
    wave = rng.between(1, 70 if hands == "random" else 30)
    scene = survival_mix.busy_field(catalog, rng) if wave % 5 else {}
    entrants = survival_mix.with_builds(catalog, rng, entrants)
    return replace(setup, entrants=entrants, wave=wave, **scene)


def _tavern(catalog, rng, hands):
    entrants = tuple(
        TavernEntrant(
            weapon=rng.pick(list(catalog.weapons)),
            role=rng.pick(list(catalog[ROLES])),
            loadout=_loadout(catalog, rng) if rng.chance(50) else Loadout(),
            dungeon=rng.between(0, 4) if hands == "random" else 0,
        )
        for _ in range(rng.between(1, 4))
    )
    seed, minutes = rng.between(0, MAX_SEED), rng.pick(WAVE_MINUTES)
    setup = TavernSetup(entrants=entrants, seed=seed, wave_minutes=minutes, relaxed=rng.chance(50))
    if rng.chance(50):
        setup = replace(setup, campaign=True, tier=rng.between(0, len(catalog[TIERS])))
    if hands == "random":  # which earn no level, and find no stairs
        twist, depth = rng.pick([None, *catalog[TWISTS]]), rng.between(1, MOST_DEPTH)
        setup = replace(setup, level=rng.between(1, 12), twist=twist, depth=depth)
    return setup


SETUPS = {"arena": _arena, "survival": _survival, "tavern": _tavern}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=SETUPS)
    parser.add_argument("count", type=int, help="matches, runs or hours; the hands take turns")
    parser.add_argument("--hands", nargs="+", choices=HANDS, default=HANDS)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--minutes", type=int, help="of play, after which a game is stopped")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    asked = parser.parse_args()
    numbers = range(asked.first, asked.first + asked.count)
    characters = list(built_in_catalog()[CHARACTERS]) if asked.mode == "survival" else [""]
    games = [
        Game(asked.mode, asked.hands[n % len(asked.hands)], n, characters[n % len(characters)])
        for n in numbers
    ]
    results, limited = [], partial(play, most_frames=asked.minutes and asked.minutes * MINUTE)
    for result in play_all(limited, games, asked.workers, warm_up_all):
        results.append(result)
        if result.fault:
            print(result.game, result.fault, sep="\n", flush=True)
    for hands in asked.hands:
        own = [result for result in results if result.game.hands == hands]
        hours, faults = sum(r.frames for r in own) / HOUR, sum(bool(r.fault) for r in own)
        ends = Counter(end for result in own for end in result.ends)
        print(f"{hands}: {len(own)} games, {hours:.1f} hours, {faults} faults; {dict(ends)}")
    raise SystemExit(any(result.fault for result in results))


if __name__ == "__main__":
    main()
