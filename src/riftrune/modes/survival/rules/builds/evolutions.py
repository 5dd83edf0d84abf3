"""The recipes of evolutions: what each needs, and how far a survivor has got."""

from typing import Final, Literal, NamedTuple

from riftrune.modes.coop.rules.definitions import SKILLS, Recipe, Skill
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.definitions.catalog import Catalog

Count = Literal["falls", "reactions", "perfects", "hops", "elites"]
_COUNTS: Final[tuple[Count, ...]] = "falls", "reactions", "perfects", "hops", "elites"


class Need(NamedTuple):
    """One part of a recipe. `subject` is the skill, the element cast, or the spell with a boon."""

    kind: Literal["skill", "casts", "boon"] | Count
    subject: str
    have: int  # at most what is needed
    needed: int

    @property
    def is_met(self) -> bool:
        return self.have == self.needed


def evolutions_of(catalog: Catalog, base: str) -> list[Skill]:
    return [skill for skill in catalog[SKILLS].values() if skill.evolves == base]


def recipe_of(catalog: Catalog, evolution: Skill) -> Recipe:
    """Without one of its own, it needs casts of its element."""
    if evolution.recipe or not evolution.element:
        return evolution.recipe or Recipe()
    return Recipe(casts={evolution.element: survival_config_of(catalog).casts_to_evolve})


def needs(catalog: Catalog, survivor: Survivor, evolution: Skill) -> list[Need]:
    """All parts of the recipe. The first is the last level of its base."""
    base, recipe = catalog[SKILLS][evolution.evolves or ""], recipe_of(catalog, evolution)
    levels, tally = survivor.skills, survivor.tally
    casts = tally.casts_by_element
    parts = [
        Need("skill", base.id, levels.get(base.id, 0), base.levels),
        *(Need("skill", name, levels.get(name, 0), n) for name, n in recipe.skills.items()),
        *(Need("casts", name, casts.get(name, 0), n) for name, n in recipe.casts.items()),
        *(Need(kind, "", getattr(tally, kind), getattr(recipe, kind)) for kind in _COUNTS),
    ]
    if recipe.boon_on:
        has_one = any(catalog[BOONS][name].spell == recipe.boon_on for name in survivor.boons)
        parts.append(Need("boon", recipe.boon_on, int(has_one), 1))
    return [part._replace(have=min(part.have, part.needed)) for part in parts if part.needed]


def missing(catalog: Catalog, survivor: Survivor, evolution: Skill) -> list[Need]:
    """What the recipe still needs."""
    return [need for need in needs(catalog, survivor, evolution) if not need.is_met]


def is_ready(catalog: Catalog, survivor: Survivor, evolution: Skill) -> bool:
    return not missing(catalog, survivor, evolution)
