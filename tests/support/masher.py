"""Seeded random buttons. Run as a module, it prints the checksums of such matches."""

import json
import sys

from support.sloppy import SHOULDER_BITS

from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import buttons
from riftrune.sim.rng import Rng
from riftrune.sim.units import TILE

ARENAS = ["crucible", "rift_canyon", "collapsed_foundry", "void_ring"]
# Close together, so that random buttons meet.
HUDDLES = {
    "crucible": (0, -7),
    "rift_canyon": (-6, -2),
    "collapsed_foundry": (-7, 1),
    "void_ring": (0, -12),
}
RECORDED = [f"{arena}:900" for arena in ARENAS] + ["crucible:150"]


def _held(rng):
    """Any bits at all, short presses and whole motions. Mere noise would seldom cast."""
    spells = list(built_in_catalog().spells.values())
    while True:
        if rng.chance(30):
            spell = rng.pick(spells)
            for bits in (*spell.directions, buttons.B):
                yield from [SHOULDER_BITS[spell.mode] | bits] * rng.between(1, 6)
        elif rng.chance(25):
            yield from [rng.draw() % (2 * buttons.MOMENTUM)] * rng.between(1, 35)
        else:
            bits = rng.pick([*buttons.BY_NAME.values(), buttons.B, buttons.B, 0])
            yield from [bits | buttons.AUTO_LOCK] * rng.between(1, 12)


def masher(seed):
    held = _held(Rng(seed))
    return lambda world: next(held)


def mashed_match(arena, seed=1, session_type=Session):
    catalog, rng = built_in_catalog(), Rng(seed)
    x, y = HUDDLES.get(arena, (0, 0))
    entrants = tuple(
        Entrant(
            weapon=rng.pick(list(catalog.weapons)),
            nodes=rng.between(0, 3),
            at=((x + player % 2) * TILE, (y + player // 2) * TILE) if arena in HUDDLES else None,
        )
        for player in range(4)
    )
    setup = ArenaSetup(entrants=entrants, arena=arena, seed=seed, lives=2, skip_countdown=True)
    players = [VersusMenuInput(seat).reading(masher(rng.draw())) for seat in range(4)]
    return session_type(new_match(catalog, setup), players)


def checksum(name):
    """Of a match named like "crucible:900", after so many ticks."""
    arena, ticks = name.split(":")
    session = mashed_match(arena)
    for _ in range(int(ticks)):
        session.tick()
    return session.world.checksum()


if __name__ == "__main__":
    print(json.dumps({name: checksum(name) for name in sys.argv[1:] or RECORDED}, indent=2))
