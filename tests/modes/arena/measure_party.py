"""How long each of four unequal bots is out in Party: `measure_party.py MATCHES SEED`."""

import sys
from collections import Counter
from statistics import median

from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.presets import preset_setups
from riftrune.modes.arena.rules.ghosts import returning
from riftrune.modes.arena.rules.ghosts.state import GhostReturned, GustBlew
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import RoundEnded, state_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS

LEVELS = "expert", "expert", "normal", "beginner"


def start(number, seed):
    catalog, rng = built_in_catalog(), Rng(seed)
    party = preset_setups(catalog, len(LEVELS))["party"]
    setup = replace(
        party,
        entrants=tuple(Entrant(weapon=rng.pick([*catalog.weapons])) for _ in LEVELS),
        arena=party.rotation[number % len(party.rotation)],
        seed=seed,
        skip_countdown=True,
        instant_replay=False,
    )
    bots = [ArenaBot(seat, level, seed) for seat, level in enumerate(LEVELS)]
    return Session(new_match(catalog, setup), bots)


def play(session, counts, lengths):
    world, state, frames = session.world, state_of(session.world), 0
    while state.phase != "score":
        if state.phase == "combat":
            frames += 1
            for seat, ghost in enumerate(state.ghosts):
                counts[seat, "out"] += bool(ghost)
                counts[seat, "for good"] += bool(ghost) and not returning.may_return(world, seat)
        for event in session.tick():
            match event:
                case GustBlew(seat, pushed=pushed):
                    counts[seat, "gusts"] += 1
                    counts[seat, "gusts that push"] += bool(pushed)
                case GhostReturned(seat):
                    counts[seat, "returns"] += 1
                case RoundEnded(winner):
                    counts[winner, "wins"] += 1
                    lengths.append(frames)
                    frames = 0


def main(matches, seed):
    counts, lengths = Counter(), []
    for number in range(matches):
        play(start(number, seed + number), counts, lengths)
    seconds = [frames / FPS for frames in lengths]
    print(f"{len(seconds)} rounds: median {median(seconds):.0f} s, most {max(seconds):.0f} s")
    for seat, level in enumerate(LEVELS):
        shares = (f"{key} {counts[seat, key] / sum(lengths):.0%}" for key in ("out", "for good"))
        keys = "gusts", "gusts that push", "returns", "wins"
        print(level, *shares, *(f"{key} {counts[seat, key]}" for key in keys), sep=", ")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
