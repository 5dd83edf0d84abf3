"""The Tavern with seeded random buttons. Run as a module, it prints the checksums of such runs."""

import json
import sys

from msgspec import structs
from support.masher import masher
from support.survival_masher import played
from support.tavern_harness import SCATTERED

from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules.mode import new_run

RECORDED = ["1:700", "2:700", "1:20"]


def checksum(name):
    """Of a run named like "2:700": with that seed, after so many ticks."""
    seed, ticks = map(int, name.split(":"))
    world = new_run(built_in_catalog(), structs.replace(SCATTERED, seed=seed))
    players = [TavernMenuInput(seat).reading(masher(seed + seat)) for seat in range(4)]
    return played(Session(world, players), ticks).world.checksum()


if __name__ == "__main__":
    print(json.dumps({name: checksum(name) for name in sys.argv[1:] or RECORDED}, indent=2))
