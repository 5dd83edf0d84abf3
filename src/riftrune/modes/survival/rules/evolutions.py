"""The recipes of evolutions: when a skill is ready to evolve."""

from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.definitions.catalog import Catalog


def is_ready(catalog: Catalog, survivor: Survivor, evolution: Skill) -> bool:
    base = catalog[SKILLS][evolution.evolves or ""]
    casts = survivor.tally.casts_by_element.get(evolution.element or "", 0)
    is_ripe = survivor.skills.get(base.id) == base.levels
    return is_ripe and casts >= survival_config_of(catalog).casts_to_evolve
