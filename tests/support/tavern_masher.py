"""The Tavern with seeded random buttons. Run as a module, it prints the checksums of such runs."""

import json
import sys

from msgspec import structs
from support.busy_campaign import BUSY, make_busy
from support.masher import masher
from support.survival_masher import played
from support.tavern_harness import SCATTERED

from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules.mode import new_run

RECORDED = ["1:700", "campaign:500", "1:20"]


def mashed(world, seed):
    return Session(world, [TavernMenuInput(seat).reading(masher(seed + seat)) for seat in range(4)])


def checksum(name):
    """Of a run named like "2:700", with that seed and after so many ticks, or "campaign:700"."""
    start, ticks = name.split(":")
    if start == "campaign":
        session = mashed(make_busy(new_run(built_in_catalog(), BUSY)), 1)
    else:
        setup = structs.replace(SCATTERED, seed=int(start))
        session = mashed(new_run(built_in_catalog(), setup), setup.seed)
    return played(session, int(ticks)).world.checksum()


if __name__ == "__main__":
    print(json.dumps({name: checksum(name) for name in sys.argv[1:] or RECORDED}, indent=2))
