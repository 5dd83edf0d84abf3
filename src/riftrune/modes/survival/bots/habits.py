"""What a character's rules and a build's skills reward, read from their triggers."""

from typing import NamedTuple

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.definitions.catalog import Catalog


class Habits(NamedTuple):
    stands: bool
    runs: bool
    hops: bool
    seeks_holes: bool
    is_charged: bool  # by its rule, so it never charges by hand
    pays_with_health: bool


def habits_of(catalog: Catalog, survivor: Survivor) -> Habits:
    character = catalog[CHARACTERS].get(survivor.character)
    rules = character.rules if character else ()
    rewarded: set[str] = {rule.when for rule in rules}
    for name in survivor.skills:
        rewarded |= {catalog.abilities[one].trigger for one in catalog[SKILLS][name].abilities}
    return Habits(
        stands="standing" in rewarded,
        runs="standing" not in rewarded and not rewarded.isdisjoint(("moving", "walk")),
        hops=not rewarded.isdisjoint(("hopping", "hop")),
        seeks_holes="beside_hole" in rewarded,
        is_charged=any(rule.charges for rule in rules),
        pays_with_health=bool(character and character.health_for_magic_percent),
    )
