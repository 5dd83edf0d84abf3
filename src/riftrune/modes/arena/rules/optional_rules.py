"""Lists the optional rules that a setup turns on. One that is off costs nothing per frame."""

from riftrune.modes.arena.rules.chests.rule import Chests
from riftrune.modes.arena.rules.ghosts.rule import Ghosts
from riftrune.modes.arena.rules.handicaps import Comeback, Handicaps
from riftrune.modes.arena.rules.rivals.rule import Rivals
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.rules.variants.rule import Variants
from riftrune.sim.definitions.catalog import Catalog


def optional_rules(catalog: Catalog, setup: ArenaSetup) -> list[RoundRule]:
    """Their hooks run in this order."""
    rules: list[RoundRule] = []
    # What chooses the arena.

    # What changes the rules.
    if any(setup.handicaps):
        rules.append(Handicaps(setup))
    if setup.variants or setup.drawn_variants:
        rules.append(Variants(setup))
    if setup.comeback:
        rules.append(Comeback())
    if setup.rivals:
        rules.append(Rivals(catalog, setup))

    # What appears in mid-round.
    if setup.chests:
        rules.append(Chests(catalog, setup))

    # What players who are out can do.
    if setup.ghosts:
        rules.append(Ghosts())

    return rules
