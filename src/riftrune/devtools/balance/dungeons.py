"""Checks generated dungeon floors: that they can be finished, and how much they have in common.

The floors are drawn as in a run, and laid as tiles. A square as wide as a hero then walks them,
in steps of a quarter tile, and never treads on a trap or a harmful surface.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from time import process_time
from typing import Any, Final, NamedTuple

import numpy as np
from rich.table import Table

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.figures import spread, table_of
from riftrune.devtools.balance.runs import OnProgress, run_seed
from riftrune.match.mode_specs import Json
from riftrune.modes.tavern.rules.definitions import THEMES, DungeonTheme
from riftrune.modes.tavern.rules.dungeons import building, masks, painting, selection
from riftrune.modes.tavern.rules.dungeons.definitions import STAIRS
from riftrune.modes.tavern.rules.dungeons.generator import DungeonPlan
from riftrune.modes.tavern.rules.dungeons.sketch import HEIGHT, WIDTH
from riftrune.modes.tavern.rules.dungeons.state import RoomHistory
from riftrune.sim.combat.health import FIGHTER_RADIUS
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rng import Rng
from riftrune.sim.units import TILE

RUN_FLOORS: Final = 25  # about as many as a campaign has
DEPTHS: Final = 1, 2, 1, 1, 2, 3  # of a run's floors, in turn
STEPS_PER_TILE: Final = 4


class Verdict(NamedTuple):
    can_be_finished: bool  # the lair's middle and a doorway of every room are reached
    keys_come_first: bool  # every key is reached without passing any lock
    seals_hold: bool  # no locked or secret room is entered another way


class _Walker:
    """Positions are the bits of an integer, as in `masks.py` but on the finer grid."""

    _STRIDE: Final = WIDTH * STEPS_PER_TILE

    def __init__(self, is_open: Any, radius: int) -> None:
        fine = is_open.repeat(STEPS_PER_TILE, 0).repeat(STEPS_PER_TILE, 1)
        free = int.from_bytes(np.packbits(fine, bitorder="little").tobytes(), "little")
        for step in (1, self._STRIDE):
            for _ in range(-(-2 * radius * STEPS_PER_TILE // TILE) - 1):
                free &= free >> step
        self._free, self._reached = free, 0

    def walk_from(self, spot: int) -> "_Walker":
        front = self._square(spot) & self._free
        while front:
            self._reached |= front
            front = front << 1 | front >> 1 | front << self._STRIDE | front >> self._STRIDE
            front &= self._free & ~self._reached
        return self

    def reaches(self, spots: Iterable[int]) -> bool:
        return any(self._reached & self._square(spot) for spot in spots)

    def _square(self, spot: int) -> int:
        x, y = masks.place_of(spot)
        return 1 << (y * self._STRIDE + x) * STEPS_PER_TILE


def judge(
    catalog: Catalog, plan: DungeonPlan, theme: DungeonTheme, radius: int = FIGHTER_RADIUS
) -> Verdict:
    picture = painting.paint(plan, theme)
    grid = np.pad(np.array(picture.layout.lines).view("<u4").reshape(HEIGHT - 2, -1), 1)
    harmful = [surface.id for surface in catalog.surfaces if surface.damage_per_second]
    avoided = picture.traps + [spot for spot, name in picture.surfaces if name in harmful]
    entrance = plan.rooms[0]
    stairs = entrance.corner + masks.first(masks.where(entrance.shape.lines, STAIRS))

    def walk(*passed: str) -> _Walker:
        chars = [
            ord(cell.char)
            for cell in picture.layout.legend
            if "footing" in catalog.tiles[catalog.tile_number[cell.ground]].flags
            and cell.block in (None, "door", *passed)
        ]
        is_open = np.isin(grid, chars)
        for x, y in map(masks.place_of, avoided):
            is_open[y, x] = False
        return _Walker(is_open, radius).walk_from(stairs)

    before, after = walk(), walk(painting.LOCKED_DOOR, painting.CRACKED_ROCK)
    locked = [door for door in plan.doors if door.lock]
    sealed = [
        placed
        for placed, doorways in zip(plan.rooms, plan.doorways, strict=True)
        if placed.room.access == "secret"
        or (placed.room.kind in ("special", "lair") and any(doorways == d.spots for d in locked))
    ]
    return Verdict(
        after.reaches([masks.spot_of(*plan.rooms[-1].centre)])
        and all(map(after.reaches, plan.doorways)),
        sorted(lock for spot, lock in plan.keys if before.reaches([spot]))
        == sorted(door.lock for door in locked),
        not any(before.reaches(masks.spots(placed.inside)) for placed in sealed),
    )


def shared_percents(history: RoomHistory) -> list[int]:
    """For each two dungeons with all their floors, the share of the smaller one's rooms."""
    pairs = combinations([names for _, names in history.dungeons], 2)
    return [selection.most_shared_percent(one, (other,)) for one, other in pairs]


