"""Checks a state that came from outside, before any kernel sees it.

Whatever is used as an index, a divisor or the length of a loop has its range here. All other
numbers only have to be small enough to add up.
"""

from typing import Final

from riftrune.sim.combat import stat_sources
from riftrune.sim.combat.stats import base_of, unit_of
from riftrune.sim.validation.bounds import MOVE, require
from riftrune.sim.validation.rows import check_rows
from riftrune.sim.validation.structs import check_structs
from riftrune.sim.world import World

MOST_UNITS: Final = 100_000_000  # of a stat
MOST_AMOUNT: Final = 10**13  # of health or damage, which may have doubled thirty times


def check_world(world: World) -> None:
    """Raises ValueError, naming the first field that is out of its range."""
    check_structs(world)
    check_rows(world)
    _check_stats(world)
    world.mode.check(world)


def _check_stats(world: World) -> None:
    """Modifiers that are each in range can still multiply to anything."""
    sheets = [stat_sources.sheet_of(world, fighter.index) for fighter in world.state.fighters]
    for sheet in (*sheets, stat_sources.horde_sheet(world)):
        for name, stat in world.catalog.stats.items():
            unit = unit_of(stat)
            most = MOVE[1] if stat.unit == "px_per_s" else MOST_UNITS * unit
            if world.ruleset and stat.unit == "amount" and name != "damage_taken":
                most = MOST_AMOUNT * unit
            require(abs(sheet.value(name, base_of(stat) or unit)) <= most, f"the stat {name}")
