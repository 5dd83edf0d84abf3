"""What a raid costs a tavern that nobody defends, by what is built on its road.

Run it as `PYTHONPATH=tests uv run python tests/modes/tavern/measure_defences.py SEED...`.
"""

import sys

from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.modes.tavern.rules.assaults import raids

ROAD = ("ballista", 0), ("palisade", 0), ("storm_tower", 1), ("tide_rune", 0)
BUILDS = {
    "nothing": ((), 1),
    "a ballista": (ROAD[:1], 1),
    "with a palisade": (ROAD[:2], 1),
    "with a storm tower and a tide rune": (ROAD, 1),
    "all four at rank III": (ROAD, 3),
}


def percent_lost(seed, growth, buildings, rank):
    game = TownHarness(*[guest(dungeon=1)] * 3, campaign=True, seed=seed, wave_minutes=12).empty(1)
    game.portal(2).growth = growth
    raids.announce(game.world, game.run, game.portal(2))
    raid = game.run.assaults.raid
    raid.frames_left = 1
    for building, number in buildings:
        game.build(building, raid.road, number, rank)
    while game.run.assaults.raid and not game.run.is_over:
        game.session.tick()
    return 100 - 100 * game.tavern.hp // game.tavern.max_hp


if __name__ == "__main__":
    for name, build in BUILDS.items():
        for growth in (1, 3):
            losses = [percent_lost(int(seed), growth, *build) for seed in sys.argv[1:]]
            print(f"{name}, growth {growth}: {losses}")