def is_over_a_third(percent: int) -> bool:
    return percent > 100 // selection.SHARED_PART


def run_balance(matches: int, seed: int = 1, report: OnProgress = lambda *_: None) -> Json:
    """`matches` is the number of floors."""
    catalog = built_in_catalog()
    themes = list(catalog[THEMES].values())
    verdicts, shares, times = list[Verdict](), list[int](), list[float]()
    dungeon_shares = list[int]()
    layouts, sizes = Counter[str](), dict[int, list[int]]()
    for number in range(matches):
        if number % RUN_FLOORS == 0:
            history, earlier = RoomHistory(Rng(run_seed(seed, number))), list[tuple[str, ...]]()
        theme, depth = themes[number % len(themes)], DEPTHS[number % RUN_FLOORS % len(DEPTHS)]
        began = process_time()
        plan = building.next_plan(catalog, history, theme, depth)
        times.append(1000 * (process_time() - began))
        verdicts.append(judge(catalog, plan, theme))
        shares += [selection.most_shared_percent(history.floors[-1], (one,)) for one in earlier]
        earlier.append(history.floors[-1])
        if number % RUN_FLOORS == RUN_FLOORS - 1:
            dungeon_shares += shared_percents(history)
        layouts[plan.layout] += 1
        sizes.setdefault(depth, []).append(len(plan.rooms))
        report(number + 1, matches)
    return {
        "mode": "dungeons",
        "matches": matches,
        "seed": seed,
        **{name: sum(getattr(one, name) for one in verdicts) for name in Verdict._fields},
        "pairs": len(shares),
        "pairs_sharing_over_a_third": sum(map(is_over_a_third, shares)),
        "dungeon_pairs": len(dungeon_shares),
        "dungeon_pairs_sharing_over_a_third": sum(map(is_over_a_third, dungeon_shares)),
        "most_shared_percent": max(shares, default=0),
        "layouts": dict(sorted(layouts.items())),
        "rooms_by_depth": {str(depth): spread(counts) for depth, counts in sorted(sizes.items())},
        "plan_ms": spread(times),
    }


def tables(result: Json) -> list[Table]:
    everything = str(result["matches"])
    rows = [
        ("Can be finished", str(result["can_be_finished"]), everything),
        ("Every key lies before its lock", str(result["keys_come_first"]), everything),
        ("Locks and cracked walls are the only way in", str(result["seals_hold"]), everything),
        (
            f"Of {result['pairs']} pairs of floors in a run, share over a third",
            str(result["pairs_sharing_over_a_third"]),
            "0",
        ),
        (
            f"Of {result['dungeon_pairs']} pairs of whole dungeons, do so",
            str(result["dungeon_pairs_sharing_over_a_third"]),
            "0",
        ),
    ]
    return [table_of("Dungeon floors", ("Figure", "Measured", "Target"), rows)]
