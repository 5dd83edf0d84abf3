"""A Tavern tick with four heroes who fight on four floors, beside the length of a frame.

Bots play, and their thinking is reported apart. The heroes are healed between ticks, and a run is
replaced as soon as one of them has left their dungeon or beaten its boss.
"""

from collections.abc import Iterator
from itertools import count as count_up
from itertools import islice
from statistics import median
from time import perf_counter
from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.bench.timing import milliseconds, summary
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Session
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.units import FPS
from riftrune.sim.world import World, step

SAMPLES: Final = 6000
LONGEST_RUN_FRAMES: Final = 25 * FPS


def bench_tavern(count: int | None) -> dict[str, float]:
    warm_up(crowds=True)
    ticks, thoughts = zip(*islice(_time_ticks(), count or SAMPLES), strict=True)
    return summary(ticks, 1000 / FPS) | {"bots_ms": milliseconds(median(thoughts))}


def scattered_party(seed: int) -> Session:
    """Each hero in a dungeon of their own, and every other one in its lair."""
    catalog = built_in_catalog()
    roles, weapons = list(catalog.roles), list(catalog.weapons)
    entrants = tuple(
        TavernEntrant(
            weapon=weapons[(seed + floor) % len(weapons)],
            role=roles[floor % len(roles)],
            dungeon=floor,
            in_lair=(seed + floor) % 2 == 0,
        )
        for floor in floors.DUNGEONS
    )
    world = new_run(catalog, TavernSetup(entrants=entrants, seed=seed, skip_countdown=True))
    bots = [MODE_SPECS["tavern"].new_bot(seat, "master", seed) for seat in range(len(entrants))]
    return Session(world, bots)


def _time_ticks() -> Iterator[tuple[float, float]]:
    for session in map(scattered_party, count_up()):
        world = session.world
        while _is_scattered(world) and world.state.tick < LONGEST_RUN_FRAMES:
            for fighter in world.state.fighters:
                world.bodies.at[fighter.index].hp = world.bodies.at[fighter.index].max_hp
            start = perf_counter()
            inputs, polled = session.poll(), perf_counter()
            step(world, inputs)
            yield perf_counter() - polled, polled - start


def _is_scattered(world: World) -> bool:
    portals = tavern_of(world).state.portals
    return all(one.stage == "open" and floors.heroes_on(world, one.floor) for one in portals)
