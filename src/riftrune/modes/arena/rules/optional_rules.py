"""Lists the optional rules that a setup turns on. One that is off costs nothing per frame."""

from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.sim.definitions.catalog import Catalog


def optional_rules(catalog: Catalog, setup: ArenaSetup) -> list[RoundRule]:
    """Their hooks run in this order."""
    rules: list[RoundRule] = []
    # What chooses the arena.

    # What changes the rules.

    # What appears in mid-round.

    # What players who are out can do.

    return rules
